//! The conversation of one game.

use std::io::Write;

use super::command::Command;
use super::input::Input;
use super::saving::{self, Autosave};
use super::screen::{self, LOUD};
use super::{Seats, draws, manual};
use crate::analysis::Analyst;
use crate::cli::games::sources::tell;
use crate::engine::{Engine, Event};
use crate::records::{GameResult, Record};
use crate::rules::{Color, Move};
use crate::search::{Control, Limits};
use crate::web::explain_outcome;

macro_rules! say {
    ($($text:tt)*) => { writeln!(anstream::stdout(), $($text)*)? };
}

pub(super) struct Session {
    pub(super) record: Record,
    pub(super) seats: Seats,
    pub(super) engine: Engine,
    pub(super) limits: Limits,
    /// Gives hints at full strength, whatever the opponent's level.
    pub(super) adviser: Analyst,
    pub(super) input: Input,
    pub(super) autosave: Autosave,
}

impl Session {
    pub(super) fn run(&mut self) -> anyhow::Result<()> {
        self.seats.write_tags(&mut self.record);
        match self.seats.engine {
            Some(side) => say!(
                "You play {} against mylly at level {}.",
                !side,
                self.seats.level
            ),
            None => say!("A game for two people."),
        }
        say!("New to the game? Type rules. For moves and commands, type help.");
        self.carry_on()?;
        while let Some(line) = self.ask()? {
            match Command::read(&line, self.is_taking()) {
                Ok(Command::Quit) => break,
                Ok(Command::Nothing) if self.is_over() => break,
                Ok(command) => self.obey(command)?,
                Err(why) => say!("{why}"),
            }
        }
        match self.autosave.farewell().as_str() {
            "" => {}
            farewell => say!("{farewell}"),
        }
        Ok(())
    }

    fn mover(&self) -> Color {
        self.record.game.position().side_to_move()
    }

    fn is_over(&self) -> bool {
        self.record.result != GameResult::Unfinished
    }

    fn is_taking(&self) -> bool {
        self.record.game.position().pending_captures() > 0 && !self.is_over()
    }

    /// What can be typed as a move now: steps without their captures, or the men to take.
    fn choices(&self) -> Vec<String> {
        let moves = self.record.game.legal_moves().into_iter();
        let first_parts = moves.filter_map(|turn| turn.parts().next().filter(|_| !self.is_over()));
        let mut words: Vec<_> = first_parts
            .map(|part| part.to_string().replace('x', ""))
            .collect();
        words.dedup();
        words
    }

    fn ask(&mut self) -> anyhow::Result<Option<String>> {
        let (side, position) = (self.mover(), self.record.game.position());
        let prompt = match position.in_hand(side) {
            _ if self.is_over() => "> ".to_owned(),
            _ if self.is_taking() => format!("{side} takes> "),
            0 => format!("{side} moves> "),
            _ if self.record.game.rules().classic.slide_while_placing => format!("{side} plays> "),
            _ => format!("{side} places> "),
        };
        self.input.read(&prompt, self.choices())
    }

    fn obey(&mut self, command: Command) -> anyhow::Result<()> {
        match command {
            Command::Nothing | Command::Quit => {}
            Command::Board => self.show()?,
            Command::Help => say!("{}", manual::HELP),
            Command::Rules => say!("{}", manual::rules(draws::judged(&self.record).rules())),
            Command::Save(name) => self.save(name)?,
            Command::Undo => self.undo()?,
            _ if self.is_over() => say!("The game is over. Type undo to go back, or quit."),
            Command::Moves => say!("{}", screen::wrapped(&self.choices())),
            Command::Hint => self.hint()?,
            Command::Resign => {
                self.record.result = GameResult::Win(!self.mover());
                self.autosave.keep(&self.record);
                self.show_task()?;
            }
            Command::Play(turn) => match self.record.game.clone().play_part(turn) {
                Ok(()) => {
                    self.play(turn)?;
                    self.carry_on()?;
                }
                Err(illegal) if self.is_taking() && turn.target().is_none() => {
                    say!("You cannot take that man: {}.", illegal.reason);
                }
                Err(illegal) => say!("{turn} is illegal: {}.", illegal.reason),
            },
        }
        Ok(())
    }

