import pickle
import shutil

import mylly
import numpy as np
import pytest

WIN_IN_ONE = "WW./.../.../.....W/.../.../BBB w 0 0"
LOST = "BWB/.../.../....../W../.../.WB w 0 0"
UNKNOWN = "WBW/BWB/.W./B.W.B./.B./W../..W b 0 0"
THREE = "standard Men=3"


def first_legal(_, masks):
    return masks.argmax(axis=1)


def test_a_search_repeats_and_finds_the_win():
    game = mylly.Game(moves=["d6", "f4", "b4", "a1", "g7", "c3", "e5"])
    first, second = (
        mylly.Engine(options={"OwnBook": False, "MultiPV": 2}).search(game, depth=3) for _ in "12"
    )
    assert first.best_move in game.moves() and (first.depth, len(first.lines)) == (3, 2)
    assert (first.best_move, first.nodes, first.lines[0].score) == (
        second.best_move,
        second.nodes,
        second.lines[0].score,
    )
    game = mylly.Game(position=WIN_IN_ONE)
    result = mylly.Engine().search(game, nodes=100)
    assert (result.lines[0].value, result.lines[0].plies, result.lines[0].score) == ("win", 1, None)
    for action in result.best_actions:
        game.step(action)
    assert game.winner == "white" and mylly.Engine().search(game).best_move is None


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: mylly.Engine(level=21), ValueError, "from 0 to 20"),
        (lambda: mylly.Engine(options={"Depth": 1}), ValueError, "Depth"),
        (lambda: mylly.Engine().search(mylly.Game(), nodes=0), ValueError, "nodes"),
        (lambda: mylly.Engine().search(mylly.Game(), seconds=float("nan")), ValueError, "seconds"),
        (lambda: mylly.Engine().search("d6"), TypeError, "Game"),
        (lambda: mylly.Oracle("no/such/folder"), mylly.TableError, "folder"),
        (lambda: mylly.Oracle().values([LOST, "WW"]), ValueError, "item 1"),
        (lambda: mylly.Oracle().values([3]), TypeError, "item 0"),
        (lambda: mylly.Oracle().values([mylly.Game()], "lasker"), ValueError, "lasker"),
        (lambda: mylly.solve("mul-mulan", "unused"), ValueError, "Intervention"),
        (lambda: mylly.solve(folder="", max_men=3), OSError, "empty"),
        (lambda: mylly.solve(folder="unused", max_men=10), ValueError, "max_men"),
        (lambda: mylly.solve(max_men=3), mylly.TableError, "no default folder"),
        (lambda: mylly.evaluate(lambda _, masks: masks[:, :9]), ValueError, "shape"),
        (lambda: mylly.evaluate(lambda _, masks: masks * np.nan), ValueError, "NaN"),
        (lambda: mylly.evaluate(lambda _, masks: masks.argmin(axis=1)), mylly.IllegalMove, "illegal action"),
        (
            lambda: mylly.evaluate(first_legal, positions=[mylly.Game(position=UNKNOWN)]),
            ValueError,
            "unknown",
        ),
    ],
)
def test_a_wrong_call_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_the_oracle_says_only_what_it_knows():
    oracle = pickle.loads(pickle.dumps(mylly.Oracle(tables=False)))
    texts = [UNKNOWN, LOST, mylly.Game().fen(), WIN_IN_ONE]
    games = [mylly.Game(position=text) for text in texts]
    assert [oracle.value(game) for game in games] == [None, "loss", "draw", "win"]
    for batch in (texts, games):
        np.testing.assert_array_equal(oracle.values(batch), [np.nan, -1, 0, 1])
    assert oracle.move_values(games[3])["g4-g7xa1"] == "win"
    assert oracle.value(mylly.Game("dooz")) is None


def test_a_move_that_repeats_for_the_third_time_is_a_draw():
    oracle, game = mylly.Oracle(), mylly.Game(position="WW./.../.../....../.W./B../.BB w 0 0")
    there_and_back = ["d3-d6", "g1-f4", "d6-d3", "f4-g1"]
    for move in there_and_back[:-1]:
        game.play(move)
    assert oracle.move_values(game)["f4-g1"] == "loss"
    for move in there_and_back[-1:] + there_and_back[:-1]:
        game.play(move)
    assert oracle.move_values(game)["f4-g1"] == "draw"


