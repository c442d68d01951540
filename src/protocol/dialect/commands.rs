//! Commands to and from text.

use mylly_rules::notation::{read_move_list, read_position};
use mylly_rules::util::text::quoted;
use mylly_rules::{Move, Rules, perft};
use nom::Parser;
use nom::combinator::{opt, rest};
use nom::sequence::preceded;

use super::words::{Parsed, choice, count, expected, fault, integer, keyword, text_until, word};
use super::{limits, ugi};
use crate::Dialect;
use crate::protocol::message::Intent;
use crate::protocol::{Command, Refusal};

/// The commands that are one word in every dialect.
const PLAIN: [(&str, Command); 13] = [
    ("isready", Command::IsReady),
    ("stop", Command::Stop),
    ("ponderhit", Command::PonderHit),
    ("quit", Command::Quit),
    ("fen", Command::Fen),
    ("status", Command::Status),
    ("state", Command::State),
    ("d", Command::Diagram),
    ("eval", Command::Eval),
    ("probe", Command::Probe),
    ("bench", Command::Bench),
    ("help", Command::Help),
    ("ucinewgame", Command::NewGame),
];

#[doc(hidden)]
impl Dialect {
    /// What a refused `line` was meant to be, going by its first words.
    pub fn intent_of(self, line: &str) -> Intent {
        if keyword("position").parse(line).is_ok() {
            Intent::Position
        } else if let Ok((rest, _)) = keyword("go").parse(line)
            && keyword("perft").parse(rest).is_err()
        {
            Intent::Go(Box::new(limits::read(self.syntax(), rest).0))
        } else {
            Intent::Other
        }
    }

    /// Reads a client's line. Some dialects' positions leave out what `rules` imply.
    pub fn parse_command(self, line: &str, rules: &Rules) -> Result<Command, Refusal> {
        let cause = match self.command(line, rules) {
            // A caller waits on these, so nothing after them may keep them from being heard.
            Ok((_, urgent @ (Command::IsReady | Command::Stop | Command::Quit))) => {
                return Ok(urgent);
            }
            Ok((rest, command)) => match word(rest) {
                Ok((_, extra)) => format!("unexpected {} at the end of the command", quoted(extra)),
                Err(_) => return Ok(command),
            },
            Err(nom::Err::Failure(cause)) => cause.0,
            Err(_) => "the line is empty".to_owned(),
        };
        let intent = self.intent_of(line);
        Err(Refusal { cause, intent })
    }

