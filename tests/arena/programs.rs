//! A match runs the programs that it names, and the same ones throughout.

use std::fs;

use crate::common::{MYLLY, Ran, Scratch, TABLES, fixture};
use crate::setup::fake;

/// A script that runs `first`, and then a fake engine. A shell writes it, since a file that this
/// process has had open for writing may be busy in a child that another test is starting.
fn install(scratch: &Scratch, path: &str, first: &str, traits: &str) {
    let words = crate::fake::command(&format!("on {traits}"));
    let engine = shlex::try_join(words.iter().map(String::as_str)).unwrap();
    let source = format!("{path}.source");
    scratch.write(&source, format!("#!/bin/sh\n{first}\nexec {engine}\n"));
    let arguments = format!("-c 'cp {source} {path} && chmod +x {path}'");
    Ran::of(scratch.command("sh", &arguments).spawn().unwrap()).expect(0);
}

fn keep_first_game(scratch: &Scratch) -> String {
    let first = scratch.games("m")[0].to_string() + "\n";
    scratch.write("m/games.jsonl", &first);
    first
}

fn against(keys: &str, flags: &str) -> String {
    let old = fake("", "name=old");
    format!("match --engine name=new {keys} {old} --games 4 --depth 1 {flags}")
}

#[test]
fn a_changed_engine_is_refused_unless_that_is_allowed() {
    for (keys, changed, cause) in [
        ("cmd=./e", "e", "the file './e' differs"),
        ("cmd=sh args=e", "e", "the file 'e' differs"),
        ("cmd=./e args=--net=net", "net", "the file 'net' differs"),
        (
            "cmd=./e option.EvalFile=net",
            "net",
            "the file 'net' differs",
        ),
        ("cmd=./e", "name", "its id name was 'one', and is 'two'"),
    ] {
        let scratch = Scratch::new();
        install(&scratch, "e", "export FAKE_NAME=$(cat name)", "");
        scratch.write("name", "one");
        scratch.write("net", "one");
        let play = |flag| scratch.run(&against(keys, &format!("--out m {flag}")));
        play("").expect(0);
        keep_first_game(&scratch);
        // The same bytes, written anew, are the same program.
        install(&scratch, "e", "export FAKE_NAME=$(cat name)", "");
        play("").expect(0);
        match changed {
            "e" => install(&scratch, "e", "export FAKE_NAME=$(cat name) # rebuilt", ""),
            file => scratch.write(file, "two"),
        }
        play("").expect(0);
        let first = keep_first_game(&scratch);
        play("")
            .expect(1)
            .says("engine new has changed")
            .says(cause);
        assert_eq!(scratch.read("m/games.jsonl"), first);
        play("--allow-changed-engines").expect(0);
        scratch
            .run("report m")
            .expect(0)
            .says("changed during the match: new (2 builds)");
    }
}

#[test]
fn what_an_engine_writes_is_no_part_of_it() {
    let scratch = Scratch::new();
    install(&scratch, "e", "echo started >> state", "log=talk");
    scratch.write("state", "earlier\n");
    scratch.write("talk", "earlier\n");
    scratch.write("e.log", "earlier\n");
    let command = against("cmd=./e 'args=state talk e.log'", "--concurrency 2 --out m");
    scratch.run(&command).expect(0);
    keep_first_game(&scratch);
    scratch.write("e.log", "later\n");
    scratch.run(&command).expect(0);
}

#[test]
fn a_rebuild_during_the_match_does_not_join_it_after_a_forfeit() {
    let scratch = Scratch::new();
    install(&scratch, "next", "", "");
    install(&scratch, "e", "mv next e", "crash");
    let ran = scratch.run(&against("cmd=./e", "--out m"));
    ran.expect(1)
        .says("engine new: it has changed during the match");
    assert_eq!(scratch.games("m").len(), 1);
}

#[test]
fn shards_of_different_builds_are_not_merged_unawares() {
    let scratch = Scratch::new();
    for index in 1..=2 {
        install(&scratch, "e", &format!("# build {index}"), "");
        let flags = format!("--shard {index}/2 --out {index}");
        scratch.run(&against("cmd=./e", &flags)).expect(0);
    }
    scratch
        .run("report 1 2")
        .expect(1)
        .says("engine new has changed in 2");
    let merged = scratch.run("report 1 2 --allow-changed-engines --json");
    let engines = &merged.expect(0).json()["engines"];
    assert_eq!([&engines[0]["builds"], &engines[1]["builds"]], [2, 1]);
}

#[test]
fn a_folder_of_the_first_release_resumes() {
    let scratch = Scratch::new();
    let settings = include_str!("../../fixtures/matches/version-1/settings.json");
    let games = include_str!("../../fixtures/matches/version-1/games.jsonl");
    let first = games.split_inclusive('\n').next().unwrap();
    scratch.write("m/settings.json", settings);
    scratch.write("m/games.jsonl", first);
    std::os::unix::fs::symlink(MYLLY, scratch.path("mylly")).unwrap();
    install(&scratch, "flaky", "", "");
    let command = "match --engine cmd=./mylly name=A depth=4 --engine cmd=./flaky name=B depth=3 \
                   --games 4 --out m";
    scratch
        .run(command)
        .expect(0)
        .says("no record of its programs");
    assert_eq!(scratch.read("m/settings.json"), settings);
    assert!(scratch.read("m/games.jsonl").starts_with(first));
    for (game, line) in scratch.games("m").iter().zip(games.lines()) {
        assert!(line.contains(&game["opening"].to_string()));
    }
    keep_first_game(&scratch);
    install(&scratch, "flaky", "# rebuilt", "");
    scratch.run(command).expect(1).says("engine B has changed");
}

