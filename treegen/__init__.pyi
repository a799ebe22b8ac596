from .advice.boards import BoardsAdvice, BoardState
from .advice.reply import Advice, WordChance
from .advice.review import Review, TurnReview
from .api.making import build, build_like, import_tree
from .api.stores import Store, open_store, remove_tree, rename_tree, save_trees
from .api.trees import Tree
from .building.comparison import Comparison, Run, Spread
from .building.ranking import RankedOpener, rank
from .errors import HistoryError, InputError, NoTreeError, StoreError, TreegenError, UnknownTreeError
from .game.branch import Alternative
from .game.feedback import Row
from .game.lists import Game
from .lab.difference import Difference, Fork, Lengths, diff
from .lab.environment import Environment
from .lab.experiment import compare
from .lab.simulation import Simulation, simulate
from .reading.history.boards import BoardsRow
from .reading.history.spelling import score
from .reading.loading import load_game
from .reading.past import PastAnswers
from .strategies.custom import Turn
from .trees.audit import Audit, Followed
from .version import __version__

__all__ = [
    "Advice",
    "Alternative",
    "Audit",
    "BoardState",
    "BoardsAdvice",
    "BoardsRow",
    "Comparison",
    "Difference",
    "Environment",
    "Followed",
    "Fork",
    "Game",
    "HistoryError",
    "InputError",
    "Lengths",
    "NoTreeError",
    "PastAnswers",
    "RankedOpener",
    "Review",
    "Row",
    "Run",
    "Simulation",
    "Spread",
    "Store",
    "StoreError",
    "Tree",
    "TreegenError",
    "Turn",
    "TurnReview",
    "UnknownTreeError",
    "WordChance",
    "__version__",
    "build",
    "build_like",
    "compare",
    "diff",
    "import_tree",
    "load_game",
    "open_store",
    "rank",
    "remove_tree",
    "rename_tree",
    "save_trees",
    "score",
    "simulate",
]
