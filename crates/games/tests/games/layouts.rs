//! Random games in each layout, with remarks, comments, gaps and wrong numbers put in.

use mylly_games::records::{RecordEvent, RecordReader};
use mylly_rules::testing::{random_game, seeded};
use mylly_rules::util::random::Random;
use mylly_rules::{Move, Point, Rules};
use proptest::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spelling {
    Lettered,
    PlayOk,
    GoldToken,
    OldSanmill,
}

#[derive(Clone, Copy, Debug)]
struct Layout {
    spelling: Spelling,
    /// The first number, and what follows each.
    numbers: Option<(usize, &'static str)>,
    turns_in_row: usize,
    between_turns: &'static str,
    between_rows: &'static str,
}

impl Layout {
    fn random(random: &mut Random) -> Self {
        use Spelling::{GoldToken, Lettered, OldSanmill, PlayOk};
        let spellings = [Lettered, Lettered, PlayOk, GoldToken, OldSanmill];
        let spelling = random.pick(&spellings).unwrap();
        let marks: &[_] = match spelling {
            PlayOk => &[". ", "."],
            _ => &[". ", ".", ") ", "\t"],
        };
        let numbers = (
            random.pick(&[1, 1, 0]).unwrap(),
            random.pick(marks).unwrap(),
        );
        let partings: &[_] = match spelling {
            Lettered => &[" ", " ", ", ", "; "],
            _ => &[" ", "\t"],
        };
        Self {
            spelling,
            numbers: (spelling == PlayOk || random.below(4) > 0).then_some(numbers),
            turns_in_row: random.pick(&[2, 2, 1]).unwrap(),
            between_turns: random.pick(partings).unwrap(),
            between_rows: random.pick(&["\n", "\n", " ", "\r\n\r\n"]).unwrap(),
        }
    }

    fn spell(self, turn: Move) -> String {
        let point = |point: Point| match self.spelling {
            Spelling::PlayOk => (Point::all().position(|it| it == point).unwrap() + 1).to_string(),
            Spelling::OldSanmill => {
                let index = point.bit().trailing_zeros();
                format!("({},{})", index / 8 + 1, index % 8 + 1)
            }
            _ => point.to_string(),
        };
        let (place, slide, take) = match self.spelling {
            Spelling::GoldToken => ("Place to ", " -> ", ", take "),
            Spelling::OldSanmill => ("", "->", " -"),
            _ => ("", "-", "x"),
        };
        let start = turn
            .source()
            .map_or(place.to_owned(), |it| point(it) + slide);
        let captures: String = turn
            .captures()
            .map(|it| take.to_owned() + &point(it))
            .collect();
        start + &point(turn.target().unwrap()) + &captures
    }

    fn rows(self, turns: &[Move]) -> Vec<WrittenRow> {
        let row = |(index, turns): (usize, &[Move])| WrittenRow {
            number: self.numbers.map(|(first, _)| first + index),
            turns: turns.iter().map(|&turn| self.spell(turn)).collect(),
            tail: String::new(),
        };
        turns
            .chunks(self.turns_in_row)
            .enumerate()
            .map(row)
            .collect()
    }

    fn write(self, rows: &[WrittenRow]) -> String {
        let line = |row: &WrittenRow| {
            let number = row
                .number
                .zip(self.numbers)
                .map(|(n, (_, mark))| format!("{n}{mark}"));
            number.unwrap_or_default() + &row.turns.join(self.between_turns) + &row.tail
        };
        rows.iter()
            .map(line)
            .collect::<Vec<_>>()
            .join(self.between_rows)
    }
}

struct WrittenRow {
    number: Option<usize>,
    turns: Vec<String>,
    tail: String,
}

/// A game of at least six turns, a layout, and the game's rows in it.
fn sample(random: &mut Random, seed: u64) -> (Vec<Move>, Layout, Vec<WrittenRow>) {
    let mut turns = random_game(Rules::STANDARD, seed)
        .pop()
        .unwrap()
        .moves()
        .to_vec();
    turns.truncate(6 + random.below(40));
    let layout = Layout::random(random);
    let rows = layout.rows(&turns);
    (turns, layout, rows)
}

/// The games, and the notes and errors.
fn read(text: &str) -> (Vec<Vec<Move>>, Vec<String>) {
    let (mut games, mut messages) = (Vec::new(), Vec::new());
    for event in RecordReader::new(text.as_bytes(), None).unwrap() {
        match event.unwrap() {
            RecordEvent::Game(_, record) => {
                games.push(record.turns.iter().map(|it| it.played).collect())
            }
            RecordEvent::Note(message) | RecordEvent::Fault(message) => messages.push(message.text),
            other => panic!("{other:?} is new"),
        }
    }
    (games, messages)
}

proptest! {
    #![proptest_config(seeded!(500))]

    #[test]
    fn comments_and_remarks_leave_the_game_as_it_is(seed: u64) {
        let random = &mut Random::new(seed);
        let (turns, layout, mut rows) = sample(random, seed);
        let other = layout.spell(random.pick(&turns).unwrap());
        // After a lone first turn, a remark could stand for Black's.
        let at = random.below(rows.len() - 1).max(2 - layout.turns_in_row);
        let mut tails = vec![
            String::new(),
            format!(" {{Plans:\n\n1. {other}\n2. mill}}"),
            format!(" (better than {other} here)"),
            format!("\n{{\"Cross\": {other}}}"),
        ];
        if let Some(number) = rows[at].number {
            tails.push(format!("\n{number}. {other} was better\n"));
            tails.push(format!("\nI would have tried {other} here\n"));
            if layout.between_turns != "; " && layout.turns_in_row == 2 {
                tails.push(format!(" ; {other}\n"));
            }
        }
        rows[at].tail = tails.swap_remove(random.below(tails.len()));
        let text = layout.write(&rows);
        let (games, messages) = read(&text);
        prop_assert_eq!(games, [turns], "{}\n{:?}", text, messages);
    }

    #[test]
    fn a_spoilt_record_is_never_silently_another_game(seed: u64) {
        let random = &mut Random::new(seed);
        let (turns, layout, mut rows) = sample(random, seed);
        // Nothing can show a turn that is lost at the end, or a first row numbered 0 that is lost.
        let at = 1 + random.below(rows.len() - 2);
        let turn = random.below(layout.turns_in_row);
        let other = layout.spell(random.pick(&turns).unwrap());
        match random.below(if layout.numbers.is_some() { 8 } else { 3 }) {
            0 => rows[at].turns[turn] = random.pick(&["bb", "\u{441}3", "no idea"]).unwrap().into(),
            1 => rows[at].tail = format!("\n{other} holds\n"),
            2 => rows[at].tail = format!(" but not {other}"),
            3 => drop(rows[at].turns.remove(turn)),
            4 => drop(rows.remove(at)),
            5 => rows[at].turns.push(other),
            6 => rows[at].number = Some(random.below(rows.len() + 3)),
            _ => rows.swap(at, at + 1),
        }
        let text = layout.write(&rows);
        let (games, messages) = read(&text);
        // A note that a semicolon parts moves would excuse anything.
        let is_told = messages.iter().any(|it| !it.contains("';' as moves"));
        prop_assert!(games == [turns] || is_told, "{text}\n{games:?}");
    }
}
