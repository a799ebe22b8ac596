"""The site's backend, held against the server and against Python's rules."""

import random
import re
from contextlib import ExitStack
from datetime import date, timedelta

import pytest
from treegen_server import create_app, reply_schemas, write_site

import treegen
from tests.reading.list_cases import CASES, disturbed_table
from tests.reading.test_share_text import READ_ALIKE, READ_AS_A_WIN, REFUSED, SCORED, STARRED
from tests.server.hosting import from_server, from_site, hosted, watched_page
from tests.server.stores import TILED, tree_data, write_store
from treegen.game.days import UNDATED_SHARE
from treegen.game.feedback import Row, fitting, score
from treegen.game.likeness import common_probes
from treegen.game.rules import breach
from treegen.reading.history import parse_history

SPELLINGS = ["byg", "BYG", "012", "xyg", ".yg", "-YG", "⬛🟨🟩", "⬜🟦🟧"]
SHORTCODES = [":black_large_square:", ":large_yellow_square:", ":large_green_square:"]
HEADERS = ["", "", "Wordle 1,234 4/6\n\n", "Wordle 987 X/6*\n", "#Wordle 12 3/6* ", "Termo nº 7 3/6*\n"]
NOISE = [*":,;= \n-#1g🟩é→…：\u200b\ufe0f", "https://example.org/a", "1. ", "crane", "\r\n", "𐐨"]
ASTRAL = treegen.Game(["𐐨𐐩𐐪", "𐐩𐐩𐐨", "𐐪𐐨𐐨", "ıiş", "iış", "byg", "σας"], ["𐐪𐐪𐐩", "şii"])
LONG = treegen.Game(["abcdefghij", "jihgfedcba", "aabbccddee", "abcdefghjj", "bbcdefghij"], ["aaaaaaaaaa"])


@pytest.fixture(scope="module")
def open_site(browser, tmp_path_factory):
    with ExitStack() as stack:

        def page_for(store):
            folder = tmp_path_factory.mktemp("site")
            write_site(folder, store, trees=treegen.open_store(store))
            return stack.enter_context(watched_page(browser, stack.enter_context(hosted(folder))))

        yield page_for


@pytest.fixture(scope="module")
def prebuilt():
    return treegen.open_store()


@pytest.fixture(scope="module")
def prebuilt_site(open_site):
    return open_site(None)


def text_of(rows):
    return ",".join(map(str, rows))


def alike(value):
    """Equal to `value`, but for the last digit of a rounded figure."""
    if isinstance(value, dict):
        return {key: alike(item) for key, item in value.items()}
    if isinstance(value, list):
        return [alike(item) for item in value]
    return pytest.approx(value, rel=1.1e-4) if isinstance(value, float) else value


def assert_same_replies(page, app, requests):
    served = from_server(app.test_client(), requests)
    for request, site, server in zip(requests, from_site(page, requests), served, strict=True):
        assert site == alike(server), request
    return served


def along_the_tree(tree, answers):
    for answer in answers:
        rows = tree.path(answer)
        yield "path", {"tree": tree.name, "answer": answer}
        for turn in range(len(rows) + 1):
            yield "next", {"tree": tree.name, "history": text_of(rows[:turn])}
            if turn:
                yield "branches", {"tree": tree.name, "history": text_of(rows[:turn])}


def test_on_every_tree_the_replies_are_the_servers(prebuilt_site, prebuilt, prebuilt_app):
    dice = random.Random(1)
    requests = [("game", {}), ("trees", {}), ("branches", {"tree": "daily"}), ("path", {"answer": "aahed"})]
    requests += [("next", {"mode": "hard"})]
    for tree in prebuilt.values():
        requests += along_the_tree(tree, dice.sample(tree.data.covered, 2))
    assert {status for status, _ in assert_same_replies(prebuilt_site, prebuilt_app, requests)} == {200, 400}


