"""The flags that describe a game."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, cast

import typer

import treegen
from treegen.cli.terminal import note
from treegen.errors import InputError
from treegen.game.lists import BUNDLED_GAMES, DEFAULT_GAME, Game, with_rules
from treegen.game.tiling import PLAIN, TileKind, TileRules
from treegen.reading.hints import notes_on_tiles
from treegen.reading.textfiles import DEFAULT_ENCODING

_list = partial(typer.Option, rich_help_panel="Game")
_tile = partial(typer.Option, rich_help_panel="Tiles")

Length = Annotated[int | None, _list(metavar="N", help="Take only the words of N tiles.")]
Column = Annotated[str | None, _list(metavar="NAME|NUMBER", help="The column or JSON key of the words.")]
Encoding = Annotated[
    str, _list(metavar="NAME", help="The encoding of your files, if not UTF-8.", show_default=False)
]


@dataclass(frozen=True)
class GameFlags:
    game: Annotated[
        str | None,
        _list(
            metavar="NAME",
            help=f"A bundled game: {', '.join(BUNDLED_GAMES)}; by default {DEFAULT_GAME}.",
            autocompletion=lambda: list(BUNDLED_GAMES),
        ),
    ] = None
    answers: Annotated[Path | None, _list(metavar="FILE", help="Your own list of answers.")] = None
    guesses: Annotated[Path | None, _list(metavar="FILE", help="Further words that may be guessed.")] = None
    length: Length = None
    column: Column = None
    encoding: Encoding = DEFAULT_ENCODING
    same: Annotated[
        list[str] | None,
        _tile(metavar="RULE", help="Letters that score as one: accents, or X=Y,X=Y; repeat for more."),
    ] = None
    distinct: Annotated[
        str | None, _tile(metavar="LETTERS", help="Exceptions to --same accents, such as ñ.")
    ] = None
    language: Annotated[
        str | None, _tile(metavar="CODE", help="For capitals and word frequencies, such as tr.")
    ] = None
    tiles: Annotated[
        TileKind | None, _tile(metavar="KIND", help="What a tile holds: characters, graphemes or jamo.")
    ] = None
    symbols: Annotated[str | None, _tile(metavar="CHARACTERS", help="Other characters that are tiles.")] = (
        None
    )

    @property
    def given(self) -> bool:
        """Whether they say anything of a game. An encoding alone does not."""
        return self != GameFlags(encoding=self.encoding)

    def load(self, otherwise: Callable[[], Game] | None = None) -> Game:
        """The game that they describe. If they name no list, `otherwise` has the words."""
        flags = vars(self)
        rules = cast(TileRules, {rule: flags[rule] for rule in PLAIN.rules if flags[rule] is not None})
        if self.answers is not None:
            if self.game is not None:
                raise InputError("--game and --answers each name a game. Give only one of them.")
            return treegen.load_game(
                self.answers,
                self.guesses,
                length=self.length,
                encoding=self.encoding,
                column=self.column,
                report=note,
                **rules,
            )
        if (self.guesses, self.length, self.column) != (None, None, None):
            raise InputError("--guesses, --length and --column describe your own lists. Give --answers too.")
        if self.game is None and otherwise:
            game = with_rules(otherwise(), rules)
        else:
            game = Game.named(DEFAULT_GAME if self.game is None else self.game, **rules)
        for remark in notes_on_tiles(game) if rules else ():
            note(remark)
        return game
