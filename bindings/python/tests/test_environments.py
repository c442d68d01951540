import copy

import gymnasium
import mylly
import mylly.gymnasium
import mylly.pettingzoo
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test


@pytest.mark.parametrize("rules", ["standard", "lasker", "zhi-qi"])
def test_the_rows_are_those_of_the_games(rules):
    envs, ends = mylly.VectorEnv(4, rules, seed=1), 0
    games = [mylly.Game(rules) for _ in range(4)]
    for _ in range(300):
        assert np.array_equal(envs.observations, [game.observation() for game in games])
        assert np.array_equal(envs.masks, [game.mask() for game in games])
        assert list(envs.players) == [game.turn == "black" for game in games]
        actions = envs.random_actions()
        rewards, dones = envs.step(actions)
        for index, game in enumerate(games):
            mover = game.turn
            game.step(actions[index])
            assert dones[index] == game.is_over
            assert rewards[index] == {mover: 1, None: 0}.get(game.winner, -1)
            if game.is_over:
                games[index], ends = mylly.Game(rules), ends + 1
    assert ends > 0 and envs.game(-1) == games[-1]


def test_an_observation_is_laid_out_as_documented():
    row = mylly.Game(moves=["a7", "b6", "g1", "d6", "c4", "f6"]).observation()
    assert [mylly.POINTS[it % 24] for it in np.flatnonzero(row[:48])] == ["b6", "d6", "f6", "a7", "c4", "g1"]
    assert list(row[48:]) == pytest.approx([6 / 9, 6 / 9, 1, 1, 0, 0])


def test_a_seed_repeats_its_openings():
    envs = mylly.VectorEnv(8, seed=5, opening=6)
    first = envs.observations
    envs.reset()
    assert not np.array_equal(envs.observations, first)
    envs.reset(seed=5)
    assert np.array_equal(envs.observations, first)


@pytest.mark.parametrize("actions", [[5, 6], np.array([5, 0, 6], np.uint8)[::2], np.array([5, 6], ">i4")])
def test_actions_may_be_any_integers(actions):
    envs = mylly.VectorEnv(2)
    envs.step(actions)
    assert [envs.game(index).action_history() for index in range(2)] == [[5], [6]]


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([1, 0], mylly.IllegalMove, r"game 1: illegal action 0 \(a7\)"),
        ([1, 2**40], mylly.IllegalMove, "game 1: there is no action"),
        (np.array([1, 2**63], np.uint64), mylly.IllegalMove, f"no action {2**63}"),
        ([1], ValueError, r"shape \(2,\), not \(1,\)"),
        ([[1], [1]], ValueError, "shape"),
        (None, ValueError, "shape"),
        ([1.0, 1.0], TypeError, "integers, not float64"),
        ([True, True], TypeError, "integers, not bool"),
    ],
)
def test_a_wrong_step_changes_no_game(actions, error, cause):
    envs = mylly.VectorEnv(2)
    envs.step([0, 0])
    with pytest.raises(error, match=cause):
        envs.step(actions)
    assert envs.game(0).history() == ["a7"]


@pytest.mark.parametrize("count", [0, -1, 10**15])
def test_the_number_of_games_is_checked(count):
    with pytest.raises(ValueError, match="num_envs must be from 1"):
        mylly.VectorEnv(count)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("rules", ["standard", "el-filja"])
def test_pettingzoo_s_own_tests_pass(rules):
    api_test(mylly.pettingzoo.env(rules), num_cycles=300)
    seed_test(lambda: mylly.pettingzoo.env(rules), num_cycles=100)


def test_pettingzoo_rewards_both_sides():
    env, totals = mylly.pettingzoo.env("standard Men=3"), {}
    actions = iter([0, 3, 1, 4, 2, 3])
    for agent in env.agent_iter():
        _, totals[agent], is_over, _, _ = env.last()
        env.step(None if is_over else next(actions))
    assert totals == {"white": 1, "black": -1}


@pytest.mark.parametrize("rules", ["standard", "el-filja"])
def test_gymnasium_s_own_check_passes(rules):
    check_env(gymnasium.make("mylly/Mill-v0", rules=rules, render_mode="ansi").unwrapped)


def test_a_copy_of_gymnasium_s_environment_goes_on_with_the_game():
    env = gymnasium.make("mylly/Mill-v0", level=0, side="black")
    env.reset(seed=3)
    twin, action = copy.deepcopy(env), env.unwrapped.game.actions()[0]
    twin.step(action)
    assert len(env.unwrapped.game.history()) == 1
    env.step(action)
    assert twin.unwrapped.game == env.unwrapped.game


def test_random_play_loses_to_a_level_and_so_does_an_illegal_action():
    env = gymnasium.make("mylly/Mill-v0", level=8, side="black")
    env.action_space.seed(0)
    (_, info), is_over = env.reset(seed=0), False
    while not is_over:
        _, reward, is_over, _, info = env.step(env.action_space.sample(info["action_mask"]))
    assert (reward, env.unwrapped.game.winner) == (-1, "white")
    env.reset()
    _, reward, is_over, _, info = env.step(599)
    assert (reward, is_over) == (-1, True) and "g1-g1" in info["illegal"]
