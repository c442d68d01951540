//! Replies to and from text.

use mylly_rules::util::options::{OptionInfo, OptionKind};
use mylly_rules::{Color, Move, Score, Value, parse_move_words};
use nom::Parser;
use nom::multi::many0;

use super::words::{Parsed, keyword, text_until, word};
use super::{gbgp, native};
use crate::protocol::Reply;
use crate::{Dialect, Info};

/// What engines say in place of a move.
const NO_MOVE: [&str; 4] = ["none", "(none)", "0000", "draw"];
/// Sanmill scores a man as 5, where we score it as 100.
const SANMILL_SCALE: i32 = 20;

impl Dialect {
    /// The line for a client, or `None` if it is better off without. `mover` is the side to move.
    #[doc(hidden)]
    pub fn print_reply(self, reply: &Reply, mover: Color) -> Option<String> {
        let syntax = self.syntax();
        Some(match reply {
            Reply::Name(name) => format!("id name {name}"),
            Reply::Author(author) => format!("id author {author}"),
            Reply::Option(option) => print_option(option),
            Reply::Greeted => syntax.greeted.to_owned(),
            Reply::Ready => "readyok".to_owned(),
            Reply::Info(info) => self.print_info(info, mover),
            Reply::BestMove { best: None, .. } => "bestmove none".to_owned(),
            Reply::BestMove {
                best: Some(best),
                ponder,
            } => match ponder {
                Some(ponder) if syntax.names_ponder_move => {
                    format!("bestmove {best} ponder {ponder}")
                }
                _ => format!("bestmove {best}"),
            },
            Reply::Remark(_) if syntax.reads_slowly => return None,
            Reply::Remark(text) => format!("info string {}", (syntax.escape)(text)),
            Reply::Error(cause) => format!("info string error: {}", (syntax.escape)(cause)),
            Reply::Moves(moves) => {
                let mut line = "moves".to_owned();
                self.append_moves(&mut line, moves);
                line
            }
            Reply::Fen(position) => format!("fen {}", (syntax.show_position)(position)),
            Reply::Status(None) => "status ongoing".to_owned(),
            Reply::Status(Some(outcome)) => format!("status {outcome}"),
            Reply::State(json) => format!("state {json}"),
            Reply::Ranked(rank, turn, score) => {
                format!(
                    "info topn rank {rank} move {turn} score {}",
                    gbgp::for_white(*score, mover)
                )
            }
            Reply::Eval(score) => format!("eval {score}"),
            Reply::MoveValue(turn, value) => format!("move {turn} {value}"),
            Reply::Value(Some(value)) => format!("value {value}"),
            Reply::Value(None) => "value unknown".to_owned(),
            Reply::PerftMove(turn, leaves) => format!("{turn}: {leaves}"),
            Reply::PerftTotal(leaves) => format!("nodes {leaves}"),
            Reply::Response(answer) => format!("response {answer}"),
            Reply::Text(text) => (syntax.escape)(text),
        })
    }

    fn print_info(self, info: &Info, mover: Color) -> String {
        let syntax = self.syntax();
        let number = |name: &str, value: Option<u64>| value.map(|value| format!(" {name} {value}"));
        let (depth, nodes) = (number("depth", info.depth), number("nodes", info.nodes));
        let time = number("time", info.milliseconds);
        let score = info
            .score
            .map(|score| format!(" score {}", (syntax.write_score)(score, mover)));
        let fields = if syntax.reads_slowly {
            vec![depth, time, nodes, score]
        } else {
            vec![
                depth,
                number("seldepth", info.seldepth),
                number("multipv", info.multipv),
                score,
                info.wdl
                    .map(|[win, draw, loss]| format!(" wdl {win} {draw} {loss}")),
                nodes,
                number("nps", info.nps),
                number("hashfull", info.hashfull),
                number("tbhits", info.tbhits),
                time,
            ]
        };
        let mut line = "info".to_owned();
        line.extend(fields.into_iter().flatten());
        if !info.pv.is_empty() {
            line += " pv";
            self.append_moves(&mut line, &info.pv);
        }
        line
    }

    /// Reads an engine's line, which may hold two replies. `mover` is the side that it searches
    /// for. What is not understood becomes [`Reply::Text`], a `bestmove` with no readable move too.
    pub(crate) fn parse_reply(self, line: &str, mover: Color) -> Vec<Reply> {
        let Ok((rest, first)) = word(line) else {
            return Vec::new();
        };
        let text = |rest: &str| rest.trim().to_owned();
        let after = |name| keyword(name).parse(rest).ok().map(|(rest, _)| rest);
        let reply = match first {
            "readyok" => Some(Reply::Ready),
            "id" => (after("name").map(text).map(Reply::Name))
                .or(after("author").map(text).map(Reply::Author)),
            "option" => after("name")
                .and_then(|rest| read_option(rest).ok()?.1)
                .map(Reply::Option),
            "response" => Some(Reply::Response(text(rest))),
            "bestmove" => read_best_move(rest),
            "state" => Some(Reply::State(text(rest))),
            "value" => Some(Reply::Value(read_value(rest))),
            "move" => word(rest).ok().and_then(|(rest, turn)| {
                Some(Reply::MoveValue(turn.parse().ok()?, read_value(rest)?))
            }),
            "moves" => rest
                .split_whitespace()
                .map(|turn| turn.parse().ok())
                .collect::<Option<_>>()
                .map(Reply::Moves),
            "info" => match after("string").map(str::trim) {
                Some(remark) => Some(match remark.strip_prefix("error: ") {
                    Some(cause) => Reply::Error(text(cause)),
                    None => Reply::Remark(text(remark)),
                }),
                None => return self.read_info_line(rest, mover),
            },
            other => (other == self.syntax().greeted).then_some(Reply::Greeted),
        };
        vec![reply.unwrap_or_else(|| Reply::Text(text(line)))]
    }