#[test]
fn a_program_is_looked_for_in_its_own_folder_first() {
    for cmd in ["./mylly-fake", "bin/mylly-fake", "mylly-fake"] {
        let scratch = Scratch::new();
        let marks = shlex::try_quote(scratch.path("marks").to_str().unwrap())
            .unwrap()
            .into_owned();
        for folder in ["new", "old", "."] {
            install(
                &scratch,
                &format!("{folder}/{cmd}"),
                &format!("echo {folder} >> {marks}"),
                "",
            );
        }
        let play = |folder| {
            let engines = format!("--engine cmd={cmd} dir=new --engine cmd={cmd} dir=old");
            scratch.run(&format!(
                "match {engines} --games 2 --depth 1 --out {folder}"
            ))
        };
        play("m").expect(0).says("mylly-fake against mylly-fake-2");
        assert_eq!(scratch.read("marks"), "new\nold\n");
        fs::remove_file(scratch.path(&format!("old/{cmd}"))).unwrap();
        if cmd.contains('/') {
            play("n")
                .expect(0)
                .says("from the current folder, not from its dir");
            assert_eq!(scratch.read("marks"), "new\nold\nnew\n.\n");
        } else {
            play("n").expect(1).says("cannot run");
        }
    }
}

#[test]
fn a_refused_engine_extends_no_match() {
    let scratch = Scratch::new();
    install(&scratch, "e", "", "");
    let command = against("cmd=./e", "--out m");
    scratch.run(&command).expect(0);
    install(&scratch, "e", "# rebuilt", "");
    let longer = command.replace("--games 4", "--games 6");
    scratch.run(&longer).refused(1, "engine new has changed");
    scratch.run("report m").expect(0).says("4 of 4 games");
}

#[test]
fn a_folder_of_the_second_format_resumes() {
    let (scratch, stored) = (Scratch::new(), fixture("matches/version-2"));
    for name in ["settings.json", "programs.json", "games.jsonl", "book.txt"] {
        scratch.write(&format!("m/{name}"), fs::read(stored.join(name)).unwrap());
    }
    std::os::unix::fs::symlink(MYLLY, scratch.path("mylly")).unwrap();
    std::os::unix::fs::symlink(TABLES, scratch.path("tables")).unwrap();
    (scratch.run("report m").expect(4))
        .says("LLR 0.02 (-2.94, 2.94) for nElo [0, 5]")
        .says("3 adjudicated-length, 1 adjudicated-score");
    let (settings, games) = (scratch.read("m/settings.json"), scratch.games("m"));
    keep_first_game(&scratch);
    let command = "match --engine name=A --engine name=B nodes=100 --each cmd=./mylly nodes=400 \
                   --gauntlet --openings m/book.txt --order random --seed 1 --tb tables --tbpieces 6 \
                   --resign movecount=2 score=300 twosided=true --maxmoves 14 \
                   --draw movenumber=12 movecount=3 score=10 --sprt elo0=0 elo1=5 model=normalized \
                   --games 4 --allow-changed-engines --out m";
    scratch.run(command).expect(4).says("Resuming after 1 of 4");
    assert_eq!(scratch.read("m/settings.json"), settings);
    assert_eq!(scratch.games("m")[3]["opening"], games[3]["opening"]);
}

#[test]
fn a_folder_of_the_third_format_resumes() {
    let (scratch, stored) = (Scratch::new(), fixture("matches/version-3"));
    for name in ["settings.json", "programs.json", "games.jsonl"] {
        scratch.write(&format!("m/{name}"), fs::read(stored.join(name)).unwrap());
    }
    std::os::unix::fs::symlink(MYLLY, scratch.path("mylly")).unwrap();
    std::os::unix::fs::symlink(TABLES, scratch.path("tables")).unwrap();
    scratch
        .run("report m")
        .expect(0)
        .says("4 of 4 games, rules twelve");
    let (settings, games) = (scratch.read("m/settings.json"), scratch.games("m"));
    keep_first_game(&scratch);
    let command = "match --engine name=A option.TablePath=tables --engine name=B \
                   --each cmd=./mylly depth=1 --rules twelve --draw --maxmoves 2 \
                   --games 4 --allow-changed-engines --out m";
    scratch.run(command).expect(0).says("Resuming after 1 of 4");
    assert_eq!(scratch.read("m/settings.json"), settings);
    assert_eq!(scratch.games("m")[3]["opening"], games[3]["opening"]);
}

/// Only where the system refuses such a file. Some hand it to a shell.
#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_script_that_the_system_cannot_start_needs_its_interpreter() {
    let scratch = Scratch::new();
    let arguments = "-c 'echo import sys > bot.py && chmod +x bot.py'";
    Ran::of(scratch.command("sh", arguments).spawn().unwrap()).expect(0);
    scratch
        .run(&against("cmd=./bot.py", "--out m"))
        .refused(1, "name its interpreter");
}
