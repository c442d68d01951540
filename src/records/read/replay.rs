//! Plays a draft through under its rules, which makes a record of it or finds its fault.

use std::collections::BTreeMap;

use super::branch::WrittenMove;
use super::draft::Draft;
use super::event::Remark;
use super::prose::closing_result;
use super::result::result;
use crate::notation::read_position;
use crate::records::record::{AnnotatedMove, GameResult, Record, move_label};
use crate::records::variant::{CUSTOM, is_no_variant, preset_name, rules_named, variant_named};
use crate::rules::{DrawReason, Game, Move, Outcome, Position, Rules};
use crate::util::text::quoted;

impl Draft {
    /// `assumed` is what the user says to play by when the record names no rules that we have.
    pub(super) fn to_record(
        &self,
        assumed: Option<Rules>,
        notes: &mut Vec<Remark>,
    ) -> Result<Record, Remark> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        if let Some(variation) = self.open.first() {
            let why = "the variation that begins here is never closed";
            return Err(Remark::new(variation.line, why));
        }
        let rules = self.rules(assumed, notes)?;
        let (game, turns) = self.play(rules, notes).map_err(|mut fault| {
            let plays = |(_, other): &(_, Rules)| self.play(*other, &mut Vec::new()).is_ok();
            if self.named_rules().is_none()
                && let Some((name, _)) = Rules::PRESETS.into_iter().find(plays)
            {
                fault.text += &format!(" (the game is legal with --rules {name})");
            }
            fault
        })?;
        let mut record = Record {
            tags: BTreeMap::new(),
            comment: self.main.comment.clone(),
            result: self.settle_result(&game, notes),
            turns,
            game,
        };
        for (name, value) in &self.tags {
            // Those that it refuses have gone into the game and the result.
            let _ = record.set_tag(name, &value.text);
        }
        Ok(record)
    }

    /// Whether the game is legal so far, and stays so with `more` moves.
    pub(super) fn can_go_on(&self, assumed: Option<Rules>, more: &[Move]) -> bool {
        let record = self.to_record(assumed, &mut Vec::new());
        record.is_ok_and(|mut record| more.iter().all(|&part| record.play(part).is_ok()))
    }

    /// Whether the turns of `other` are the first or the last of this game's.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        let steps = |it: &Self| -> Vec<_> {
            let turns = it.main.entries.iter();
            turns.map(|it| it.played.clone().map(Move::step)).collect()
        };
        let (whole, part) = (steps(self), steps(other));
        whole.starts_with(&part) || whole.ends_with(&part)
    }

    fn tag(&self, name: &str) -> Option<&Remark> {
        let value = self.tags.get(name);
        value.filter(|value| !["", "?", "-"].contains(&value.text.as_str()))
    }

    fn named_rules(&self) -> Option<Rules> {
        let rules = self.tag("Rules").or(self.switches.as_ref());
        let rules = rules.and_then(|it| rules_named(&it.text));
        rules.or_else(|| variant_named(&self.tag("Variant")?.text))
    }

    fn rules(&self, assumed: Option<Rules>, notes: &mut Vec<Remark>) -> Result<Rules, Remark> {
        if let Some(rules) = self.named_rules() {
            return Ok(rules);
        }
        let rules = assumed.unwrap_or_default();
        let variant = self.tag("Variant").filter(|it| !is_no_variant(&it.text));
        if let Some(tag) = self.tag("Rules").or(self.switches.as_ref()).or(variant) {
            let (name, preset) = (quoted(&tag.text), preset_name(&rules));
            if !tag.text.eq_ignore_ascii_case(CUSTOM) && assumed.is_none() {
                let why = format!("mylly lacks the rules {name}; --rules names a preset to try");
                return Err(Remark::new(tag.line, why));
            }
            let why = format!("the rules {name} are not known, and are taken as {preset}");
            notes.push(Remark::new(tag.line, why));
        }
        Ok(rules)
    }

    fn play(
        &self,
        rules: Rules,
        notes: &mut Vec<Remark>,
    ) -> Result<(Game, Vec<AnnotatedMove>), Remark> {
        let entries = &self.main.entries;
        let Some(fen) = self.tag("FEN") else {
            return play_line(Game::new(rules), entries, None, notes);
        };
        let fault = |why: String| Remark::new(fen.line, why);
        let start = read_position(&fen.text, &rules).map_err(|e| fault(e.to_string()))?;
        let game = Game::from_position(start, rules).map_err(|e| fault(e.to_string()))?;
        play_line(game, entries, None, notes).or_else(|error| {
            // Sanmill's bug reports give a late position, and then the game from its start.
            if !self.has_bare_position || self.numbering.last() < Some(2) {
                return Err(error);
            }
            let played = play_line(Game::new(rules), entries, None, notes).map_err(|_| error)?;
            let why = "skipped a position that the moves do not start from";
            notes.push(fault(why.into()));
            Ok(played)
        })
    }

    fn settle_result(&self, game: &Game, notes: &mut Vec<Remark>) -> GameResult {
        let last_line = self.main.entries.last().map_or(self.main.line, |e| e.line);
        let is_final = |result: &GameResult| *result != GameResult::Unfinished;
        let mut stated = self.result.filter(is_final);
        if let Some(tag) = self.tag("Result") {
            let score = result(&tag.text).ok().map(|(_, result)| result);
            let tagged = score.or_else(|| closing_result(&tag.text));
            stated = stated.or(tagged.filter(is_final));
            if tagged.is_none_or(|it| is_final(&it) && stated != tagged) {
                let why = match stated {
                    Some(stated) => format!("since the moves end in {stated}"),
                    None => "which is not 1-0, 0-1, 1/2-1/2 or *".to_owned(),
                };
                let why = format!("skipped the result {}, {why}", quoted(&tag.text));
                notes.push(Remark::new(tag.line, why));
            }
        }
        if let Some((sentence, result)) = &self.closing {
            let text = format!("took {} as the result {result}", quoted(&sentence.text));
            notes.push(match stated.get_or_insert(*result) == result {
                true => Remark::new(sentence.line, text),
                false => Remark::skipped(sentence.line, &sentence.text),
            });
        }
        let by_rule = GameResult::from(game.outcome());
        if let (Some(stated), Some(outcome)) = (stated, game.outcome())
            && stated != by_rule
        {
            let why = format!("the record says {stated}, but the rules say {by_rule} ({outcome})");
            notes.push(Remark::new(last_line, why));
        }
        if game.position().pending_captures() > 0 && self.has_moves() {
            let why = "the game stops between a mill and its capture";
            notes.push(Remark::new(last_line, why));
        }
        stated.unwrap_or(by_rule)
    }
}

