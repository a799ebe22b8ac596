"""The command, Python and HTTP give one reply to one question, whatever else is going on."""

import json
import os
import random
import subprocess
import sys
import time
from datetime import date, timedelta
from pathlib import Path

import pytest
from treegen_server import create_app

import treegen

PAST = {
    word: str(date(2021, 6, 19) + timedelta(day))
    for day, word in enumerate(random.Random(0).sample(treegen.Game.named("nyt").answers, 1900))
}
# Searches that are cut short, on every kind of strategy: a clock would end them at different points.
QUESTIONS = [
    {"tree": "optimal", "history": "adieu:ybbbb"},
    {"tree": "daily", "history": "fuzzy:bbbbb"},
    {"tree": "daily-hard", "history": "crane:bbbbb"},
    {"tree": "qlearning", "history": "adieu:ybbbb"},
    {"tree": "mcts", "history": "fuzzy:bbbbb"},
    {"tree": "safe", "history": "crane:bbbby"},
    {"tree": "daily", "history": "adieu:ybbbb", "used": PAST},
    {"tree": "daily", "history": "adieu:bbbbb crony:bbgbb", "review": True},
]


def by_python(store, tree, history, used=(), review=False):
    return (store[tree].review if review else store[tree].next)(history=history, used=used).as_json()


def by_http(client, review=False, **body):
    reply = client.post(f"/api/v1/{'review' if review else 'next'}", json=body).json
    return {key: value for key, value in reply.items() if key != "rows"}


def by_command(tree, history, used=(), review=False):
    command = ["review", "--history", history] if review else ["next", history]
    command += ["--tree", tree, "--json", "--past" if used else "--no-past"]
    return json.loads(subprocess.check_output([sys.executable, "-m", "treegen", *command]))


@pytest.fixture
def busy():
    spin = [sys.executable, "-c", "import time\nwhile time.process_time() < 600: pass"]
    processes = []
    yield lambda: processes.extend(subprocess.Popen(spin) for _ in range(min(4, os.cpu_count())))
    for process in processes:
        process.kill()
        process.wait()


@pytest.mark.parametrize("crowded", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_every_door_gives_the_same_replies(busy, crowded):
    questions = QUESTIONS if crowded else QUESTIONS[-2:-1]
    Path("log.csv").write_text("".join(f"{day},{word}\n" for word, day in PAST.items()))
    treegen.PastAnswers().import_file("log.csv")
    store, client = treegen.open_store(), create_app().test_client()
    while not client.get("/healthz").json["warm"]:
        time.sleep(0.1)
    expected = [by_python(store, **question) for question in questions]
    if crowded:
        busy()
    doors = [lambda **asked: by_python(store, **asked), lambda **asked: by_http(client, **asked), by_command]
    for seed, door in enumerate(doors):
        for place in random.Random(seed).sample(range(len(questions)), len(questions)):
            assert door(**questions[place]) == expected[place]
