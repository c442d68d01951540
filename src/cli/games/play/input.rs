//! Lines from the player: with editing and completion in a terminal, and plain from a pipe.

use std::io::{self, IsTerminal, StdinLock, Write};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use super::command::WORDS;
use mylly::protocol::LineReader;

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
