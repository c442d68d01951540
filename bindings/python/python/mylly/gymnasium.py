"""A Gymnasium environment against a level of the engine. Importing it registers "mylly/Mill-v0"."""

from typing import Any, Literal

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _spaces
from ._mylly import NUM_ACTIONS, Engine, Game, IllegalMove

Observation = NDArray[np.float32]


class MillEnv(gymnasium.Env[Observation, int]):
    """The agent plays `side`, which by default is drawn for each game. `game` is the game in progress.

    Gymnasium lets an agent pick any action of the space, so an illegal one loses the game, and
    `info["illegal"]` says why. The legal ones are in `info["action_mask"]` and `action_masks()`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: str = "standard",
        level: int = 5,
        side: Literal["white", "black"] | None = None,
        render_mode: str | None = None,
    ) -> None:
        if side not in ("white", "black", None):
            raise ValueError(f"side is 'white', 'black' or None, not {side!r}")
        self.game = Game(rules)
        self.side = side or "white"
        self.render_mode = _spaces.checked_render_mode(render_mode)
        self.observation_space = _spaces.observation_space(self.game)
        self.action_space = gymnasium.spaces.Discrete(NUM_ACTIONS)  # type: ignore[assignment]
        self._fixed_side = side
        self._level, self._seed = level, 0
        self._engine = self._new_engine()
        self._needs_reset = True

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.side = self._fixed_side or ("white" if self.np_random.integers(2) else "black")
        self._seed = int(self.np_random.integers(2**31))
        self._engine.set_option("Seed", self._seed)
        self._engine.forget()
        self.game = Game(self.game.rules)
        self._needs_reset = False
        self._answer()
        return self.game.observation(), self._info()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._needs_reset:
            raise gymnasium.error.ResetNeeded("no game is in progress, so call reset()")
        before = self.game.copy()
        try:
            self.game.step(action)
            self._answer()
        except IllegalMove as why:
            if not 0 <= action < NUM_ACTIONS:
                raise
            self._needs_reset = True
            return self.game.observation(), -1.0, True, False, {**self._info(), "illegal": str(why)}
        except KeyboardInterrupt:
            # Otherwise the agent's next action would be played for the engine.
            self.game = before
            raise
        self._needs_reset = self.game.is_over
        return (
            self.game.observation(),
            _spaces.reward(self.game, self.side),
            self.game.is_over,
            False,
            self._info(),
        )

    def action_masks(self) -> NDArray[np.bool_]:
        return self.game.mask()

    def render(self) -> Any:
        return str(self.game) if self.render_mode else None

    def __getstate__(self) -> dict[str, Any]:
        """An engine does not pickle, so a copy gets a new one for the game in progress."""
        return {**vars(self), "_engine": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._engine = self._new_engine()

    def _new_engine(self) -> Engine:
        return Engine(level=self._level, seed=self._seed, tables=False, options={"Hash": 1})

    def _answer(self) -> None:
        while self.game.turn != self.side and (move := self._engine.search(self.game).best_move):
            self.game.play(move)

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.game.mask().astype(np.int8)}


gymnasium.register("mylly/Mill-v0", "mylly.gymnasium:MillEnv")
