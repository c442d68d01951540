//! How an engine is told of a game.

use crate::protocol::{Command, Dialect};
use mylly_rules::{Game, Position};

/// The `position` that tells an engine of `dialect` about `game`, with all the history that it can
/// follow.
pub fn position_command(game: &Game, dialect: Dialect) -> Command {
    let (rules, theirs) = (game.rules(), dialect.adapt(*game.rules()));
    let (mut start, mut moves) = (*game.start(), game.moves());
    // Such a dialect cannot list a move without its capture. The capture ends the history that
    // matters for draws anyway, so the position alone is enough.
    if game.is_turn_open() && !dialect.splits_turns() {
        return Command::Position {
            start: Some(*game.position()),
            moves: Vec::new(),
        };
    }
    // Sanmill never flies with a man in hand, and would refuse a history in which we did.
    if !rules.plays_like(&theirs) {
        let mut position = start;
        for (index, &turn) in game.moves().iter().enumerate() {
            let board = position.board();
            position = position.after(turn, rules);
            let is_last_and_split = index + 1 == game.moves().len() && game.is_turn_open();
            if rules.lets_fly(board) && !theirs.lets_fly(board) && !is_last_and_split {
                (start, moves) = (position, &game.moves()[index + 1..]);
            }
        }
    }
    Command::Position {
        start: Some(start).filter(|start| *start != Position::start(rules)),
        moves: moves.to_vec(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use mylly_rules::testing::random_game;
    use mylly_rules::{Move, Rules};

    /// Otherwise an honest `bestmove none` would forfeit.
    #[test]
    fn a_live_game_is_live_under_each_dialect_s_own_rules() {
        for (_, rules) in Rules::PRESETS {
            for game in (0..6).flat_map(|seed| random_game(rules, seed)) {
                for dialect in [Dialect::Gbgp, Dialect::Sanmill] {
                    let Command::Position { start, moves } = position_command(&game, dialect)
                    else {
                        panic!("not a position");
                    };
                    let start = start.unwrap_or(*game.start());
                    let mut theirs = Game::from_position(start, dialect.adapt(rules)).unwrap();
                    moves.iter().for_each(|&turn| theirs.play(turn).unwrap());
                    assert_eq!(theirs.position(), game.position());
                    assert!(theirs.outcome().is_none() || game.outcome().is_some());
                }
            }
        }
    }

    #[test]
    fn sanmill_is_spared_a_flight_with_a_man_in_hand() {
        let start = "W../.W./.../....../B../.B./B.B w 1 0".parse().unwrap();
        let mut game = Game::from_position(start, Rules::preset("lasker").unwrap()).unwrap();
        game.play("a7-g4".parse().unwrap()).unwrap();
        let told = |start: &Position, moves: &[Move]| Command::Position {
            start: Some(*start),
            moves: moves.to_vec(),
        };
        let sanmill = position_command(&game, Dialect::Sanmill);
        assert_eq!(sanmill, told(game.position(), &[]));
        let uci = position_command(&game, Dialect::Uci);
        assert_eq!(uci, told(&start, game.moves()));
    }
}