/// A game from `position` under `rules`, with no draw by repetition or by the quiet limit.
fn without_draws(position: Position, mut rules: Rules) -> Game {
    (rules.draws.repetition_draws, rules.draws.quiet_limit) = (false, 0);
    Game::from_position(position, rules).expect("a game stood there")
}

/// `replaced` is the move that a variation stands in for.
fn play_line(
    mut game: Game,
    entries: &[WrittenMove],
    replaced: Option<Move>,
    notes: &mut Vec<Remark>,
) -> Result<(Game, Vec<AnnotatedMove>), Remark> {
    let mut turns: Vec<AnnotatedMove> = Vec::with_capacity(entries.len());
    for (index, entry) in entries.iter().enumerate() {
        let before = *game.position();
        // Sites and clubs count these draws differently, or leave them to be claimed.
        if let Some(outcome @ Outcome::Draw(DrawReason::Repetition | DrawReason::QuietLimit)) =
            game.outcome()
        {
            let why = format!("play goes on after a draw by rule ({})", outcome.reason());
            notes.push(Remark::new(entry.line, why));
            game = without_draws(*game.start(), *game.rules());
            for turn in &turns {
                game.play(turn.played).expect("it was legal with draws");
            }
        }
        let fault = |why: String| {
            let (number, side) = (before.move_number(), before.side_to_move());
            Remark::new(entry.line, format!("move {number}, {side}: {why}"))
        };
        let mut played = entry.played.clone().map_err(fault)?;
        if let Some(side) = entry.side.filter(|&side| side != before.side_to_move()) {
            let text = quoted(&entry.text);
            return Err(fault(format!("{text} is given as {side}'s, out of turn")));
        }
        // A variation may give only another capture for the move that it replaces.
        if let (0, None, Some(replaced)) = (index, played.target(), replaced) {
            played = replaced.step().joined(played).unwrap_or(played);
        }
        let attempt = match index + 1 == entries.len() {
            true => game.play_part(played),
            false => game.play(played),
        };
        attempt.map_err(|illegal| match entry.text == played.to_string() {
            true => fault(illegal.to_string()),
            false => fault(format!("{illegal} (written {})", quoted(&entry.text))),
        })?;
        let mut variations = Vec::new();
        for variation in &entry.variations {
            let branch = without_draws(before, *game.rules());
            match play_line(branch, variation, Some(played), notes) {
                Ok((_, line)) => variations.push(line),
                Err(Remark { line, text }) => {
                    let label = move_label(&before);
                    let why = format!("skipped a variation of {label} {played}: {text}");
                    notes.push(Remark::new(line, why));
                }
            }
        }
        turns.push(AnnotatedMove {
            played,
            glyphs: entry.glyphs.clone(),
            comment: entry.comment.clone(),
            variations,
        });
    }
    Ok((game, turns))
}
