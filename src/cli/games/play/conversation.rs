//! The conversation of one game.

use std::io::Write;

use mylly_engine::Engine;
use mylly_engine::analysis::Analyst;
use mylly_engine::search::Limits;
use mylly_games::play::{Seats, Session};
use mylly_games::records::{GameResult, Record};
use mylly_host::files::is_taken;
use mylly_rules::{Cause, Move, Position};

use super::input::{HELP, Input, PlayCommand};
use super::screen::LOUD;
use super::{saving, screen};
use crate::cli::streams::warn;
use crate::saving::{Autosave, save_copy};

macro_rules! say {
    ($($text:tt)*) => { writeln!(anstream::stdout(), $($text)*)? };
}

pub(super) struct Conversation {
    pub(super) session: Session,
    pub(super) opponent: Engine,
    pub(super) limits: Limits,
    /// Gives hints at full strength, whatever the opponent's level.
    pub(super) adviser: Analyst,
    pub(super) input: Input,
    pub(super) autosave: Autosave,
    /// A saved game is kept as it was opened, with its players' names, until a move changes it.
    pub(super) as_opened: Option<Record>,
}

impl Conversation {
    pub(super) fn run(&mut self) -> anyhow::Result<()> {
        let Seats { engine, level } = self.session.seats();
        match engine {
            Some(side) => say!("You play {} against mylly at level {level}.", !side),
            None => say!("A game for two people."),
        }
        say!("New to the game? Type rules. For moves and commands, type help.");
        self.carry_on()?;
        while let Some(line) = self.ask()? {
            match PlayCommand::read(&line, self.session.is_taking()) {
                Ok(PlayCommand::Quit) => break,
                Ok(PlayCommand::Nothing) if self.session.is_over() => break,
                Ok(command) => self.obey(command)?,
                Err(why) => say!("{why}"),
            }
        }
        let farewell = saving::farewell().clone();
        if !farewell.is_empty() {
            say!("{farewell}");
        }
        Ok(())
    }

    /// What can be typed as a move now.
    fn choices(&self) -> Vec<String> {
        let typed = |part: &Move| part.to_string().replace('x', "");
        self.session.choices().iter().map(typed).collect()
    }

    fn keep(&mut self) {
        let now = self.session.record();
        self.as_opened
            .take_if(|it| (&it.turns, it.result) != (&now.turns, now.result));
        saving::keep(&mut self.autosave, self.as_opened.as_ref().unwrap_or(now));
    }

    fn ask(&mut self) -> anyhow::Result<Option<String>> {
        let (side, position) = (self.session.mover(), self.session.position());
        let rules = self.session.record().game().rules();
        let prompt = match position.in_hand(side) {
            _ if self.session.is_over() => "> ".to_owned(),
            _ if position.extras.cause != Cause::Step => format!("{side} removes> "),
            _ if self.session.is_taking() => format!("{side} takes> "),
            0 => format!("{side} moves> "),
            _ if rules.classic.slide_while_placing => format!("{side} plays> "),
            _ => format!("{side} places> "),
        };
        self.input.read(&prompt, self.choices())
    }

    fn obey(&mut self, command: PlayCommand) -> anyhow::Result<()> {
        match command {
            PlayCommand::Nothing | PlayCommand::Quit => {}
            PlayCommand::Board => self.show()?,
            PlayCommand::Help => say!("{HELP}"),
            PlayCommand::Rules => say!("{}", screen::rules(self.session.game().rules())),
            PlayCommand::Save(name) => self.save(name)?,
            PlayCommand::Undo if self.session.undo() => self.carry_on()?,
            PlayCommand::Undo => say!("There is no move to take back."),
            _ if self.session.is_over() => say!("The game is over. Type undo to go back, or quit."),
            PlayCommand::Moves => say!("{}", screen::wrapped(&self.choices())),
            PlayCommand::Hint => self.hint()?,
            PlayCommand::Resign => {
                self.session.resign();
                self.keep();
                self.show_task()?;
            }
            PlayCommand::Play(turn) => match self.session.play(turn) {
                Ok(()) => {
                    self.announce(turn)?;
                    self.carry_on()?;
                }
                Err(illegal) if self.session.is_taking() && turn.target().is_none() => {
                    say!("You cannot take that man: {}.", illegal.reason);
                }
                Err(illegal) => say!("{turn} is illegal: {}.", illegal.reason),
            },
        }
        Ok(())
    }