@pytest.mark.parametrize("game", [ASTRAL, LONG], ids=["three letters", "ten letters"])
@pytest.mark.parametrize("recipe", [{}, {"mode": "strict", "cover": "all", "max_guesses": 2}], ids=str)
def test_so_they_are_for_other_games(open_site, tmp_path, no_kernels, game, recipe):
    store = write_store(tmp_path / "own.h5", tree_data("own", game=game, **recipe))
    page, tree = open_site(store), treegen.open_store(store)["own"]
    assert_same_replies(page, create_app(store), [("game", {}), *along_the_tree(tree, tree.data.covered)])
    for answer in game.guesses:
        assert list(play(page, tree, game.guesses[-1], answer))[-1][1]["solved"]


@pytest.mark.parametrize("name", TILED)
def test_and_for_games_with_rules_of_tiles(open_site, tmp_path, no_kernels, name):
    game, typed, _ = TILED[name]
    store = write_store(tmp_path / "own.h5", tree_data("own", game=game, mode="hard"))
    page, tree = open_site(store), treegen.open_store(store)["own"]
    [(_, past)] = from_site(page, [("words", {"text": f"2024-01-01,{typed}\n" * 2})])
    assert past["words"] == [game.spelled(typed)]
    requests = [("game", {}), ("path", {"answer": typed})]
    requests += [("next", {"history": f"{typed} {colour * game.length}"}) for colour in "g🟩2"]
    assert_same_replies(page, create_app(store), [*requests, *along_the_tree(tree, game.answers)])
    for answer in game.answers:
        assert list(play(page, tree, game.answers[-1], answer))[-1][1]["solved"]


def test_nerdles_commuted_win_and_purple_are_the_servers(open_site, tmp_path, no_kernels):
    store = write_store(tmp_path / "own.h5", tree_data("own", game=treegen.Game.named("nerdle-mini")))
    requests = [("next", {"history": f"4*7=28:BGPGBP {word}:gggggg"}) for word in ("8*7=56", "6*9=54")]
    assert [status for status, _ in assert_same_replies(open_site(store), create_app(store), requests)] == [
        200,
        400,
    ]


def test_share_text_is_read_as_python_does(prebuilt_site, prebuilt):
    texts = [*READ_ALIKE, *READ_AS_A_WIN, *(text for text, *_ in REFUSED), *SCORED]
    texts += [f"{title}\ncrane ⬛⬛⬛⬛🟨" for title in STARRED]
    replies = from_site(prebuilt_site, [("next", {"history": text}) for text in texts])
    for text, (_, reply) in zip(texts, replies, strict=True):
        try:
            parsed = parse_history(text, prebuilt.game)
            assert [row._asdict() for row in parsed.rows] == reply["rows"], text
            assert (parsed.hard, parsed.answer) == ("starred" in reply, reply.get("answer")), text
            assert parsed.notes == tuple(note for note in reply["notes"] if "header" in note), text
        except treegen.HistoryError as error:
            assert reply["error"] == {"code": error.code, "message": str(error)}, text


def test_past_answers_are_found_as_by_the_server(prebuilt_site, prebuilt_app, prebuilt):
    dice, pool = random.Random(5), list(prebuilt.game.answers)
    requests = [("words", {"text": text, "column": column}) for text, _, column in CASES]
    requests += [("words", {"text": disturbed_table(dice, pool)[0]}) for _ in range(400)]
    site, served = from_site(prebuilt_site, requests), from_server(prebuilt_app.test_client(), requests)
    for request, (_, own), (_, servers) in zip(requests, site, served, strict=True):
        assert (own.get("words"), own.get("days")) == (servers.get("words"), servers.get("days")), request
    for (text, gives, _), (_, own) in zip(CASES, site, strict=False):
        assert re.search(gives, own["error"]["message"]) if "error" in own else own["words"] == [*gives], text


def test_past_answers_with_days_get_the_servers_chances(prebuilt_site, prebuilt_app):
    ages = {"batch": 0, "catch": 1390, "hatch": 1420, "natch": 2000}
    days = {word: str(date(2026, 1, 31) - timedelta(age)) for word, age in ages.items()}
    used = days | {"latch": None, "bonud": "2030-01-01"}
    requests = [("next", {"history": "watch:bgggg", "used": each}) for each in (used, list(used))]
    site, server = (
        [{entry["word"]: entry["chance"] for entry in reply["words"]} for _, reply in replies]
        for replies in (from_site(prebuilt_site, requests), from_server(prebuilt_app.test_client(), requests))
    )
    assert site == alike(server)
    dated, undated = site
    assert dated["batch"] < dated["catch"] < dated["hatch"] < dated["match"]
    assert dated != alike(undated)


