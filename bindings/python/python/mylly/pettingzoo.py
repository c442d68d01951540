"""A PettingZoo environment in which "white" and "black" take turns."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from . import _spaces
from ._mylly import NUM_ACTIONS, Game

Observation = dict[str, NDArray[Any]]


class MillEnv(AECEnv[str, Observation, int | None]):  # type: ignore[misc]  # PettingZoo has no types.
    """An agent that closes a mill acts again, to take a man. An illegal action raises IllegalMove.

    The agent that waits sees the same "observation", which is from the side to move, and an empty
    "action_mask". `game` is the game in progress.
    """

    metadata = {"name": "mylly_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, rules: str = "standard", render_mode: str | None = None) -> None:
        super().__init__()
        self.game = Game(rules)
        self.render_mode = _spaces.checked_render_mode(render_mode)
        self.possible_agents = ["white", "black"]
        self.action_spaces = {agent: spaces.Discrete(NUM_ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_spaces.observation_space(self.game),
                action_mask=spaces.Box(0, 1, (NUM_ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game = Game(self.game.rules)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.game.turn
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        mask = self.game.mask() & (agent == self.game.turn)
        return {"observation": self.game.observation(), "action_mask": mask.astype(np.int8)}

    def step(self, action: int | None) -> None:
        if self.game.is_over:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError("the game goes on, so the action cannot be None")
        self.game.step(action)
        self.agent_selection = self.game.turn
        if self.game.is_over:
            self.rewards = {agent: _spaces.reward(self.game, agent) for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def render(self) -> str | None:
        return str(self.game) if self.render_mode else None

    def close(self) -> None:
        pass


env = MillEnv
