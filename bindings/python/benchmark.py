"""Times mylly beside OpenSpiel, in CPU time on one thread. It needs a release wheel and open_spiel.

With tables that hold the whole of RULES, it times their values too: benchmark.py [TABLES [RULES]]
"""

import random
import subprocess
import sys
import time
from collections.abc import Callable

import mylly
import pyspiel

ROUNDS, SECONDS, BATCH = 5, 0.4, 1_000_000


def openspiel(observes: bool) -> Callable[[], int]:
    rules = pyspiel.load_game("nine_mens_morris")

    def play() -> int:
        state = rules.new_initial_state()
        while actions := state.legal_actions():
            if observes:
                state.observation_tensor()
            state.apply_action(random.choice(actions))
        return int(state.move_number())

    return play


def game_by_moves() -> int:
    game, count = mylly.Game(), 0
    while moves := game.moves():
        game.play(random.choice(moves))
        count += 1
    return count


def game_by_actions() -> int:
    game, count = mylly.Game(), 0
    while actions := game.actions():
        game.step(random.choice(actions))
        count += 1
    return count


def vector_env(rules: str) -> Callable[[], int]:
    envs = mylly.VectorEnv(4096, rules, opening=0)
    # The games are first spread over all phases.
    for _ in range(300):
        envs.step(envs.random_actions())

    def step() -> int:
        _ = envs.observations, envs.masks, envs.players
        envs.step(envs.random_actions())
        return len(envs)

    return step


def rate(work: Callable[[], int], seconds: float = 0) -> float:
    start, count = time.process_time(), work()
    while time.process_time() - start < seconds:
        count += work()
    return count / (time.process_time() - start)


def time_steps() -> None:
    """They take turns, so that a machine whose speed drifts treats them alike."""
    works = {
        "OpenSpiel": openspiel(observes=False),
        "Game.moves and play": game_by_moves,
        "Game.actions and step": game_by_actions,
        "OpenSpiel with observations": openspiel(observes=True),
        "VectorEnv": vector_env("standard"),
        "VectorEnv, zhi-qi": vector_env("zhi-qi"),
    }
    rounds = [[rate(work, SECONDS) for work in works.values()] for _ in range(ROUNDS)]
    for name, rates in zip(works, zip(*rounds)):
        print(f"{name:30}{sum(rates) / ROUNDS:12,.0f} steps a second")


def positions_from_games(rules: str) -> list[str]:
    """Those of `mylly sample`, with their counts of quiet plies. Shuffled, so that no game's stay together."""
    preset, *switches = rules.split()
    flags = [f"--count={BATCH}", "--no-tables", f"--rules={preset}", *(f"--rule={it}" for it in switches)]
    lines = subprocess.check_output([sys.executable, "-m", "mylly", "sample", *flags], text=True)
    positions = [line for line in lines.splitlines() if not line.startswith("#")]
    random.shuffle(positions)
    return positions


def time_values(tables: str, rules: str = "standard") -> None:
    oracle = mylly.Oracle(tables)
    if oracle.value(mylly.Game(rules)) is None:
        sys.exit(f"{tables} does not hold the whole of {rules}")
    positions = positions_from_games(rules)
    for name in ("Oracle.values, first call", "Oracle.values, second call"):
        print(f"{name:30}{rate(lambda: len(oracle.values(positions, rules))):12,.0f} positions a second")
    some = positions[: BATCH // 50]
    print(
        f"{'Oracle.action_values':30}{rate(lambda: len(oracle.action_values(some, rules))):12,.0f} positions a second"
    )


if __name__ == "__main__":
    random.seed(0)
    time_steps()
    if len(sys.argv) > 1:
        time_values(*sys.argv[1:])
