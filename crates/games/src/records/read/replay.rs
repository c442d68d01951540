//! Plays a draft through under its rules, which makes a record of it or finds its fault.

use std::collections::BTreeMap;
use std::error::Error;

use mylly_rules::notation::read_position;
use mylly_rules::util::text::quoted;
use mylly_rules::{Game, Move, Repetition, Rules};

use super::draft::Draft;
use super::line_replay::{PASSED_DRAW, Replayed, play_line};
use super::prose::closing_result;
use crate::records::lexer::result;
use crate::records::{GameResult, Record, Remark};
use crate::words::{Phrase, fault_phrase};

impl Draft {
    pub(super) fn to_record(&self, notes: &mut Vec<Remark>) -> Result<Record, Remark> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        if let Some(variation) = self.open.first() {
            let why = "the variation that begins here is never closed";
            return Err(Remark::new(variation.line, why).saying(Phrase::new("open-variation")));
        }
        let rules = self.choose_rules(notes)?;
        self.record_under(rules, notes).map_err(|fault| {
            let plays = |other: Rules| self.play(other, &mut Vec::new()).is_ok();
            let mut per_mill = rules;
            per_mill.classic.capture_per_mill = true;
            let (flag, other) = if self.named_rules().is_some() {
                return fault;
            } else if plays(per_mill) {
                ("--rule CapturePerMill=true".to_owned(), per_mill)
            } else if let Some((name, other)) = Rules::PRESETS.into_iter().find(|it| plays(it.1)) {
                (format!("--rules {name}"), other)
            } else {
                return fault;
            };
            let frame = Phrase::new("legal-under").with("rules", other.to_string());
            fault.within("", &format!(" (the game is legal with {flag})"), frame)
        })
    }

    pub(super) fn record_under(
        &self,
        rules: Rules,
        notes: &mut Vec<Remark>,
    ) -> Result<Record, Remark> {
        let (game, turns) = self.play_as_judged(rules, notes)?;
        let mut record = Record {
            tags: BTreeMap::new(),
            comment: self.main.comment.clone(),
            result: self.settle_result(&game, notes),
            turns,
            game,
            rules,
            is_puzzle: self.is_puzzle,
        };
        for (name, value) in &self.tags {
            // `set_tag` refuses tags such as `FEN`, which the game and the result already hold.
            let _ = record.set_tag(name, &value.text);
        }
        Ok(record)
    }

    /// Whether the game is legal so far, and stays so with `more` moves.
    pub(super) fn can_go_on(&self, more: &[Move]) -> bool {
        let record = self.to_record(&mut Vec::new());
        let mut parts = more.iter().flat_map(|word| word.parts());
        record.is_ok_and(|mut record| parts.all(|part| record.play(part).is_ok()))
    }

    /// Whether the turns of `other` are the first or the last of this game's.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        let steps = |it: &Self| -> Vec<_> {
            let turns = it.main.entries.iter();
            let steps = turns.map(|it| it.played.clone().map(Move::step));
            steps.filter(|step| *step != Ok(Move::STAY)).collect()
        };
        let (whole, part) = (steps(self), steps(other));
        whole.starts_with(&part) || whole.ends_with(&part)
    }

    pub(super) fn tag(&self, name: &str) -> Option<&Remark> {
        let value = self.tags.get(name);
        value.filter(|value| !["", "?", "-"].contains(&value.text.as_str()))
    }

    /// Sanmill counts repetitions from the first quiet move, and lets the quiet limit save a side
    /// that is blocked. Those fine points are taken if they alone explain how the game ended.
    fn play_as_judged(&self, rules: Rules, notes: &mut Vec<Remark>) -> Replayed {
        let (game, turns) = self.play(rules, notes)?;
        let result = self.settle_result(&game, &mut Vec::new());
        if result == GameResult::Draw && GameResult::from(game.outcome()) != result {
            let mut theirs = rules;
            theirs.draws.repetition = Repetition::AfterQuietMoves;
            theirs.draws.quiet_limit_first = true;
            if let Ok((game, turns)) = self.play(theirs, &mut Vec::new())
                && GameResult::from(game.outcome()) == result
                && *game.rules() == theirs
            {
                notes.retain(|note| !note.text.starts_with(PASSED_DRAW));
                return Ok((game, turns));
            }
        }
        Ok((game, turns))
    }

    fn play(&self, rules: Rules, notes: &mut Vec<Remark>) -> Replayed {
        let entries = &self.main.entries;
        let Some(fen) = self.tag("FEN") else {
            return play_line(Game::new(rules), entries, None, notes);
        };
        let fault = |why: &(dyn Error + 'static)| {
            Remark::new(fen.line, why.to_string()).saying(fault_phrase(why))
        };
        let start = read_position(&fen.text, &rules).map_err(|e| fault(&e))?;
        let game = Game::from_position(start, rules).map_err(|e| fault(&e))?;
        play_line(game, entries, None, notes).or_else(|error| {
            // Sanmill's bug reports give a late position, and then the game from its start.
            if !self.has_bare_position || self.numbering.last() < Some(2) {
                return Err(error);
            }
            let played = play_line(Game::new(rules), entries, None, notes).map_err(|_| error)?;
            let why = "skipped a position that the moves do not start from";
            notes.push(Remark::new(fen.line, why));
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
                notes.push(Remark::detailed(tag.line, "note-result-tag", why));
            }
        }
        if let Some((sentence, result)) = &self.closing {
            let text = format!("took {} as the result {result}", quoted(&sentence.text));
            notes.push(match stated.get_or_insert(*result) == result {
                true => Remark::detailed(sentence.line, "note-result-words", text),
                false => Remark::skipped(sentence.line, &sentence.text),
            });
        }
        let by_rule = GameResult::from(game.outcome());
        if let (Some(stated), Some(outcome)) = (stated, game.outcome())
            && stated != by_rule
        {
            let why = format!("the record says {stated}, but the rules say {by_rule} ({outcome})");
            let phrase = Phrase::new("note-result")
                .with("stated", stated.to_string())
                .with("result", by_rule.to_string());
            notes.push(Remark::new(last_line, why).saying(phrase));
        }
        if game.is_turn_open() {
            let why = match game.moves().last().and_then(|turn| turn.target()) {
                Some(_) => "the game stops between a mill and its capture",
                None => "the game stops between the removals of a turn",
            };
            notes.push(Remark::new(last_line, why).saying(Phrase::new("note-open-turn")));
        }
        stated.unwrap_or(by_rule)
    }
}