    fn command<'a>(self, line: &'a str, rules: &Rules) -> Parsed<'a, Command> {
        let (input, first) = word(line)?;
        let name = first.to_ascii_lowercase();
        if let Some((_, command)) = PLAIN.into_iter().find(|(plain, _)| *plain == name) {
            return Ok((input, command));
        }
        if let Some(greeter) = Self::ALL.into_iter().find(|other| other.greeting() == name) {
            return Ok((input, Command::Greet(greeter)));
        }
        match name.as_str() {
            "setoption" => set_option(input),
            "position" => self.position(input, rules),
            "moves" if input.trim().is_empty() => Ok(("", Command::ListMoves)),
            "moves" => Ok(("", Command::Play(self.moves(input)?.1))),
            "undo" if input.trim().is_empty() => Ok(("", Command::Undo(1))),
            "undo" => match integer("undo", input)? {
                (rest, turns @ 0..) => Ok((rest, Command::Undo(turns as u64))),
                _ => Err(fault("undo needs a number of turns from 0 up")),
            },
            "perft" => perft(input),
            "go" => match keyword("perft").parse(input) {
                Ok((input, _)) => perft(input),
                Err(_) => match limits::read(self.syntax(), input) {
                    (limits, None) => Ok(("", Command::Go(limits))),
                    (_, Some(fault)) => Err(fault),
                },
            },
            "debug" => choice("debug", &[("on", true), ("off", false)], input)
                .map(|(rest, on)| (rest, Command::Debug(on))),
            "query" if self == Self::Ugi => choice("query", &ugi::QUERIES, input)
                .map(|(rest, query)| (rest, Command::Query(query))),
            other if other == self.syntax().new_game => Ok((input, Command::NewGame)),
            _ => Err(fault(format!(
                "unknown command {}; try help",
                quoted(first)
            ))),
        }
    }

    fn position<'a>(self, input: &'a str, rules: &Rules) -> Parsed<'a, Command> {
        let syntax = self.syntax();
        let input = if self == Self::Ugi {
            ugi::skip_doubled_setup(input)
        } else {
            input
        };
        let until_moves = |input| text_until(input, |found| found.eq_ignore_ascii_case("moves"));
        let (input, start) = if let Ok((input, _)) = keyword("startpos").parse(input) {
            (input, None)
        } else if let Ok((input, _)) = keyword(syntax.setup).or(keyword("fen")).parse(input) {
            let (input, text) = until_moves(input)?;
            (input, Some(read_position(text, rules).map_err(fault)?))
        } else {
            return Err(expected(
                "position",
                &format!("startpos or {}", syntax.setup),
                input,
            ));
        };
        let (input, moves) =
            opt(preceded(keyword("moves"), |input| self.moves(input))).parse(input)?;
        let moves = moves.unwrap_or_default();
        Ok((input, Command::Position { start, moves }))
    }

    fn moves(self, input: &str) -> Parsed<'_, Vec<Move>> {
        // Cute Games appends `moves ...` to an opening that may have a list of its own.
        let is_filler = |found: &&str| self == Self::Ugi && *found == "moves";
        let words = input.split_whitespace().filter(|found| !is_filler(found));
        Ok(("", read_move_list(words).map_err(fault)?))
    }

    /// The line for an engine of this dialect, or why the dialect cannot say it.
    pub fn print_command(self, command: &Command, rules: &Rules) -> Result<String, String> {
        let syntax = self.syntax();
        Ok(match command {
            Command::Greet(_) => syntax.greeting.to_owned(),
            Command::NewGame => syntax.new_game.to_owned(),
            Command::SetOption { name, value } => print_option(name, value)?,
            Command::Position { start, moves } => {
                let mut line = match start {
                    Some(start) => {
                        format!(
                            "position {} {}",
                            syntax.setup,
                            (syntax.write_position)(start, rules)?
                        )
                    }
                    None => "position startpos".to_owned(),
                };
                if !moves.is_empty() {
                    line += " moves";
                    self.append_moves(&mut line, moves);
                }
                line
            }
            Command::ListMoves => "moves".to_owned(),
            Command::Play(moves) => {
                let mut line = "moves".to_owned();
                self.append_moves(&mut line, moves);
                line
            }
            Command::Go(go) => [vec!["go".to_owned()], limits::write(syntax, go)]
                .concat()
                .join(" "),
            Command::Undo(turns) => format!("undo {turns}"),
            Command::Perft(depth) => format!("perft {depth}"),
            Command::Debug(on) => format!("debug {}", if *on { "on" } else { "off" }),
            Command::Query(query) => format!("query {}", ugi::QUERIES[*query as usize].0),
            plain => {
                let named = PLAIN.into_iter().find(|(_, command)| command == plain);
                named.ok_or("the command has no name")?.0.to_owned()
            }
        })
    }

    /// Appends each move after a space.
    pub(super) fn append_moves(self, line: &mut String, moves: &[Move]) {
        let mut append = |turn: Move| {
            line.push(' ');
            line.extend(turn.text());
        };
        for &turn in moves {
            if self.splits_turns() {
                turn.parts().for_each(&mut append);
            } else {
                append(turn);
            }
        }
    }
}

fn set_option(input: &str) -> Parsed<'_, Command> {
    let (input, ()) = choice("setoption", &[("name", ())], input)?;
    let (input, name) = text_until(input, |found| found.eq_ignore_ascii_case("value"))?;
    if name.is_empty() {
        return Err(fault("setoption needs the name of an option"));
    }
    // The value is the rest of the line as it stands, since it may be a path.
    let (input, value) = opt(preceded(keyword("value"), rest)).parse(input)?;
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let value = value.unwrap_or_default().trim().to_owned();
    Ok((input, Command::SetOption { name, value }))
}

fn print_option(name: &str, value: &str) -> Result<String, String> {
    // Either would let the text become part of a command.
    let has_keyword = name
        .split_whitespace()
        .any(|found| found.eq_ignore_ascii_case("value"));
    if has_keyword || [name, value].concat().contains(char::is_control) {
        let (name, value) = (quoted(name), quoted(value));
        return Err(format!(
            "the option {name} with the value {value} cannot be sent as one command"
        ));
    }
    Ok(match value {
        "" => format!("setoption name {name}"),
        _ => format!("setoption name {name} value {value}"),
    })
}

fn perft(input: &str) -> Parsed<'_, Command> {
    match count("perft", input)? {
        (rest, depth) if depth <= perft::MAX_DEPTH.into() => {
            Ok((rest, Command::Perft(depth as u32)))
        }
        _ => Err(expected(
            "perft",
            &format!("a depth up to {}", perft::MAX_DEPTH),
            input,
        )),
    }
}
