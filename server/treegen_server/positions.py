"""The position that a request names, and the reply about it."""

from typing import NamedTuple, Self

from treegen import Advice, Store, Tree
from treegen.game.feedback import History
from treegen.game.history import HistoryLike, parse_history
from treegen_server.encoding import EncodedReply, encode

NEXT_PATH = "/api/v1/next"


class Position(NamedTuple):
    tree: Tree
    rows: History

    @classmethod
    def read(cls, store: Store, tree: str | None = None, history: HistoryLike = ()) -> Self:
        """With no tree named, a starred share text gets one for hard mode."""
        rows, hard = parse_history(history, store.game.length)
        return cls(store.pick(tree or None, hard=hard), rows)

    def reply(self, advice: Advice, *, lasting: bool) -> EncodedReply:
        return encode(advice.as_json() | {"rows": [row._asdict() for row in self.rows]}, lasting=lasting)
