//! Properties of the readers and writers together.

use mylly_games::records::{
    AnnotatedMove, GameResult, Record, RecordEvent, RecordFormat, RecordReader,
};
use mylly_rules::testing::{random_rules, seeded};
use mylly_rules::util::random::Random;
use mylly_rules::{Color, Game, Rules};
use proptest::prelude::*;

const FORMATS: [RecordFormat; 3] = [RecordFormat::Pgn, RecordFormat::List, RecordFormat::Json];

const SAMPLES: [&str; 8] = [
    include_str!("../../../../fixtures/records/list.txt"),
    include_str!("../../../../fixtures/records/sanmill.pgn"),
    include_str!("../../../../fixtures/records/playok.txt"),
    include_str!("../../../../fixtures/records/goldtoken.txt"),
    include_str!("../../../../fixtures/records/old-sanmill.txt"),
    include_str!("../../../../fixtures/records/games.jsonl"),
    include_str!("../../../../fixtures/records/version-1.jsonl"),
    include_str!("../../../../fixtures/records/regional.pgn"),
];

/// Pieces that mean something to some reader.
#[rustfmt::skip]
const AWKWARD: [&str; 34] = [
    "\"", "\\", "\"]", "[", "]", "{", "(", ")", ";", "%", "*", "1.", "1...", "1-0", "d6", "xb4", "12",
    "4294967295.", "99999999999", "$1", "?!", "Mäkelä", "😀", "“", "</script>", "[Event \"x\"]",
    "\"moves\":", "{\"", "Quick Jump", "White resigns", "(2,1)", "->", "Place to",
    "WW./.../.../.....W/.../.../BBB w 0 0",
];

fn awkward_text(random: &mut Random) -> String {
    let pieces = (0..1 + random.below(4)).filter_map(|_| random.pick(&AWKWARD));
    pieces.collect::<Vec<_>>().join(" ")
}

/// Plays up to `length` random turns, of which the last may lack its capture.
fn random_line(
    game: &mut Game,
    length: usize,
    depth: u32,
    random: &mut Random,
) -> Vec<AnnotatedMove> {
    let mut turns = Vec::new();
    while let Some(mut played) = random.pick(&game.legal_moves())
        && turns.len() < length
    {
        if turns.len() + 1 == length && random.below(2) == 0 {
            played = played.parts().next().unwrap();
        }
        let mut turn = AnnotatedMove::plain(played);
        while random.below(10) == 0 {
            turn.glyphs.push(random.below(12) as u8);
        }
        if random.below(10) == 0 {
            turn.comment = awkward_text(random);
        }
        while depth < 3 && random.below(15) == 0 {
            let line = random_line(&mut game.clone(), 1 + random.below(5), depth + 1, random);
            turn.variations.push(line);
        }
        game.play_part(played).unwrap();
        turns.push(turn);
    }
    turns
}

fn random_record(random: &mut Random) -> Record {
    let rules = match random.below(2) {
        0 => random.pick(&Rules::PRESETS).unwrap().1,
        _ => random_rules(random.next_u64()),
    };
    let mut opening = Game::new(rules);
    random_line(&mut opening, random.below(2) * random.below(60), 3, random);
    let mut record = Record::new(Game::from_position(*opening.position(), rules).unwrap());
    let length = random.pick(&[0, 1, 2, 9, 30, 30, 200]).unwrap();
    record.turns = random_line(&mut record.game, length, 0, random);
    let early = [
        GameResult::Unfinished,
        GameResult::Draw,
        GameResult::Win(Color::Black),
    ];
    record.result = match record.game.outcome() {
        None => random.pick(&early).unwrap(),
        outcome => outcome.into(),
    };
    for name in ["White", "Black", "Event", "Annotator"] {
        if random.below(2) == 0 {
            record.tags.insert(name.to_owned(), awkward_text(random));
        }
    }
    if random.below(3) == 0 {
        record.comment = awkward_text(random);
    }
    record
}

