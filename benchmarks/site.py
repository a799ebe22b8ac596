"""Play the real game's days on the static site, offline. Run `python -m benchmarks.site FILE`.

FILE lists the days' answers in order. It needs chromium on the path.
"""

import argparse
import gzip
import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from treegen_server import write_site

import treegen
from benchmarks.processes import print_header, print_row
from treegen.game.feedback import History, Row, score
from treegen.game.rules import DEFAULT_MAX_GUESSES, MAX_TURNS

Guesser = Callable[[History], str]

_SUB_PATH = "games/wordle"
_ASK = """async (request) => {
    const { send } = await import(new URL("backend.js", document.querySelector("[type=module]").src));
    return (await send("api/v1/next", { method: "POST", body: JSON.stringify(request) })).json();
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_arguments: object) -> None:
        pass


@contextmanager
def offline_page(root: Path) -> Iterator[Page]:
    """The site's page, loaded again after one visit, with its host stopped and the browser offline."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=root)) as host:
            threading.Thread(target=host.serve_forever, daemon=True).start()
            page.goto(f"http://127.0.0.1:{host.server_port}/{_SUB_PATH}/")
            page.evaluate("navigator.serviceWorker.ready.then(() => true)")
            host.shutdown()
        page.context.set_offline(True)
        page.reload()
        page.wait_for_selector("#suggestion:not(:empty)")
        yield page


def site_guesser(page: Page, tree: str, plan_seconds: list[float]) -> Guesser:
    @cache
    def guess_after(rows: History) -> str:
        start = time.perf_counter()
        reply = page.evaluate(_ASK, {"tree": tree, "history": ",".join(map(str, rows))})
        if reply.get("estimated"):
            plan_seconds.append(time.perf_counter() - start)
        return str(reply.get("guess") or sys.exit(f"The site gave no guess after {rows}: {reply}"))

    return guess_after


def server_guesser(tree: treegen.Tree) -> Guesser:
    """The server's route calls `Tree.next`, whose plans repeat."""
    return cache(lambda rows: str(tree.next(rows).guess))


def game_length(guess_after: Guesser, opener: str | None, answer: str) -> int:
    rows: History = (Row(opener, score(opener, answer)),) if opener else ()
    while not (rows and rows[-1].won):
        if len(rows) == MAX_TURNS:
            sys.exit(f"The game of {answer} does not finish.")
        guess = guess_after(rows)
        rows += (Row(guess, score(guess, answer)),)
    return len(rows)


def figures(lengths: Sequence[int]) -> tuple[str, int]:
    return f"{statistics.fmean(lengths):.4f}", sum(length > DEFAULT_MAX_GUESSES for length in lengths)


def print_size(folder: Path) -> None:
    files = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    compressed = sum(len(gzip.compress(content, 6)) for content in files)
    print(f"{len(files)} files: {sum(map(len, files)) / 1e3:,.0f} kB, {compressed / 1e3:,.0f} kB with gzip")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE", help="a table of date,word under a header")
    parser.add_argument("--opener", default="adieu", help="a first word that leaves the tree")
    parser.add_argument("--tree", action="append", help="by default daily and daily-hard")
    given = parser.parse_args()
    answers = [line.split(",")[1] for line in given.file.read_text(encoding="utf-8").split()[1:]]
    with tempfile.TemporaryDirectory() as root:
        names = write_site(Path(root, _SUB_PATH), trees=given.tree or ())
        print_size(Path(root))
        titles = "Site's mean", "Lost", "Server's mean", "Lost", "Plans", "Median plan", "Slowest"
        print_header("Tree", "Opener", "Days finished", *titles)
        with offline_page(Path(root)) as page:
            for name in names:
                for opener in (None, given.opener):
                    seconds: list[float] = []
                    guessers = site_guesser(page, name, seconds), server_guesser(treegen.open_store()[name])
                    site, server = (
                        [game_length(each, opener, word) for word in answers] for each in guessers
                    )
                    times = (f"{1e3 * pick(seconds or [0]):,.0f} ms" for pick in (statistics.median, max))
                    played = f"`{name}`", opener or "the tree's", f"{len(site):,}"
                    print_row(*played, *figures(site), *figures(server), f"{len(seconds):,}", *times)


if __name__ == "__main__":
    main()
