//! Whole regional turns, made of tokens.

use std::collections::HashSet;

use crate::point::members;
use crate::reason::Reason;
use crate::{Blocked, Cause, Classic, Color, Move, Position, Rules};

#[doc(hidden)]
impl Position {
    /// Each set of victims is listed once, in the legal order that is nearest to reading order.
    pub(crate) fn regional_moves(&self, rules: &Rules) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.has_short_side(rules) {
            return moves;
        } else if self.pending_captures > 0 {
            self.complete(Move::STAY, rules, &mut HashSet::new(), &mut moves);
            return moves;
        }
        for step in self.tokens(rules) {
            let mut next = *self;
            match next.play_token(step, rules) {
                true => next.complete(step, rules, &mut HashSet::new(), &mut moves),
                false => moves.push(step),
            }
        }
        moves
    }

    /// Adds to `moves` each way to end the turn that is `begun`, but for the sets of victims `seen`.
    fn complete(&self, begun: Move, rules: &Rules, seen: &mut HashSet<u32>, moves: &mut Vec<Move>) {
        for victim in members(self.victims(rules)) {
            let Some(turn) = begun
                .also_taking(victim)
                .filter(|it| seen.insert(it.captured()))
            else {
                continue;
            };
            let mut next = *self;
            match next.play_token(Move::removal(victim), rules) {
                true => next.complete(turn, rules, seen, moves),
                false => moves.push(turn),
            }
        }
    }

    /// The position after `part`, and whether its turn goes on.
    pub(crate) fn after_regional_part(
        &self,
        part: Move,
        rules: &Rules,
    ) -> Result<(Self, bool), Reason> {
        let (mut next, mut goes_on) = (*self, self.pending_captures > 0);
        if let Some(target) = part.target() {
            if goes_on {
                return Err(self.why_no_step());
            } else if !self.tokens(rules).contains(&part.step()) {
                return Err(match self.check_step(part.source(), target, rules) {
                    _ if self.extras.marks & target.bit() != 0 => Reason::Marked(target),
                    Err(reason @ (Reason::NoMan(..) | Reason::Occupied(_))) => reason,
                    _ if part.step() == self.banned_step(rules) => Reason::Banned,
                    checked => checked.err().unwrap_or(Reason::Banned),
                });
            }
            goes_on = next.play_token(part.step(), rules);
        }
        for (index, victim) in part.captures().enumerate() {
            let owner = if next.extras.cause == Cause::Own {
                self.side
            } else {
                !self.side
            };
            if !goes_on {
                return Err(if index == 0 {
                    Reason::NoMill
                } else {
                    Reason::OneTooMany(victim)
                });
            } else if next.men(owner) & victim.bit() == 0 {
                return Err(Reason::NoMan(victim, owner));
            } else if next.victims(rules) & victim.bit() == 0 {
                return Err(match next.extras.cause {
                    Cause::Block => Reason::NotNextTo(victim, self.side),
                    _ if next.extras.one_of | next.extras.all_of != 0 => Reason::NotCaught(victim),
                    _ => Reason::Protected(victim),
                });
            }
            goes_on = next.play_token(Move::removal(victim), rules);
        }
        Ok((next, goes_on))
    }

    /// Classic rules that give the same game as `rules` from here on, if there are any.
    pub fn classic_rules(&self, rules: &Rules) -> Option<Rules> {
        if rules.as_classic().is_some() {
            return Some(*rules);
        }
        let board = self.board;
        let lasting = Rules {
            regional: rules.regional.after_placing(),
            ..*rules
        };
        let mut classic = *lasting.as_classic().filter(|_| self.is_past_placing())?;
        // What no longer matters is set as in `standard`, so that its network is seen to apply.
        if !classic.diagonals
            && board.own_men().max(board.enemy_men()) <= 9
            && self.pending_captures < 2
        {
            classic = Classic {
                flying: classic.flying,
                mill_capture: classic.mill_capture,
                ..Classic::STANDARD
            };
        }
        Some(Rules {
            draws: rules.draws,
            ..Rules::of(classic)
        })
    }

    /// Joins `words` into the turn that they begin, and returns it with the words that are left.
    /// A bare removal belongs to the turn before it, unless that is over and a new removal is owed.
    pub fn take_turn<'a>(&self, words: &'a [Move], rules: &Rules) -> Option<(Move, &'a [Move])> {
        let (&(mut turn), mut rest) = words.split_first()?;
        while let Some((&removal, after)) =
            rest.split_first().filter(|(it, _)| it.target().is_none())
            && !matches!(self.after_part(turn, rules), Ok((next, false)) if next.pending_captures > 0)
            && let Some(longer) = turn.joined(removal)
        {
            (turn, rest) = (longer, after);
        }
        Some((turn, rest))
    }

    /// The side that has to pass after the whole, legal `turn`, if one does.
    pub fn passer_after(&self, turn: Move, rules: &Rules) -> Option<Color> {
        let mover_after = |blocked| {
            let (mut next, mut rules) = (*self, *rules);
            rules.regional.blocked = blocked;
            turn.parts()
                .for_each(|token| _ = next.play_token(token, &rules));
            next.side
        };
        let due =
            (rules.regional.blocked == Blocked::Passes).then(|| mover_after(Blocked::Draws))?;
        (due != mover_after(Blocked::Passes)).then_some(due)
    }

    fn why_no_step(&self) -> Reason {
        match self.is_owed_for_mill() {
            true => Reason::CapturePending(self.side),
            false => Reason::RemovalPending(self.side),
        }
    }

    /// Whether the captures that are pending are those of a mill.
    pub fn is_owed_for_mill(&self) -> bool {
        self.extras.cause == Cause::Step && self.extras.one_of | self.extras.all_of == 0
    }
}