def test_a_plan_counts_the_servers_words_after_thousands_of_past_answers(
    prebuilt_site, prebuilt_app, prebuilt
):
    used = list(prebuilt["daily"].data.covered)
    requests = [("next", {"tree": "daily", "history": "audio:ybbbb", "used": used})]
    [(_, site)], [(_, server)] = (
        from_site(prebuilt_site, requests),
        from_server(prebuilt_app.test_client(), requests),
    )
    assert site["coverage"] == alike(server["coverage"])
    assert site["coverage"] < 1


def test_a_slip_in_hard_mode_gets_the_servers_fix(prebuilt_site, prebuilt_app):
    requests = [("next", {"tree": "daily-hard", "history": "crate:ybbbb,pound:bgggg"})]
    [(_, reply)] = assert_same_replies(prebuilt_site, prebuilt_app, requests)
    assert "One tile would fix it: row 1" in reply["error"]["message"]


def test_impossible_and_illegal_games_are_refused_as_by_the_server(open_site, tmp_path, no_kernels):
    trees = [tree_data(mode, mode=mode) for mode in ("normal", "hard", "strict")]
    store, dice, requests = write_store(tmp_path / "modes.h5", *trees), random.Random(2), []
    for tree in list(treegen.open_store(store).values()) * 100:
        *guesses, answer = dice.sample(tree.game.guesses, 4)
        rows = [Row(guess, score(guess, dice.choice([answer] * 3 + guesses))) for guess in (*guesses, answer)]
        history = text_of(rows[dice.randrange(3) :])
        ban = dice.choice(["", answer])
        try:
            needs_a_plan = not tree.lookup(history, ban=ban) and set(
                fitting(tree.game.guesses, parse_history(history, tree.game).rows)
            ) - {ban}
        except treegen.HistoryError:
            needs_a_plan = False
        if not needs_a_plan:
            requests.append(("next", {"tree": tree.name, "history": history, "ban": ban}))
    served = assert_same_replies(open_site(store), create_app(store), requests)
    codes = {reply.get("error", {}).get("code") for _, reply in served}
    assert codes == {None, "bad_history", "illegal_guess", "impossible_history"}


def pasted_game(dice, words):
    answer = dice.choice(words)
    guesses = dice.choices(words, k=dice.randrange(1, 4))
    tiles = dict(zip("byg", dice.choice([*SPELLINGS, SHORTCODES]), strict=True))
    colours = [dice.choice(["", "", " "]).join(map(tiles.get, score(guess, answer))) for guess in guesses]
    guesses = [dice.choice([guess, guess.upper()]) for guess in guesses]
    between = dice.choice([":", " ", "=", "", " - ", " -> "])
    beside = [guess + between + row for guess, row in zip(guesses, colours, strict=True)]
    lines = dice.choice([beside, beside, colours + guesses, guesses + colours, colours])
    text = dice.choice(HEADERS) + dice.choice(["\n", ",", "; ", " "]).join(lines)
    for _ in range(dice.choice([0, 0, 1, 2])):
        place = dice.randrange(len(text))
        text = text[:place] + dice.choice(NOISE) + text[place + dice.randrange(2) :]
    return text


@pytest.mark.parametrize("game", [tree_data("any").game, ASTRAL], ids=["five letters", "three letters"])
def test_a_pasted_game_is_read_and_scored_as_python_does(open_site, tmp_path, game):
    page = open_site(write_store(tmp_path / "own.h5", tree_data("own", game=game)))
    dice, outcomes = random.Random(3), set()
    texts = [pasted_game(dice, game.guesses) for _ in range(600)] + ["", " " * 10_001]
    replies = from_site(page, [("next", {"history": text}) for text in texts])
    for text, (_, reply) in zip(texts, replies, strict=True):
        try:
            rows, starred, *_ = parse_history(text, game)
        except treegen.HistoryError as error:
            assert reply["error"] == {"code": error.code, "message": str(error)}, text
            outcomes.add(error.code)
            continue
        if "error" in reply:
            assert reply["error"]["code"] == "impossible_history", text
            assert not fitting(game.guesses, rows), text
        else:
            assert (reply["rows"], "starred" in reply) == ([row._asdict() for row in rows], starred), text
            fits = {rows[-1].guess} if reply["solved"] else set(fitting(game.guesses, rows))
            assert {entry["word"] for entry in reply["words"]} == fits, text
            outcomes.add(starred)
    assert outcomes == {True, False, "bad_history", "words_needed", "ambiguous_history", "too_large"}


