"""Nine Men's Morris: the rules, an engine, exact values, and environments for learning.

`mylly.pettingzoo` and `mylly.gymnasium` need the extras of those names.
"""

# The `mylly` command starts through this module, so nothing here may import NumPy at once.
from ._evaluate import Evaluation, MoveCount, Score, evaluate
from ._mylly import (
    NUM_ACTIONS,
    POINTS,
    RULES,
    Engine,
    Game,
    IllegalMove,
    Line,
    Oracle,
    Record,
    SearchResult,
    TableError,
    VectorEnv,
    __version__,
    symmetries,
)
from ._records import read_games
from ._solve import solve

__all__ = [
    "NUM_ACTIONS",
    "POINTS",
    "RULES",
    "Engine",
    "Evaluation",
    "Game",
    "IllegalMove",
    "Line",
    "MoveCount",
    "Oracle",
    "Record",
    "Score",
    "SearchResult",
    "TableError",
    "VectorEnv",
    "__version__",
    "evaluate",
    "read_games",
    "solve",
    "symmetries",
]