fn events(bytes: &[u8]) -> Vec<RecordEvent> {
    let reader = RecordReader::new(bytes, None);
    // A zero byte is an error of input, which ends the text.
    reader.into_iter().flatten().flatten().collect()
}

fn written(format: RecordFormat, records: &[Record]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for record in records {
        format.write(record, &mut bytes).unwrap();
    }
    bytes
}

fn games(events: Vec<RecordEvent>) -> Vec<Record> {
    let game = |event| match event {
        RecordEvent::Game(_, record) => Some(*record),
        _ => None,
    };
    events.into_iter().filter_map(game).collect()
}

fn assert_same_game(read: &Record, record: &Record) {
    let facts = |record: &Record| {
        let moves: Vec<_> = record.turns.iter().map(|turn| turn.played).collect();
        let game = &record.game;
        (
            (*game.rules(), record.rules),
            *game.start(),
            moves,
            *game.position(),
            record.result,
        )
    };
    assert_eq!(facts(read), facts(record));
}

fn mangle(bytes: &mut Vec<u8>, random: &mut Random) {
    let start = random.below(bytes.len() + 1);
    let end = (start + random.below(12)).min(bytes.len());
    let new = match random.below(6) {
        0 => Vec::new(),
        1 => vec![random.below(256) as u8],
        2 => bytes[start..end].repeat(1 + random.below(40)),
        3 => b"\n".repeat(1 + random.below(2)),
        4 => random.pick(&SAMPLES).unwrap().as_bytes().to_vec(),
        _ => awkward_text(random).into_bytes(),
    };
    bytes.splice(start..end, new);
    if random.below(20) == 0 {
        bytes.truncate(start);
    }
}

proptest! {
    #![proptest_config(seeded!(300))]

    #[test]
    fn games_survive_each_format(seed: u64) {
        let random = &mut Random::new(seed);
        let records: Vec<_> = (0..3).map(|_| random_record(random)).collect();
        for format in FORMATS {
            let bytes = written(format, &records);
            let events = events(&bytes);
            let text = format!("{}{events:#?}", String::from_utf8_lossy(&bytes));
            for event in &events {
                if let RecordEvent::Note(note) | RecordEvent::Fault(note) = event {
                    prop_assert!(note.text.contains("stops between"), "{note:?} in {text}");
                }
            }
            let read = games(events);
            prop_assert_eq!(read.len(), records.len(), "{}", text);
            for (read, record) in read.iter().zip(&records) {
                assert_same_game(read, record);
                let is_whole = (&read.tags, &read.comment, &read.turns)
                    == (&record.tags, &record.comment, &record.turns);
                prop_assert_eq!(is_whole, !format.loses_part_of(record), "{}", text);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded!(3000))]

    #[test]
    fn whatever_is_read_from_a_mangled_record_can_be_written_and_read_again(seed: u64) {
        let random = &mut Random::new(seed);
        let mut bytes = random.pick(&SAMPLES).unwrap().as_bytes().to_vec();
        for _ in 0..=random.below(6) {
            mangle(&mut bytes, random);
        }
        let records = games(events(&bytes));
        let again = games(events(&written(random.pick(&FORMATS).unwrap(), &records)));
        prop_assert_eq!(again.len(), records.len(), "{}", String::from_utf8_lossy(&bytes));
        for (read, record) in again.iter().zip(&records) {
            assert_same_game(read, record);
        }
    }

    #[test]
    fn a_soup_of_tokens_gives_one_line_messages_about_real_lines(seed: u64) {
        let random = &mut Random::new(seed);
        let mut text = String::new();
        for _ in 0..random.below(40) {
            text += random.pick(&AWKWARD).unwrap();
            text += random.pick(&["", " ", " ", "\n", "\n\n", "}", "\x1b"]).unwrap();
        }
        for event in events(text.as_bytes()) {
            if let RecordEvent::Note(remark) | RecordEvent::Fault(remark) = event {
                prop_assert!(!remark.text.contains(char::is_control), "{remark:?}");
                prop_assert!((1..=text.lines().count() as u64).contains(&remark.line), "{remark:?}");
            }
        }
    }
}