def play(page, tree, opener, answer, **fields):
    """Each history of a game that follows the site's advice, with its reply."""
    score = tree.game.tiling.score
    rows = (Row(opener, score(opener, answer)),) if opener else ()
    while len(rows) < 20:
        [(status, reply)] = from_site(
            page, [("next", {"tree": tree.name, "history": text_of(rows), **fields})]
        )
        assert status == 200, reply
        yield rows, reply
        if reply["solved"]:
            return
        rows += (Row(reply["guess"], score(reply["guess"], answer)),)


@pytest.mark.parametrize(
    ("name", "opener"),
    [("daily", "audio"), ("daily", None), ("daily-hard", "audio"), ("daily-hard", None), ("safe", "crane")],
)
def test_plans_keep_the_rules_and_the_servers_chances(prebuilt_site, prebuilt, name, opener):
    tree, dice = prebuilt[name], random.Random(4)
    game, answers = tree.game, ["batch", "jolly", "squid"]
    used = dice.sample(game.answers, 1500) if opener is None else []
    may_probe = {word for word, common in zip(game.guesses, common_probes(game), strict=True) if common}
    chances = tree.data.odds(None).chances(dict.fromkeys(used, UNDATED_SHARE))
    estimates = 0
    for answer in answers[: 3 if opener else 1]:
        turns = list(play(prebuilt_site, tree, opener, answer, used=used, ban="shyly"))
        assert turns[-1][1]["solved"] and len(turns[-1][0]) <= 6
        for rows, reply in turns[:-1]:
            estimates += reply.pop("estimated", False)
            assert reply_schemas.AdviceSchema().validate(reply) == {}
            assert breach(reply["guess"], rows, tree.recipe.mode) is None
            fits = {
                word: chances[game.index[word]] for word in fitting(game.guesses, rows) if word != "shyly"
            }
            likeliest = reply["words"][0]
            assert reply["fitting"] == len(fits)
            assert likeliest["chance"] == pytest.approx(max(fits.values()) / sum(fits.values()))
            assert name == "safe" or reply["guess"] in may_probe or reply["guess"] == likeliest["word"]
    assert estimates


def test_a_plan_repeats_and_avoids_a_refused_word(prebuilt_site):
    asked = {"tree": "daily", "history": "audio:ybbbb"}
    (_, first), (_, again) = from_site(prebuilt_site, [("next", asked)] * 2)
    assert first == again
    assert (first["estimated"], first["proven"], first["source"]) == (True, False, "live")
    [(_, other)] = from_site(prebuilt_site, [("next", asked | {"ban": first["guess"]})])
    assert first["guess"] not in [each["guess"] for each in (other, *other["alternatives"])]


@pytest.mark.parametrize(
    ("mode", "cap", "guess", "chance"),
    [
        ("normal", 3, "jibed", 1),
        ("normal", 2, "bumpy", 0.25),
        ("hard", 3, "bumpy", 0.5),
        ("strict", 5, "bumpy", 1),
    ],
)
def test_a_trap_is_played_for_the_mode_and_the_cap(open_site, tmp_path, mode, cap, guess, chance):
    page = open_site(write_store(tmp_path / "own.h5", tree_data("own", mode=mode, max_guesses=cap)))
    [(_, reply)] = from_site(page, [("next", {"history": "humpy:bgggg"})])
    assert (reply["guess"], reply["win_chance"], reply["sure"]) == (guess, chance, chance == 1)
    assert any("not certain" in note for note in reply["notes"]) == (chance < 1)
