"""Hard mode and hints."""

import io
import re

import pytest
from playwright.sync_api import expect

from tests.server.page.actions import (
    PHONE,
    button,
    double_tap,
    enter,
    expect_draft,
    in_address,
    press_again,
    settle,
    switch,
)
from tests.server.stores import TILED, tree_data, write_store
from treegen.cli.app import run


def test_hard_mode_is_on_a_phone_s_first_screen_and_is_remembered(visit_prebuilt):
    page = visit_prebuilt(**PHONE)
    menu = page.get_by_label("Tree", exact=True)
    for shown in (switch(page, "Hard mode"), page.locator("[for=tree]")):
        expect(shown).to_be_in_viewport(ratio=1)
    expect(menu.locator(":checked")).to_have_text("daily: today’s game")
    switch(page, "Hard mode").tap()
    page.goto(page.url.split("?")[0])
    expect(menu).to_have_value("daily-hard")
    page.get_by_label("Boards").select_option("2")
    expect(menu).to_have_value("daily")
    page.get_by_label("Boards").select_option("")
    expect(switch(page, "Hard mode")).to_be_checked()
    menu.select_option("optimal")
    expect(switch(page, "Hard mode")).not_to_be_checked()


@pytest.mark.parametrize("boards", [None, 2])
def test_hints_show_one_more_thing_at_each_tap(visit, tree, long_game, boards):
    first = long_game[0]
    row = f"{first.guess}:{'/'.join([first.feedback] * (boards or 1))}"
    advice = tree.next(row, boards=boards)
    page = visit(f"?boards={boards or ''}", **PHONE)
    switch(page, "Hints").tap()
    page.reload()
    settle(page)
    enter(page, row.split(":")[1])
    expect(page.locator("#entry-problem")).to_have_text("Type the word that you played.")
    enter(page, row)
    expect(page.locator("#announcement")).to_contain_text(f"{tree.next([first]).fitting} words left")
    double_tap(page, button(page, "Show a hint"))
    letters = sorted(set(advice.guess) - set(first.guess))[:3]
    expect(page.locator("#suggestion")).to_have_text(" ".join(letters).upper())
    expect(page.locator("#play")).not_to_contain_text(re.compile(advice.guess, re.IGNORECASE))
    press_again(button(page, "Show the guess"))
    expect_draft(page, advice.guess, *[""] * (boards or 1))
    expect(page.locator("#left, #others").filter(visible=True)).to_have_count(0)
    press_again(button(page, "Show the words"))
    expect(page.locator(".candidates")).to_have_count(boards or 1)
    button(page, "Undo").tap()
    expect(button(page, "Show a hint")).to_be_visible()
    assert in_address(page, "hint") == ""


@pytest.mark.parametrize("name", ["accents", "Turkish", "graphemes", "jamo"])
def test_the_letters_are_those_that_assist_gives(visit, tmp_path, no_kernels, capsys, monkeypatch, name):
    store = write_store(tmp_path / "own.h5", tree_data("plain", game=TILED[name][0]))
    monkeypatch.setattr("sys.stdin", io.StringIO("hint\n"))
    run(["assist", "--hints", "--store", str(store)])
    [letters] = re.findall("Letters worth testing: (.+)", capsys.readouterr().out)
    page = visit(store=store)
    switch(page, "Hints").click()
    button(page, "Show a hint").click()
    expect(page.locator("#suggestion")).to_have_text(letters)


def test_the_address_of_a_hard_game_says_so(visit_prebuilt):
    page = visit_prebuilt(**PHONE)
    page.goto(f"{page.url.split('?')[0]}?history=crate:bygbg")
    switch(page, "Hard mode").tap()
    page.wait_for_url("**mode=hard**")
    switch(page, "Hard mode").tap()
    page.wait_for_url(lambda url: "mode" not in url)
