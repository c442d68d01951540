//! Lines from the player, and the commands in them. A terminal gets editing and completion.

use std::io::{self, IsTerminal, StdinLock, Write};

use mylly::protocol::LineReader;
use mylly_rules::Move;
use mylly_rules::notation::moves::read_typed_move;
use mylly_rules::util::text::quoted;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

pub(super) const HELP: &str = "\
A point is a letter and a digit from the board's edge.

  d6           place a man on d6
  d6-d5        move the man on d6 to d5
  d6-d5xb4     move, close a mill and take b4; leave out xb4 to be asked

  hint         suggest a move
  moves        list the legal moves
  undo         take back your last move
  board        show the board again
  rules        explain the game
  save [FILE]  write a copy of the game
  resign       give up
  quit         leave; the game is kept, as it is after Ctrl-C

Tab completes moves and commands. On the board, [W] has just moved, * is the
point that it left, and x is a man that it took.";

/// The commands that completion offers.
const WORDS: [&str; 9] = [
    "board", "help", "hint", "moves", "quit", "resign", "rules", "save", "undo",
];

/// What a line at the prompt asks for.
pub(super) enum PlayCommand<'a> {
    Nothing,
    Play(Move),
    Board,
    Help,
    Hint,
    Moves,
    Quit,
    Resign,
    Rules,
    Save(Option<&'a str>),
    Undo,
}

impl<'a> PlayCommand<'a> {
    /// While men are to be taken, bare points name them.
    pub(super) fn read(line: &'a str, is_taking: bool) -> Result<Self, String> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_lowercase(), rest.trim());
        let command = match word.as_str() {
            "" => Self::Nothing,
            "board" => Self::Board,
            "help" | "?" => Self::Help,
            "hint" => Self::Hint,
            "moves" => Self::Moves,
            "quit" | "exit" | "q" => Self::Quit,
            "resign" => Self::Resign,
            "rules" => Self::Rules,
            "undo" => Self::Undo,
            "save" => {
                let name = rest.trim_matches(['"', '\'']);
                return Ok(Self::Save(Some(name).filter(|name| !name.is_empty())));
            }
            _ => return read_move(line, is_taking).map(Self::Play),
        };
        match rest {
            "" => Ok(command),
            _ => Err(format!("Type {word} alone, without {}.", quoted(rest))),
        }
    }
}

fn read_move(line: &str, is_taking: bool) -> Result<Move, String> {
    let victim = |word| {
        read_typed_move(word)
            .ok()
            .filter(|it| it.is_placement() && !it.is_capture())?
            .target()
    };
    let mut words = line.split([' ', ',']).filter(|word| !word.is_empty());
    let removals = words.try_fold(Move::STAY, |turn, word| turn.also_taking(victim(word)?));
    if let Some(removals) = removals.filter(|it| is_taking && it.is_capture()) {
        return Ok(removals);
    }
    read_typed_move(line).map_err(|error| match line.contains(char::is_numeric) {
        true => format!("{error}."),
        false => format!(
            "{} is not a move or a command. Type help to see both.",
            quoted(line)
        ),
    })
}

pub(super) enum Input {
    Terminal(Box<Editor<Completions, DefaultHistory>>),
    Pipe(LineReader<StdinLock<'static>>),
}

impl Input {
    pub(super) fn open() -> anyhow::Result<Self> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Ok(Self::Pipe(LineReader(io::stdin().lock())));
        }
        let config = Config::builder().completion_type(CompletionType::List);
        let config = config
            .completion_show_all_if_ambiguous(true)
            .auto_add_history(true);
        Ok(Self::Terminal(Box::new(Editor::with_config(
            config.build(),
        )?)))
    }

    /// The next line, trimmed, or `None` after Ctrl-C or the end of input. Tab offers `moves`.
    pub(super) fn read(
        &mut self,
        prompt: &str,
        moves: Vec<String>,
    ) -> anyhow::Result<Option<String>> {
        match self {
            Self::Terminal(editor) => {
                editor.set_helper(Some(Completions(moves)));
                match editor.readline(prompt) {
                    Ok(line) => Ok(Some(line.trim().to_owned())),
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                    Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                        Ok(Some(char::REPLACEMENT_CHARACTER.into()))
                    }
                    Err(error) => Err(error.into()),
                }
            }
            Self::Pipe(lines) => {
                write!(io::stdout(), "{prompt}")?;
                io::stdout().flush()?;
                let line = lines.next().map(|line| line.text);
                // With the answers in it, the output reads like a game in a terminal.
                let echo = line.as_deref().unwrap_or_default();
                writeln!(io::stdout(), "{}", echo.replace(char::is_control, " "))?;
                Ok(line)
            }
        }
    }
}

/// The moves that can be typed now.
pub(super) struct Completions(Vec<String>);

impl Completer for Completions {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..end].trim_start().to_lowercase();
        let words = self.0.iter().map(String::as_str).chain(WORDS);
        let matching = words.filter(|word| word.starts_with(&typed));
        Ok((0, matching.map(str::to_owned).collect()))
    }
}

impl rustyline::hint::Hinter for Completions {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Completions {}

impl rustyline::validate::Validator for Completions {}

impl Helper for Completions {}
