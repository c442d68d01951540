"""Judging a policy by exact values and by games."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from ._mylly import Examination, Game, Oracle

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class MoveCount(NamedTuple):
    """How many of the policy's moves kept the value of their position."""

    kept: int
    moves: int

    @property
    def share(self) -> float:
        """NaN if there were no moves."""
        return self.kept / self.moves if self.moves else float("nan")


class Score(NamedTuple):
    """The policy's results against one opponent."""

    wins: int
    draws: int
    losses: int

    @property
    def share(self) -> float:
        """The share of the points, where a draw is half of one."""
        return (self.wins + self.draws / 2) / sum(self) if any(self) else float("nan")


class Evaluation(NamedTuple):
    phases: dict[str, MoveCount]
    """For "placing", "sliding" and "flying"."""
    levels: dict[int, Score]
    perfect: Score | None
    """None unless games were played and the tables hold the whole game."""

    @property
    def total(self) -> MoveCount:
        counts = self.phases.values()
        return MoveCount(sum(it.kept for it in counts), sum(it.moves for it in counts))

    @property
    def error_rate(self) -> float:
        """The share of all moves that threw a win or a draw away."""
        return 1 - self.total.share

    def __repr__(self) -> str:
        lines = [
            f"{name:9}{it.share:7.1%} of {it.moves} moves keep the value"
            for name, it in {**self.phases, "all": self.total}.items()
            if it.moves
        ]
        scores = {f"level {level}": it for level, it in self.levels.items()}
        for name, it in {**scores, **({"perfect": self.perfect} if self.perfect else {})}.items():
            lines.append(f"{name:9}{it.share:7.1%} from {it.wins} wins, {it.draws} draws, {it.losses} losses")
        return "\n".join(lines) or "no move was judged, and no game was played"


def _choose(answer: ArrayLike, masks: NDArray[np.bool_]) -> ArrayLike:
    """The actions that a policy's answer stands for."""
    import numpy as np

    scores = np.asarray(answer)
    if scores.ndim != 2:
        return scores
    if scores.shape != masks.shape:
        raise ValueError(f"the policy's scores must have shape {masks.shape}, not {scores.shape}")
    if scores.dtype.kind not in "biuf":
        raise TypeError(f"the policy's scores must be numbers, not {scores.dtype}")
    if np.isnan(scores[masks]).any():
        raise ValueError("the policy gave NaN as the score of a legal action")
    # A legal action must beat the illegal ones even if its own score is -inf.
    floor = np.finfo(np.float64).min
    chosen: NDArray[np.intp] = np.where(masks, np.maximum(scores.astype(float), floor), -np.inf).argmax(
        axis=1
    )
    return chosen


def evaluate(
    policy: Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike],
    rules: str = "standard",
    *,
    oracle: Oracle | None = None,
    positions: int | Iterable[Game] | None = None,
    levels: Iterable[int] = (0, 5, 10, 15, 20),
    games: int = 20,
    seed: int = 0,
) -> Evaluation:
    """Counts the policy's moves that keep the exact value, and plays `games` against each opponent.

    `policy(observations, masks)` gets a batch, and returns an action for each row, or 600 scores
    of which the best legal one is taken. `positions` are games, or how many to sample. By default
    they are the built-in suite of a classic preset, and under other rules a sample of 1000.
    """
    if not callable(policy):
        raise TypeError(f"policy must be a function, not {type(policy).__name__}")
    levels = list(dict.fromkeys(levels))
    examination = Examination(Oracle() if oracle is None else oracle, rules, positions, levels, games, seed)
    while batch := examination.next_batch():
        observations, masks = batch
        examination.play(_choose(policy(observations, masks.copy()), masks))
    scores = [Score(*it) for it in examination.results() if games]
    return Evaluation(
        {phase: MoveCount(*examination.phases()[phase]) for phase in ("placing", "sliding", "flying")},
        dict(zip(levels, scores)),
        scores[-1] if len(scores) > len(levels) else None,
    )
