import copy
import pickle
import random
from xml.etree import ElementTree

import mylly
import numpy as np
import pytest

BEFORE_MILL = ["a7", "b6", "d7", "d6"]


def random_game(rules, actions):
    game, generator = mylly.Game(rules), random.Random(actions)
    while len(game.action_history()) < actions and not game.is_over:
        game.step(generator.choice(game.actions()))
    return game


def test_a_move_is_played_and_taken_back():
    game = mylly.Game(moves=BEFORE_MILL)
    assert [move for move in game.moves() if "x" in move] == ["g7xb6", "g7xd6"]
    game.play("g7xb6")
    assert (game.turn, game.men("black"), game.in_hand("white")) == ("black", ["d6"], 6)
    assert game.fen() == "WWW/.B./.../....../.../.../... b 6 7 0 3"
    assert game.action_history() == [0, 3, 1, 4, 2, 3]
    assert game.undo() == "g7xb6"
    assert game == mylly.Game(moves=BEFORE_MILL)


def test_a_finished_game_has_a_winner_and_no_moves():
    game = mylly.Game(position="WW./.../.../.....W/.../.../BBB w 0 0", moves=["g4-g7xa1"])
    assert (game.status(), game.winner, game.is_over) == ("white two-men", "white", True)
    assert game.moves() == game.actions() == []
    assert not game.mask().any()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda game: game.play("a7"), mylly.IllegalMove, "a7"),
        (lambda game: game.play("g7"), mylly.IllegalMove, "g7xb6"),
        (lambda game: game.play("z9"), mylly.IllegalMove, "not a point"),
        (lambda game: game.play(4), TypeError, "int"),
        (lambda game: game.step(600), mylly.IllegalMove, "from 0 to 599"),
        (lambda game: game.step(-1), mylly.IllegalMove, "from 0 to 599"),
        (lambda game: game.step(24), mylly.IllegalMove, "a7-a7"),
        (lambda game: game.step(2.0), TypeError, "float"),
        (lambda game: game.men("red"), ValueError, "red"),
        (lambda _: mylly.Game().undo(), IndexError, "no move"),
        (lambda _: mylly.Game("chess"), ValueError, "none of the presets"),
        (lambda _: mylly.Game("standard Men=99"), ValueError, "Men"),
        (lambda _: mylly.Game(position="WW"), ValueError, "position"),
        (lambda _: mylly.Game(moves="d6 f4"), TypeError, "not one str"),
        (lambda _: mylly.Game(moves=["d6", "d6"]), mylly.IllegalMove, "item 1: .*occupied"),
        (lambda _: mylly.Game.from_actions([0, 1, 0]), mylly.IllegalMove, "item 2: .*occupied"),
    ],
)
def test_a_wrong_call_names_its_cause_and_changes_nothing(call, error, cause):
    game = mylly.Game(moves=BEFORE_MILL)
    with pytest.raises(error, match=cause):
        call(game)
    assert game.history() == BEFORE_MILL


@pytest.mark.parametrize("rules", [*mylly.RULES, "twelve Flying=false QuietLimit=7 Leap=true"])
def test_copies_and_images_are_the_same_game(rules):
    of_observations, of_actions = mylly.symmetries(rules)
    for actions in range(0, 70, 3):
        game = random_game(rules, actions)
        for twin in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game), game.copy()):
            assert twin == game and twin is not game and twin.actions() == game.actions()
        assert mylly.Game.from_actions(game.action_history(), rules) == game
    for k, image in enumerate(game.symmetries()):
        assert image.canonical_fen() == game.canonical_fen()
        assert np.array_equal(image.observation(), game.observation()[of_observations[k]])
        assert np.array_equal(image.mask(), game.mask()[of_actions[k]])


def test_a_stored_pickle_opens(fixtures):
    game = pickle.loads((fixtures / "python" / "game-1.pickle").read_bytes())
    assert game == mylly.Game("lasker QuietLimit=50", moves=[*BEFORE_MILL, "g7"])
    assert game.actions() == [3, 4]


def test_the_picture_shows_each_man():
    picture = ElementTree.fromstring(mylly.Game(moves=["a7", "g1", "d7"])._repr_svg_())
    men = {(it.get("cx"), it.get("cy"), it.get("fill")) for it in picture if it.get("r") == "14"}
    assert men == {("40", "40", "white"), ("160", "40", "white"), ("280", "280", "black")}


def test_a_thousand_random_games_agree_with_openspiel():
    pyspiel = pytest.importorskip("pyspiel")
    theirs, generator = pyspiel.load_game("nine_mens_morris"), random.Random(0)
    for _ in range(1000):
        state, game = theirs.new_initial_state(), mylly.Game.from_openspiel([])
        while not state.is_terminal():
            actions = state.legal_actions()
            assert (game.actions(), game.turn) == (actions, ["white", "black"][state.current_player()])
            action = generator.choice(actions)
            state.apply_action(action)
            game.step(action)
        # OpenSpiel calls a long game off, and scores it as a draw.
        if game.is_over or len(game.history()) < 200:
            assert game.winner == {1: "white", -1: "black"}[state.returns()[0]]
        assert mylly.Game.from_openspiel(state.history()) == game
