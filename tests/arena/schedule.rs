//! Who plays whom, with which keys, from which opening, and how often.

use serde_json::Value;

use crate::common::Scratch;
use crate::setup::fake;

fn column(games: &[Value], key: &str) -> Vec<String> {
    let cell = |game: &Value| game[key].as_str().unwrap().to_owned();
    games.iter().map(cell).collect()
}

#[test]
fn each_gives_its_keys_to_engines_that_lack_them() {
    let scratch = Scratch::new();
    let first = fake("log=a", "name=A");
    let second = fake("log=b", "name=B movetime=7 option.hash=2");
    let each = "--each tc=100 depth=3 option.Hash=8 --each option.Threads=1 margin=60000";
    let command = format!("match {first} {each} {second} --games 1 --depth 9 --nodes 5 --out m");
    let report = scratch.run(&format!("{command} --json")).expect(0).json();
    assert_eq!(
        [0, 1].map(|engine| &report["engines"][engine]["limits"]),
        ["tc=100+0 depth=3 nodes=5", "movetime=7 depth=3 nodes=5"]
    );
    let options = |log| {
        let log = scratch.read(log);
        let set = log
            .lines()
            .filter_map(|it| it.strip_prefix("setoption name "));
        Vec::from_iter(set).join(", ")
    };
    assert_eq!(options("a"), "Hash value 8, Threads value 1");
    assert_eq!(options("b"), "Threads value 1, hash value 2");
    for (words, cause) in [
        ("name=A", "--each: engines cannot share a name"),
        ("colour=red", "--each: bad 'colour'"),
        ("depth=1", "needs cmd"),
    ] {
        let command =
            format!("match --engine nodes=1 --engine nodes=2 --each {words} --games 2 --out n");
        scratch.run(&command).refused(2, cause);
    }
}

#[test]
fn in_a_gauntlet_only_the_first_engine_meets_the_others() {
    let scratch = Scratch::new();
    let engines = ["A", "B", "C"].map(|name| fake("", &format!("name={name}")));
    let command = format!("match {} --games 8 --depth 1 --out m", engines.join(" "));
    let ran = scratch.run(&format!("{command} --gauntlet")).expect(0);
    assert!(!ran.stderr.contains("no multiple"));
    let games = scratch.games("m");
    assert_eq!(column(&games, "white").concat(), "ABACABAC");
    assert_eq!(column(&games, "black").concat(), "BACABACA");
    let openings = column(&games, "opening");
    assert!(openings[0] == openings[3] && openings[3] != openings[4]);
    let report = scratch.run("report m").expect(0).says("A against C");
    assert!(!report.stdout.contains("B against C"));
    scratch
        .run(&command)
        .refused(1, "gauntlet is true, not false");
}

#[test]
fn a_shuffled_book_plays_every_opening_once_in_its_seed_s_order() {
    let (scratch, book) = (Scratch::new(), ["a1", "a4", "a7", "b2", "b4", "b6"]);
    scratch.write("book", book.join("\n"));
    let engines = [fake("", ""), fake("", "")].join(" ");
    let play = |flags: &str| {
        let limits = "--games 12 --depth 1 --maxmoves 1";
        scratch.run(&format!("match {engines} {limits} --openings book {flags}"))
    };
    let order = |folders: &[&str]| {
        let mut openings = column(&scratch.timeless_games(folders), "opening");
        openings.dedup();
        openings
    };
    play("--seed 1 --out plain").expect(0);
    play("--order random --seed 1 --out one").expect(0);
    play("--order random --srand 2 --shard 1/2 --out two").expect(0);
    play("--order random --srand 2 --shard 2/2 --out rest").expect(0);
    assert_eq!(order(&["plain"]), book);
    // Resumed matches rely on these orders.
    assert_eq!(order(&["one"]).join(" "), "b2 a1 a7 b6 a4 b4");
    assert_eq!(order(&["two", "rest"]).join(" "), "a1 b2 a7 b6 b4 a4");
    play("--order random --seed 2 --out one").refused(1, "shuffle is 1, not 2");
}

#[test]
fn more_games_extend_a_finished_match_to_what_a_longer_one_is() {
    let (scratch, engines) = (Scratch::new(), [fake("", ""), fake("", "")].join(" "));
    let play = |flags: &str| scratch.run(&format!("match {engines} --nodes 200 {flags}"));
    play("--games 8 --out long").expect(0);
    play("--games 3 --out m").expect(0);
    let before = scratch.read("m/games.jsonl");
    play("--games 8 --depth 2 --out m").refused(1, "depth is null, not 2");
    scratch.run("report m").expect(0).says("3 of 3 games");
    play("--games 8 --out m")
        .expect(0)
        .says("Resuming after 3 of 8");
    assert!(scratch.read("m/games.jsonl").starts_with(&before));
    assert_eq!(
        scratch.timeless_games(&["m"]),
        scratch.timeless_games(&["long"])
    );
    scratch.run("report m").expect(0).says("8 of 8 games");
    play("--games 3 --out m").refused(1, "games is 8, not 3");

    play("--games 4 --shard 1/2 --out 1").expect(0);
    play("--games 8 --shard 2/2 --out 2").expect(0);
    scratch
        .run("report 1 2")
        .expect(5)
        .says("Missing games: 5-6\n");
}
