//! The games that the steps ask about.
//!
//! Most are reached by moves from the empty board, since UGI has no common text for a position.

use mylly_rules::util::random::Random;
use mylly_rules::{Extras, Game, Move, Rules};

/// Eighteen placements with no mill, under the standard rules.
const ALL_PLACED: &str = "d6 f4 d2 b4 d7 d5 a7 g7 a4 a1 b2 f2 f6 b6 d3 d1 c3 e3";
const THERE_AND_BACK: &str = "c3-c4 f4-g4 c4-c3 g4-f4";
/// What this many random games do not come to counts as not occurring under their rules.
const MAX_GAMES: usize = 1000;
/// Random games with no rule to draw them might never end.
const MAX_TURNS: usize = 600;

/// Each is `None` if these rules have no such game.
#[derive(Clone, Copy)]
pub(super) struct Samples(pub(super) Rules);

impl Samples {
    pub(super) fn start(self) -> Game {
        Game::new(self.0)
    }

    pub(super) fn after(self, moves: &str) -> Option<Game> {
        let mut game = self.start();
        let mut words = moves.split_whitespace();
        words.try_for_each(|word| game.play(word.parse().ok()?).ok())?;
        Some(game)
    }

    pub(super) fn set_up(self, position: &str) -> Option<Game> {
        let game = Game::from_position(position.parse().ok()?, self.0).ok();
        game.filter(|game| game.outcome().is_none())
    }

    pub(super) fn sliding(self) -> Option<Game> {
        let slides = |game: &Game, moves: &[Move]| {
            let board = game.position().board();
            board.is_placed() && moves.iter().any(|it| it.is_quiet())
        };
        let known = self
            .after(ALL_PLACED)
            .filter(|game| slides(game, &game.legal_moves()));
        known.or_else(|| self.first_where(slides))
    }

    pub(super) fn repeated(self) -> Option<Game> {
        let known = self.after(&[ALL_PLACED, THERE_AND_BACK, THERE_AND_BACK].join(" "));
        let known =
            known.filter(|game| game.outcome().is_some_and(|it| it.reason() == "repetition"));
        known.or_else(|| self.finished("repetition"))
    }

    /// The mover has three men, and both sides have had the chance to fly.
    pub(super) fn flying(self) -> Option<Game> {
        self.first_where(|game, moves| {
            let board = game.position().board();
            let both_have_three = board.own_men() == 3 && board.enemy_men() == 3;
            both_have_three && !moves.is_empty() && game.position().quiet_plies() >= 4
        })
    }

    /// Every legal move takes a man.
    pub(super) fn forced_capture(self) -> Option<Game> {
        self.first_where(|_, moves| !moves.is_empty() && moves.iter().all(|turn| turn.is_capture()))
    }

    /// There is one legal move.
    pub(super) fn forced_move(self) -> Option<Game> {
        self.first_where(|_, moves| moves.len() == 1)
    }

    /// A game that has ended for this reason.
    pub(super) fn finished(self, reason: &str) -> Option<Game> {
        self.first_where(|game, _| game.outcome().is_some_and(|it| it.reason() == reason))
    }

    /// Live games that an engine with the standard rules could not follow: one for each way in
    /// which these rules show, such as marks, a removal as a turn, or two turns in a row.
    pub(super) fn peculiar(self) -> Vec<Game> {
        let signs: [fn(&Game) -> bool; 5] = [
            |game| game.position().extras != Extras::default(),
            |game| game.position().pending_captures() > 0,
            |game| {
                game.moves()
                    .last()
                    .is_some_and(|it| it.captures().count() > 1)
            },
            |game| matches!(game.positions(), [.., a, b] if a.side_to_move() == b.side_to_move()),
            |game| {
                let mut standard = Game::new(Rules::STANDARD);
                game.moves().len() > 30
                    && game
                        .moves()
                        .iter()
                        .any(|&turn| standard.play(turn).is_err())
            },
        ];
        let found =
            signs.map(|sign| self.first_where(|game, moves| !moves.is_empty() && sign(game)));
        found.into_iter().flatten().collect()
    }

    /// The first state, in a fixed series of random games, that `fits` with its legal moves.
    fn first_where(self, fits: impl Fn(&Game, &[Move]) -> bool) -> Option<Game> {
        let (mut random, mut game, mut games) = (Random::new(0), self.start(), 0);
        // The standard game is known to have every sample, though a block takes longer to turn up.
        while games < MAX_GAMES || self.0 == Rules::STANDARD {
            let moves = game.legal_moves();
            if fits(&game, &moves) {
                return Some(game);
            }
            match random
                .pick(&moves)
                .filter(|_| game.moves().len() < MAX_TURNS)
            {
                Some(turn) => game.play(turn).expect("a generated move is legal"),
                None => (game, games) = (self.start(), games + 1),
            }
        }
        None
    }
}
