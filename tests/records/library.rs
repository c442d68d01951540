//! Records through the public API.

use mylly::{Game, Record, RecordEvent, RecordFormat, RecordReader, Rules};

fn read(text: &[u8], assumed: Option<Rules>) -> Record {
    match RecordReader::new(text, assumed).unwrap().last() {
        Some(Ok(RecordEvent::Game(1, record))) => *record,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_record_made_from_a_game_reads_back_with_its_texts() {
    let mut game = Game::new(Rules::default());
    for part in ["a7", "b6", "d7", "d6", "g7", "xb6", "b6"] {
        game.play_part(part.parse().unwrap()).unwrap();
    }
    let mut record = Record::new(game.clone());
    record.set_tag("white", "a\"]\n[Black \"b").unwrap();
    record.set_tag("Event", "?").unwrap();
    record.set_comment("one\n\n1. two");
    record.annotate(1, &[2, 14], "\x1b[0m d6");
    for name in ["", "two words", "fen", "Result"] {
        assert!(record.set_tag(name, "x").is_err(), "{name}");
    }
    for format in [RecordFormat::Pgn, RecordFormat::Json] {
        let mut text = Vec::new();
        format.write(&record, &mut text).unwrap();
        let read = read(&text, None);
        assert_eq!(read.game().positions(), game.positions());
        assert!(read.tags().eq([("White", "a\"] [Black \"b")]));
        assert_eq!(read.comment(), "one 1. two");
        assert_eq!(read.moves(), record.moves());
    }
}

#[test]
fn rules_that_are_no_preset_survive_each_format() {
    let mut rules = Rules::default();
    rules.set("Diagonals", "true").unwrap();
    let record = read(b"[Variant \"Ours\"] 1. d6 *", Some(rules));
    assert_eq!(*record.game().rules(), rules);
    for format in [RecordFormat::Pgn, RecordFormat::List, RecordFormat::Json] {
        let mut text = Vec::new();
        format.write(&record, &mut text).unwrap();
        assert_eq!(*read(&text, None).rules(), rules);
    }
}

/// It fails to compile if a type loses one of these traits.
const _: fn() = || {
    fn check<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    check::<(mylly::Analyst, mylly::Engine, mylly::Tablebase)>();
    check::<(mylly::Analysis, mylly::Control, mylly::Game, mylly::Report)>();
};