    /// Plays a legal move, or a part of one, and calls out its mill.
    fn play(&mut self, turn: Move) -> anyhow::Result<()> {
        let (before, side) = (*self.record.game.position(), self.mover());
        let call = match before.call(turn, self.record.game.rules()) {
            None => String::new(),
            Some("mill") => format!("{LOUD}Mill!{LOUD:#}"),
            Some(_) => format!("{LOUD}Mill!{LOUD:#} A double mill, too."),
        };
        self.record.play(turn)?;
        self.record.result = draws::judged(&self.record).outcome().into();
        self.autosave.keep(&self.record);
        let mut sentences = Vec::new();
        if self.seats.engine == Some(side) && turn.target().is_some() {
            sentences.push(format!("{side} plays {}.", turn.step()));
        }
        if !call.is_empty() && !self.is_taking() {
            sentences.push(call);
            if !turn.is_capture() {
                sentences.push("But no man can be taken.".to_owned());
            }
        }
        sentences.extend(
            turn.captures()
                .map(|victim| format!("{side} takes {victim}.")),
        );
        if !sentences.is_empty() {
            say!("{}", sentences.join(" "));
        }
        Ok(())
    }

    /// Lets the engine move if it is its turn, and shows what the player then faces.
    fn carry_on(&mut self) -> anyhow::Result<()> {
        self.autosave.keep(&self.record);
        if !self.is_over() && self.seats.engine == Some(self.mover()) {
            let warn = |event: Event| {
                if let Event::Fault(fault) = event {
                    tell(&format!("warning: {fault}"));
                }
            };
            let (game, control) = (&draws::ongoing(&self.record), Control::default());
            let report = self.engine.search_with(game, &self.limits, &control, warn);
            self.play(report.best_move().expect("the game is not over"))?;
        }
        self.show()
    }

    fn show(&self) -> anyhow::Result<()> {
        say!("{}", screen::draw(&self.record, self.seats));
        self.show_task()
    }

    /// Says how the game ended, or what the player is to do if that is new.
    fn show_task(&self) -> anyhow::Result<()> {
        let result = self.record.result;
        if self.is_over() {
            let ending = match (draws::outcome(&self.record), result) {
                (Some(outcome), _) => explain_outcome(outcome),
                (None, GameResult::Win(side)) => format!("{side} wins: {} resigns", !side),
                (None, _) => "The game was drawn".to_owned(),
            };
            say!("{LOUD}{ending}.{LOUD:#} {result}");
            say!("Press Enter to leave, or type undo or save.");
        } else if self.is_taking() {
            let men = self.choices().join(" ");
            say!("{LOUD}Mill!{LOUD:#} Which man do you take? One of: {men}");
        } else if let Some(advice) = self.new_kind_of_move() {
            say!("{advice}, as in {}.", self.choices()[0]);
        }
        Ok(())
    }

    /// How to move, if the mover has not yet moved in that way.
    fn new_kind_of_move(&self) -> Option<&'static str> {
        let kind = |position: &crate::rules::Position| match position.board() {
            board if board.own_hand() > 0 => "Type a free point to place a man on it",
            board if board.may_fly(&self.record.game.rules().classic) => {
                "With three men you may fly to any free point"
            }
            _ => "Your men are placed. Slide one to a free point next to it",
        };
        let earlier = self.record.turns.len().checked_sub(2);
        let earlier = earlier.map(|count| kind(&self.record.game.positions()[count]));
        Some(kind(self.record.game.position())).filter(|&now| Some(now) != earlier)
    }

    fn hint(&mut self) -> anyhow::Result<()> {
        let study = self.adviser.study(&draws::ongoing(&self.record));
        for fault in self.adviser.take_faults() {
            tell(&format!("warning: {fault}"));
        }
        let kind = if study.worth.is_exact() {
            "With best play"
        } else {
            "The estimate for you"
        };
        say!("Try {}. {kind}: {}.", study.line[0], study.worth);
        Ok(())
    }

    /// Goes back to a person's last choice: a resignation, or else a move.
    fn undo(&mut self) -> anyhow::Result<()> {
        let (record, count) = (&self.record, self.record.turns.len());
        let is_persons = |index: &usize| {
            Some(record.game.positions()[*index].side_to_move()) != self.seats.engine
        };
        let kept = match self.is_over() && draws::outcome(record).is_none() {
            true => Some(count),
            false => (0..count).rev().find(is_persons),
        };
        let Some(kept) = kept else {
            say!("There is no move to take back.");
            return Ok(());
        };
        self.record.truncate(kept);
        self.carry_on()
    }

    fn save(&mut self, name: Option<&str>) -> anyhow::Result<()> {
        let path = name.map(saving::typed_path);
        if path.as_deref().is_some_and(saving::is_taken) {
            let answer = self
                .input
                .read("That file exists. Replace it? (y/n) ", Vec::new())?;
            if !["y", "yes"].contains(&answer.unwrap_or_default().to_lowercase().as_str()) {
                say!("The file is left as it was.");
                return Ok(());
            }
        }
        match saving::save_copy(&self.record, path) {
            Ok(path) => say!(
                "Saved. To go on from here: mylly play --resume {}",
                saving::for_shell(&path)
            ),
            Err(error) => say!("Cannot save to that file: {error}."),
        }
        Ok(())
    }
}