def test_action_values_agree_with_masks_and_values(three_men):
    oracle, envs = mylly.Oracle(three_men), mylly.VectorEnv(64, THREE, opening=7)
    values = oracle.action_values(envs)
    assert np.array_equal(np.isfinite(values), envs.masks)
    assert np.array_equal(values.max(axis=1), oracle.values(envs))
    assert np.array_equal(oracle.action_values(envs.game(9)), values[9])
    assert set(values[envs.masks]) == {-1, 0, 1}


def test_a_damaged_table_is_an_error(three_men, tmp_path):
    folder = shutil.copytree(three_men, tmp_path / "tables")
    oracle, game = mylly.Oracle(folder), mylly.Game(THREE)
    assert oracle.value(game) == "win"
    (folder / "wins-06-0.mtb").write_bytes(b"")
    with pytest.raises(mylly.TableError, match="wins-06-0.mtb"):
        oracle.value(game)


def test_solved_tables_are_found_by_an_oracle_that_was_there_first(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("MYLLY_TABLES", str(tmp_path))
    oracle, game = mylly.Oracle(), mylly.Game("morabaraba Men=3", moves=["d6"])
    assert oracle.value(game) is None
    assert mylly.solve("morabaraba", max_men=3, placing=True) == tmp_path / "morabaraba"
    assert "100%" in capsys.readouterr().err
    assert oracle.value(game) is not None


def test_a_house_rule_is_solved_whole(tmp_path):
    rules = "standard Men=3 TakeFromMills=always"
    oracle = mylly.Oracle(mylly.solve(rules, tmp_path, progress=False))
    assert oracle.value(mylly.Game(rules)) == "win"


def test_a_regional_game_is_solved_from_the_end_of_placing(tmp_path):
    with pytest.warns(RuntimeWarning, match="placing is not solved.*PlacingMill"):
        oracle = mylly.Oracle(mylly.solve("dooz", tmp_path, max_men=3, placing=True, progress=False))
    # Black threatens two mills, and White can stop only one.
    game = mylly.Game("dooz", "W../.W./.../.....W/..B/.../B.B w 0 0")
    assert (mylly.Oracle(False).value(game), oracle.value(game)) == (None, "loss")
    assert oracle.value(mylly.Game("dooz")) is None


def test_an_evaluation_warns_when_it_finds_too_few_positions():
    with pytest.warns(RuntimeWarning, match="only 0 of 5 positions"):
        assert mylly.evaluate(first_legal, "mul-mulan", positions=5, games=0).total == (0, 0)


def test_a_policy_is_judged_on_the_suite_without_tables():
    result = mylly.evaluate(first_legal, levels=[10], games=2)
    assert result.total.moves == 1000 and 0.5 < result.error_rate < 1
    assert (result.levels, result.perfect) == ({10: (0, 0, 2)}, None)
    assert "level 10    0.0% from 0 wins, 0 draws, 2 losses" in repr(result)


def test_a_perfect_policy_keeps_every_value(three_men):
    """With three men a side the first player wins."""
    oracle = mylly.Oracle(three_men)

    def perfect(observations, _):
        return oracle.action_values([position_of(row) for row in observations], THREE)

    result = mylly.evaluate(perfect, THREE, oracle=oracle, positions=30, levels=[0], games=2)
    assert result.total == (30, 30)
    assert result.levels[0].losses <= 1 and (sum(result.perfect), result.perfect.losses) == (2, 1)


def position_of(row):
    own, enemy = "BW" if row[51] else "WB"
    cells = "".join(own if row[it] else enemy if row[24 + it] else "." for it in range(24))
    board = "/".join(
        cells[start:end] for start, end in zip([0, 3, 6, 9, 15, 18, 21], [3, 6, 9, 15, 18, 21, 24])
    )
    hands = {own: round(3 * row[48]), enemy: round(3 * row[49])}
    return f"{board} {own.lower()} {hands['W']} {hands['B']} 0 1" + (" x1" if row[50] else "")