    /// Saves the move just played, or the part of one, and calls out its mill.
    fn announce(&mut self, turn: Move) -> anyhow::Result<()> {
        self.keep();
        let game = self.session.record().game();
        let side = game.positions()[game.moves().len() - 1].side_to_move();
        let mut sentences = Vec::new();
        if self.session.seats().engine == Some(side) && turn.target().is_some() {
            sentences.push(format!("{side} plays {}.", turn.step()));
        }
        sentences.extend(screen::after(game, turn));
        if !sentences.is_empty() {
            say!("{}", sentences.join(" "));
        }
        Ok(())
    }

    /// Lets the engine move while it is its turn, and shows what the player then faces.
    fn carry_on(&mut self) -> anyhow::Result<()> {
        self.keep();
        while self.session.is_engines_turn() {
            let report = self.opponent.search(&self.session.game(), &self.limits);
            report.faults.iter().for_each(|it| warn(it));
            let turn = report.best_move().expect("the game is not over");
            self.session.play(turn)?;
            self.announce(turn)?;
        }
        self.show()
    }

    fn show(&self) -> anyhow::Result<()> {
        say!("{}", screen::draw(&self.session));
        self.show_task()
    }

    /// Says how the game ended, or what the player is to do if that is new.
    fn show_task(&self) -> anyhow::Result<()> {
        let result = self.session.record().result;
        if let Some(ending) = self.session.ending() {
            let ending = match result {
                _ if self.session.outcome().is_some() || self.session.is_lost_on_time() => {
                    ending.to_string()
                }
                GameResult::Win(side) => format!("{side} wins: {} resigns", !side),
                _ => "The game was drawn".to_owned(),
            };
            say!("{LOUD}{ending}.{LOUD:#} {result}");
            say!("Press Enter to leave, or type undo or save.");
        } else if self.session.is_taking() {
            let men = self.choices().join(" ");
            let question = screen::removal(self.session.record().game());
            say!("{question} One of: {men}");
        } else if let Some(advice) = self.new_kind_of_move() {
            say!("{advice}, as in {}.", self.choices()[0]);
        }
        Ok(())
    }

    /// How to move, if the mover has not yet moved in that way.
    fn new_kind_of_move(&self) -> Option<&'static str> {
        let game = &self.session.record().game;
        let kind = |position: &Position| match position.board() {
            board if board.own_hand() > 0 => "Type a free point to place a man on it",
            board if game.rules().lets_fly(board) => match board.own_men() {
                3 => "With three men you may fly to any free point",
                _ => "With four men you may fly to any free point",
            },
            _ => "Your men are placed. Slide one to a free point next to it",
        };
        let mut earlier = game.positions().iter().rev().skip(1);
        let earlier = earlier
            .find(|it| it.side_to_move() == self.session.mover() && it.extras.cause == Cause::Step);
        Some(kind(game.position())).filter(|&now| Some(now) != earlier.map(kind))
    }

    fn hint(&mut self) -> anyhow::Result<()> {
        let analysis = self.adviser.analyse(&self.session.game(), &self.limits);
        self.adviser.take_faults().iter().for_each(|it| warn(it));
        let (best, assessment) = (analysis.line()[0], analysis.assessment());
        let kind = match assessment.is_exact() {
            true => "With best play",
            false => "The estimate for you",
        };
        say!("Try {best}. {kind}: {assessment}.");
        Ok(())
    }

    fn save(&mut self, name: Option<&str>) -> anyhow::Result<()> {
        let path = name.map(saving::typed_path);
        if path.as_deref().is_some_and(is_taken) {
            let question = "That file exists. Replace it? (y/n) ";
            let answer = self.input.read(question, Vec::new())?;
            if !["y", "yes"].contains(&answer.unwrap_or_default().to_lowercase().as_str()) {
                say!("The file is left as it was.");
                return Ok(());
            }
        }
        let saved = {
            let _no_signal = saving::farewell();
            save_copy(self.session.record(), path)
        };
        match saved.map(|path| saving::for_shell(&path)) {
            Ok(file) => say!("Saved. To go on from here: mylly play --resume {file}"),
            Err(error) => say!("Cannot save to that file: {error}."),
        }
        Ok(())
    }
}
