"""`audit --words`: the advice, followed against every word at once."""

import json

import pytest
from treegen_server import create_app

import treegen


def played_over_http(client, tree, answer, opening, used):
    rows = [(guess, treegen.score(guess, answer)) for guess in opening]
    while not any(guess == answer for guess, _ in rows):
        history = " ".join(map(":".join, rows))
        guess = client.post("/api/v1/next", json={"tree": tree, "history": history, "used": used}).json[
            "guess"
        ]
        rows.append((guess, treegen.score(guess, answer)))
    return [guess for guess, _ in rows].index(answer) + 1


@pytest.mark.parametrize(("name", "opener", "past"), [("entropy", [], 0), ("optimal-hard", ["aback"], 40)])
def test_it_agrees_word_for_word_with_playing_over_http(small_store, name, opener, past):
    tree, client = treegen.open_store(small_store)[name], create_app(small_store).test_client()
    tree.warm_up()
    words, used = tree.game.guesses[::9], list(tree.game.answers[:past])
    turns = {word: played_over_http(client, name, word, opener, used) for word in words}
    for cap in set(turns.values()):
        followed = tree.audit(cap, words=words, opener=opener, used=used).followed
        assert set(followed.lost) == {word for word in words if turns[word] > cap}
    assert (followed.words, followed.total) == (len(words), sum(turns.values()))


def test_lost_words_go_by_their_chances(small_store):
    tree = treegen.open_store(small_store)["optimal"]
    followed = tree.audit(3, words="all").followed
    chance_of = {word: chance for word, chance, _ in tree.next(all=True).words}
    chances = [chance_of[word] for word in followed.lost]
    assert chances == sorted(chances, reverse=True)
    assert followed.loss_chance == pytest.approx(sum(chances))
    assert sum(followed.histogram.values()) == followed.words == len(tree.game.guesses)
    assert tree.audit(words=tree.game.answers).followed.histogram == tree.audit().histogram
    assert "followed" not in tree.audit().as_json()
    assert json.dumps(tree.audit(words=["aback"]).as_json()["followed"]["histogram"])


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"words": ["zzzzz"]}, "zzzzz is not a legal guess"),
        ({"words": "all", "opener": "zzzzz"}, "zzzzz is not a legal guess"),
        ({"words": []}, "no legal word"),
        ({"opener": "aback"}, "Add --words"),
    ],
)
def test_bad_words_are_named(small_store, terms, cause):
    with pytest.raises(treegen.InputError, match=cause):
        treegen.open_store(small_store)["optimal"].audit(**terms)
