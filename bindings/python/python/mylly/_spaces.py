"""What the PettingZoo and Gymnasium environments share."""

from typing import Any

import numpy as np
from gymnasium import spaces

from ._mylly import Game

# No count of an observation is larger: it is the most men that a side can have.
_HIGHEST = 12


def observation_space(game: Game) -> spaces.Space[Any]:
    return spaces.Box(0, _HIGHEST, game.observation().shape, np.float32)


def reward(game: Game, side: str) -> float:
    return 0.0 if game.winner is None else 1.0 if game.winner == side else -1.0


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi"):
        raise ValueError(f"render_mode is 'ansi' or None, not {mode!r}")
    return mode
