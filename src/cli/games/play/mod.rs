//! `mylly play`: a game in the terminal.

mod conversation;
mod input;
mod saving;
mod screen;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use conversation::Conversation;
use input::Input;
use mylly_engine::analysis::Analyst;
use mylly_engine::search::Limits;
use mylly_games::play::{MAX_LEVEL, Seats, Session, was_saved_by_play};
use mylly_games::records::Record;
use mylly_rules::notation::read_position;
use mylly_rules::{Color, Game};

use super::effort::Effort;
use crate::cli::flags::RuleFlags;
use crate::saving::{Autosave, today};

pub(super) const DEFAULT_TIME: Duration = Duration::from_millis(500);

const ABOUT_SAVING: &str = "The game is saved after every move, in your data folder or the one \
    that MYLLY_GAMES names. The engine thinks for at most 500 ms unless told otherwise.";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    #[value(alias = "w")]
    White,
    #[value(alias = "b")]
    Black,
    Random,
    /// Two people at one keyboard
    Both,
}

#[derive(clap::Args)]
#[command(after_help = ABOUT_SAVING)]
pub(in crate::cli) struct Args {
    /// The side that you play. White moves first [default: white]
    #[arg(long, ignore_case = true)]
    side: Option<Side>,
    /// The same as --side both
    #[arg(long, conflicts_with = "side")]
    two_players: bool,
    /// The engine's strength, from 0 to 20 [default: 6]
    #[arg(long, value_parser = clap::value_parser!(u8).range(..=i64::from(MAX_LEVEL)))]
    level: Option<u8>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Start from this position, in mylly's text, Sanmill's, GBGP's, Malom's or MFEN
    #[arg(
        long,
        visible_alias = "fen",
        allow_hyphen_values = true,
        conflicts_with = "resume"
    )]
    position: Option<String>,
    /// Go on with the game in FILE, or with the one that you played last
    #[arg(long, value_name = "FILE")]
    resume: Option<Option<PathBuf>>,
    /// Makes the engine's choices repeatable, together with --depth or --nodes
    #[arg(long, value_parser = clap::value_parser!(u32).range(..=i64::from(i32::MAX)))]
    seed: Option<u32>,
    #[command(flatten)]
    effort: Effort,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let (record, autosave) = match &args.resume {
        Some(file) => saving::load(file.clone(), args.rules.0)?,
        None => (Record::new(new_game(args)?), Autosave::default()),
    };
    let chance = || RandomState::new().hash_one(0) as u32 >> 1;
    let seed = args.seed.unwrap_or_else(chance);
    let seats = choose_seats(args, &record, seed);

    let has_new_seats = args.side.is_some() || args.two_players || args.level.is_some();
    let as_opened = (was_saved_by_play(&record) && !has_new_seats).then(|| record.clone());

    let opponent =
        (args.effort.engine()?).with(|it| (it.skill, it.seed) = (seats.level, seed.into()));
    let mut conversation = Conversation {
        session: Session::new(record, seats.players(), seats.level, &today()),
        opponent,
        adviser: Analyst::new(args.effort.engine()?),
        limits: args.effort.limits_or(Limits::default().time(DEFAULT_TIME)),
        input: Input::open()?,
        autosave,
        as_opened,
    };
    saving::say_farewell_on_signal()?;
    conversation.run()?;
    Ok(ExitCode::SUCCESS)
}

fn new_game(args: &Args) -> anyhow::Result<Game> {
    let rules = args.rules.or_standard();
    Ok(match &args.position {
        Some(text) => Game::from_position(read_position(text, &rules)?, rules)?,
        None => Game::new(rules),
    })
}

/// The flags, or else what the saved game says, or else the defaults.
fn choose_seats(args: &Args, record: &Record, seed: u32) -> Seats {
    let saved = Seats::of(record);
    let engine = match args.side.or(args.two_players.then_some(Side::Both)) {
        Some(Side::White) => Some(Color::Black),
        Some(Side::Black) => Some(Color::White),
        Some(Side::Random) => Some(Color::BOTH[seed as usize % 2]),
        Some(Side::Both) => None,
        None if args.resume.is_some() => saved.engine,
        None => Some(Color::Black),
    };
    let level = args.level.unwrap_or(saved.level);
    Seats { engine, level }
}
