from .advice.reply import Advice, WordChance
from .advice.review import Review, TurnReview
from .api.making import build, import_tree, rank
from .api.stores import Store, open_store, save_trees
from .api.trees import Tree
from .building.ranking import RankedOpener
from .errors import HistoryError, InputError, NoTreeError, StoreError, TreegenError, UnknownTreeError
from .game.branch import Alternative
from .game.feedback import Row
from .game.history.spelling import score
from .game.lists import Game
from .game.past import PastAnswers
from .game.wordlists import load_game
from .lab.environment import Environment
from .lab.simulation import Simulation, simulate
from .strategies.custom import Turn
from .trees.audit import Audit
from .version import __version__

__all__ = [
    "Advice",
    "Alternative",
    "Audit",
    "Environment",
    "Game",
    "HistoryError",
    "InputError",
    "NoTreeError",
    "PastAnswers",
    "RankedOpener",
    "Review",
    "Row",
    "Simulation",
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
    "import_tree",
    "load_game",
    "open_store",
    "rank",
    "save_trees",
    "score",
    "simulate",
]