    fn read_info_line(self, input: &str, mover: Color) -> Vec<Reply> {
        // Sanmill ends its `info` with the move, and then gives the score from White's side.
        let joined = input.find(" bestmove ").filter(|_| self == Self::Sanmill);
        let (fields, answer) = input.split_at(joined.unwrap_or(input.len()));
        let mut info = read_info(fields, mover);
        if joined.is_some() {
            // Its `mate N` tells nothing. A win for either side can be `mate 0`, a quicker one has
            // the wrong sign, and a large lead or an only move is called a mate too.
            info.score = match info.score {
                Some(Score::Estimate(value)) => {
                    let score = Score::Estimate(value.saturating_mul(SANMILL_SCALE));
                    Some(gbgp::for_white(score, mover))
                }
                _ => None,
            };
        }
        let mut replies = vec![Reply::Info(info)];
        replies.extend(self.parse_reply(answer, mover));
        replies
    }
}

fn print_option(OptionInfo { name, kind }: &OptionInfo) -> String {
    let kind = match kind {
        OptionKind::Check { default } => format!("check default {default}"),
        OptionKind::Spin { default, min, max } => {
            format!("spin default {default} min {min} max {max}")
        }
        OptionKind::Combo { default, choices } => {
            format!("combo default {default} var {}", choices.join(" var "))
        }
        OptionKind::Text { default } => format!("string default {default}"),
        OptionKind::Button => "button".to_owned(),
    };
    format!("option name {name} type {kind}")
}

fn read_option(input: &str) -> Parsed<'_, Option<OptionInfo>> {
    let is_label = |found: &str| ["type", "default", "min", "max", "var"].contains(&found);
    let (input, name) = text_until(input, |found| found == "type")?;
    let (input, fields) = many0((word, |input| text_until(input, is_label))).parse(input)?;
    let all = |label| {
        fields
            .iter()
            .filter(move |field| field.0 == label)
            .map(|field| field.1.to_owned())
    };
    let first = |label| all(label).next().unwrap_or_default();
    let number = |label, otherwise| first(label).parse().unwrap_or(otherwise);
    let default = first("default");
    let kind = match first("type").as_str() {
        "check" => OptionKind::Check {
            default: default == "true",
        },
        "spin" => OptionKind::Spin {
            default: number("default", 0),
            min: number("min", i64::MIN),
            max: number("max", i64::MAX),
        },
        "combo" => OptionKind::Combo {
            default,
            choices: all("var").collect(),
        },
        "string" => OptionKind::Text { default },
        "button" => OptionKind::Button,
        _ => return Ok((input, None)),
    };
    let name = name.to_owned();
    Ok((input, Some(OptionInfo { name, kind })))
}

/// Reads `win 23`, `draw` or the like.
fn read_value(input: &str) -> Option<Value> {
    let mut words = input.split_whitespace();
    let (kind, plies) = (words.next()?, words.next().and_then(|it| it.parse().ok()));
    let values = [
        ("win", Value::Win(plies)),
        ("draw", Value::Draw),
        ("loss", Value::Loss(plies)),
    ];
    values
        .into_iter()
        .find_map(|(name, value)| (name == kind).then_some(value))
}

fn read_best_move(input: &str) -> Option<Reply> {
    let (rest, best) = text_until(input, |found| found == "ponder").ok()?;
    let mut words = best.split_whitespace();
    let first = words.next()?;
    let captures = words.take_while(|found| found.starts_with(['x', 'X']));
    let best = if NO_MOVE.contains(&first) {
        None
    } else {
        let mut parts = parse_move_words([first].into_iter().chain(captures))
            .ok()?
            .into_iter();
        let step = parts.next()?;
        Some(parts.try_fold(step, Move::joined)?)
    };
    let ponder = rest
        .split_whitespace()
        .nth(1)
        .and_then(|found| found.parse().ok());
    Some(Reply::BestMove { best, ponder })
}

/// Takes what it can, since engines add fields of their own.
fn read_info(input: &str, mover: Color) -> Info {
    let (mut info, mut words) = (Info::default(), input.split_whitespace().peekable());
    while let Some(name) = words.next() {
        let field = match name {
            "depth" => &mut info.depth,
            "seldepth" => &mut info.seldepth,
            "multipv" => &mut info.multipv,
            "nodes" => &mut info.nodes,
            "nps" => &mut info.nps,
            "hashfull" => &mut info.hashfull,
            "tbhits" => &mut info.tbhits,
            "time" => &mut info.milliseconds,
            "score" => {
                let (kind, value) = (
                    words.next().unwrap_or_default(),
                    words.next().unwrap_or_default(),
                );
                info.score =
                    native::read_score(kind, value).or(gbgp::read_score(kind, value, mover));
                continue;
            }
            "wdl" => {
                let shares =
                    [(); 3].map(|()| words.next_if(|it| it.parse::<u32>().is_ok())?.parse().ok());
                if let [Some(win), Some(draw), Some(loss)] = shares {
                    info.wdl = Some([win, draw, loss]);
                }
                continue;
            }
            "pv" => {
                let moves =
                    std::iter::from_fn(|| words.next_if(|found| found.parse::<Move>().is_ok()));
                info.pv = parse_move_words(moves).unwrap_or_default();
                continue;
            }
            "lowerbound" | "upperbound" | "currmove" | "currmovenumber" | "currline"
            | "refutation" => {
                info.is_partial = true;
                continue;
            }
            "string" => break,
            _ => continue,
        };
        *field = words.next().and_then(|value| value.parse().ok());
    }
    info
}
