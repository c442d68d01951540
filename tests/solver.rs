//! `solve` and `tables`, through the program.

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::engine::Engine;
use common::{MYLLY, Ran, TABLES, assert_has, command, copy_of, fixture, wait_until};

/// The program, with `folder` as its default folder of tables.
fn with_tables(words: &str, folder: impl AsRef<Path>) -> Command {
    let mut command = command(MYLLY);
    command.args(shlex::split(words).unwrap());
    command.env("MYLLY_TABLES", folder.as_ref());
    command
}

fn run(words: &str, folder: impl AsRef<Path>) -> Ran {
    Ran::fed(with_tables(words, folder), "")
}

/// Solves with no quiet limit, which writes the bytes of version 2.
fn solve_plainly(flags: &str, folder: impl AsRef<Path>) -> Ran {
    run(&format!("solve --rule QuietLimit=0 {flags}"), folder).expect(0)
}

fn files(folder: impl AsRef<Path>) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .filter(|entry| entry.file_name() != "solve.lock" && entry.path().is_file())
        .map(|entry| {
            (
                entry.file_name().into_string().unwrap(),
                fs::read(entry.path()).unwrap(),
            )
        })
        .collect()
}

fn sample(rules: &str) -> PathBuf {
    fixture("tables/v2").join(rules)
}

#[test]
fn any_threads_and_instructions_write_the_bytes_of_the_sample() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("new").join("pöytä 1");
    let mut solve = with_tables(
        "solve --rules lasker --rule QuietLimit=0 --max-men 3 --placing --threads 3 --out",
        "",
    );
    solve.arg(&folder).env("MYLLY_CPU", "portable");
    let ran = Ran::fed(solve, "").expect(0);
    let (out, errors) = (ran.stdout, ran.stderr);
    assert!(out.contains("the longest win takes 25 plies"), "{out}");
    assert!(errors.contains("time left"), "{errors}");
    assert!(folder.join("solve.lock").is_file());
    assert!(files(folder) == files(sample("lasker")));
}

#[test]
fn a_quiet_limit_adds_only_its_own_files_and_they_are_those_of_the_sample() {
    let (folder, flags) = (copy_of(TABLES), "--max-men 3 --placing --threads 3");
    let mut solve = with_tables(&format!("solve --rule QuietLimit=7 {flags}"), &folder);
    solve.env("MYLLY_CPU", "portable");
    Ran::fed(solve, "").expect(0).says("8 files in");
    let mut expected = files(fixture("tables/v3"));
    expected.extend(files(TABLES).into_iter().filter(|it| it.0 != "index.mtb"));
    assert!(files(&folder) == expected);

    // Another limit, and then none, take no file away.
    let ran = run("solve --max-men 3", &folder).expect(0);
    ran.says("its files for 7 will lie unused");
    run("tables longest --to-capture --rule QuietLimit=7", &folder).refused(1, "no distances");
    solve_plainly("--max-men 3", &folder);
    let stats = run("tables stats --json", &folder).expect(0).json();
    assert_eq!(stats["quiet_limit"], 100);
    assert_eq!(stats["balances"][0]["cursed_wins"], 0);
    let errors = run(&format!("solve --rule QuietLimit=7 {flags}"), &folder)
        .expect(0)
        .stderr;
    assert!(!errors.contains("solving"), "{errors}");
    run("tables verify --samples 1600", &folder).expect(0);
}

#[test]
fn a_larger_set_with_no_distances_does_not_hide_those_of_a_smaller_one() {
    let data = copy_of(fixture("tables/v3"));
    solve_plainly("--rules lasker --max-men 4", &data);
    let probe = |position: &str| {
        let lines = format!(
            "setoption name OwnBook value false\nsetoption name QuietLimit value 7\nposition fen {position}\nprobe\n"
        );
        Ran::fed(with_tables("", &data), lines).expect(0).stdout
    };
    assert_has(&probe(".../.../.W./..BB../WWB/.../... w 0 0"), "cursed win");
    assert_has(
        &probe(".../.B./BWW/...W../BW./.../... w 0 0"),
        "value win 1",
    );
}

#[test]
fn a_cursed_win_is_a_draw_and_is_named() {
    let probe = |count: u32| {
        let lines =
            format!("position fen .../.BB/.W./...BW./.../W../.B. w 0 0 {count} 60\nprobe\n");
        Ran::fed(with_tables("", ""), lines).expect(0).stdout
    };
    let (early, late) = (probe(0), probe(95));
    assert!(
        early.contains("value win ") && !early.contains("cursed"),
        "{early}"
    );
    assert!(
        late.contains("info string cursed win: ") && late.contains("value draw"),
        "{late}"
    );
}

#[test]
fn a_killed_solve_goes_on_and_ends_with_the_same_bytes() {
    let (whole, killed) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    run("solve --max-men 4", &whole).expect(0);

    let mut child = with_tables("solve --max-men 4 --threads 1", &killed)
        .spawn()
        .unwrap();
    let begun = killed.path().join("losses-00-3.mtb");
    wait_until(|| begun.exists() || child.try_wait().unwrap().is_some());
    child.kill().unwrap();
    child.wait().unwrap();
    // On a busy machine the solve may have ended first; then the last level is taken away.
    let _ = fs::remove_file(killed.path().join("losses-00-4.mtb"));
    run("tables verify --samples 0", &killed).refused(1, "`mylly solve`");

    let errors = run("solve --max-men 4", &killed).expect(0).stderr;
    assert!(errors.contains("are solved already"), "{errors}");
    assert!(files(&killed) == files(&whole));

    let counts = include_str!("../fixtures/solved/counts.tsv").lines();
    let small = |row: &&str| row.starts_with('#') || row.split('\t').take(2).all(|men| men <= "4");
    let stats = run("tables stats", &whole).expect(0).stdout;
    assert_eq!(
        stats.lines().collect::<Vec<_>>(),
        counts.filter(small).collect::<Vec<_>>()
    );
}

#[test]
fn a_solve_replaces_tables_that_an_engine_has_open() {
    let (folder, mut engine) = (copy_of(TABLES), Engine::start());
    let path = folder.path().display();
    engine.send(&format!(
        "setoption name OwnBook value false; setoption name TablePath value {path}"
    ));
    let [three_men, four_men] = [
        "position fen .../W.W/.../..B.B./.../B.W/... b 0 0; probe",
        "position fen .../.B./BWW/...W../BW./.../... w 0 0; probe",
    ];
    assert_eq!(engine.ask(three_men, "value"), "win 23");
    assert_eq!(engine.ask(four_men, "value"), "unknown");
    let before = files(&folder);
    run("solve --max-men 4", &folder).expect(0);
    let replaced = files(&folder).into_iter();
    let replaced = replaced.filter(|(name, bytes)| before.get(name).is_some_and(|it| it != bytes));
    assert!(replaced.count() > 1, "only the index was replaced");
    assert_eq!(engine.ask(three_men, "value"), "win 23");
    assert_eq!(engine.ask(four_men, "value"), "win 1");
    run("tables verify --samples 100", &folder).expect(0);
}

#[test]
fn verify_names_damaged_files_and_solve_mends_them() {
    let folder = copy_of(TABLES);
    let mut verify = with_tables("tables verify --samples 800", "");
    verify.arg(folder.path());
    let out = Ran::fed(verify, "").expect(0).stdout;
    assert!(
        out.starts_with("ok: the checksums of 8 files are right, and 800 values"),
        "{out}"
    );

    run("tables verify --samples 0", &folder).expect(0);

    fs::remove_file(folder.path().join("wins-03-1.mtb")).unwrap();
    let mut bytes = fs::read(folder.path().join("wins-02-2.mtb")).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(folder.path().join("wins-02-2.mtb"), bytes).unwrap();
    for cause in [
        "wins-03-1.mtb: the file is missing",
        "wins-02-2.mtb: the file is damaged",
    ] {
        run("tables verify", &folder).refused(1, cause);
    }
    // Asking for less than the folder has takes nothing away.
    solve_plainly("--max-men 3", &folder);
    run("tables verify --samples 800", &folder).expect(0);
    // The other files stay in version 1.
    let (mut now, before) = (files(&folder), files(TABLES));
    now.retain(|name, bytes| before[name] != *bytes);
    assert!(
        now.keys()
            .eq(["index.mtb", "wins-02-2.mtb", "wins-03-1.mtb"])
    );
}

#[test]
fn any_lost_files_of_lasker_come_back_the_same() {
    let folder = copy_of(sample("lasker"));
    for name in [
        "wins-00+02-3",
        "countdown-00+02-3",
        "wins-01+03-2",
        "wins-03-1",
        "countdown-01-2",
    ] {
        fs::remove_file(folder.path().join(format!("{name}.mtb"))).unwrap();
    }
    assert!(
        run("tables list", &folder)
            .expect(0)
            .stdout
            .contains("\nlasker\tdamaged\t")
    );
    solve_plainly("--rules lasker --max-men 3", &folder);
    assert!(files(&folder) == files(sample("lasker")));
}

#[test]
fn each_set_has_its_place_and_copies_what_it_can() {
    let data = copy_of(TABLES);
    let place = |name| data.path().join(name);
    solve_plainly("--rules morabaraba --max-men 3 --placing", &data);
    assert!(files(place("morabaraba")) == files(sample("morabaraba")));
    let errors = solve_plainly("--rules twelve --max-men 3 --placing", &data).stderr;
    assert!(
        errors.contains("8 files are copied") && !errors.contains("solving"),
        "{errors}"
    );
    run("solve --rules twelve --max-men 4", &data).expect(0);
    run("solve --rules lasker --max-men 4", &data).expect(0);
    assert!(files(place("morabaraba")) == files(sample("morabaraba")));
    assert!(files(&data) == files(TABLES));

    let list = run("tables list --json", &data).expect(0).json();
    let sets = list["sets"].as_array().unwrap();
    let rows = sets.iter().map(|set| {
        format!(
            "{} {} {}",
            set["rules"], set["max_men"], set["max_men_placing"]
        )
    });
    assert!(rows.eq([
        r#""standard" 3 3"#,
        r#""lasker" 4 0"#,
        r#""morabaraba" 3 3"#,
        r#""twelve" 4 3"#
    ]));
    let size = |number: usize| sets[number]["bytes"].as_u64().unwrap();
    assert_eq!(list["bytes"], (0..4).map(size).sum::<u64>());
    assert_eq!(
        run("tables verify --samples 400", &data)
            .expect(0)
            .lines()
            .len(),
        4
    );
    for (words, rules) in [("", "standard"), ("--rules twelve", "twelve")] {
        let stats = run(&format!("tables stats --json {words}"), &data)
            .expect(0)
            .json();
        assert_eq!(stats["rules"], rules);
    }
    run("tables stats --rules mylly", &data).refused(1, "`mylly solve --rules mylly`");
    fs::write(place("lasker/index.mtb"), "text").unwrap();
    run("tables verify --samples 0", &data).refused(1, "faults in 1 of 4 sets");
}

#[test]
fn copying_over_one_set_never_harms_another() {
    let data = copy_of(TABLES);
    let names = ["wins-00-3.mtb", "losses-00-3.mtb"];
    let lasker = data.path().join("lasker");
    let harms = || {
        let before = files(&lasker);
        let write = |name, bytes| fs::write(data.path().join(name), bytes).unwrap();
        names.iter().for_each(|name| write(name, Vec::new()));
        let is_harmed = files(&lasker) != before;
        (names.iter()).for_each(|name| write(name, files(TABLES).remove(*name).unwrap()));
        is_harmed
    };
    run("solve --rules lasker --max-men 3", &data).expect(0);
    assert!(!harms());
    for rules in ["lasker", "standard"] {
        // mylly 0.1.0 left them so.
        for name in names {
            fs::remove_file(lasker.join(name)).unwrap();
            fs::hard_link(data.path().join(name), lasker.join(name)).unwrap();
        }
        assert!(harms());
        run("tables list", &data).says("`mylly solve --rules lasker --max-men 3` parts them");
        run(&format!("solve --rules {rules} --max-men 3"), &data).expect(0);
        assert!(!harms() && !run("tables list", &data).stderr.contains("links"));
    }
}

#[test]
fn a_file_of_another_set_is_named_by_every_command() {
    let other = tempfile::tempdir().unwrap();
    run("solve --rules mylly --max-men 3", &other).expect(0);
    let position = ".../W.W/.../..B.B./.../B.W/... b 0 0";
    let stray = |data: &Path, from: &Path, name| {
        fs::write(data.join(name), fs::read(from.join(name)).unwrap()).unwrap();
    };
    for (from, name, has_neighbour) in [
        (other.path().join("mylly"), "index.mtb", false),
        (other.path().join("mylly"), "index.mtb", true),
        (other.path().join("mylly"), "wins-00-3.mtb", false),
        (sample("lasker"), "index.mtb", false),
    ] {
        let data = copy_of(TABLES);
        if has_neighbour {
            run("solve --rules twelve --max-men 3", &data).expect(0);
        }
        stray(data.path(), &from, name);
        let (before, named) = (files(&data), format!("{name}: the "));
        let fed = |words: &str, input: &str| Ran::fed(with_tables(words, &data), input);
        for words in [
            "label -",
            "tables verify --samples 0",
            "tables stats",
            "solve --max-men 3",
        ] {
            fed(words, position).refused(1, &named);
        }
        let game = format!("[FEN \"{position}\"]\n*\n");
        assert_has(&fed("analyse - --depth 1", &game).stderr, &named);
        // A dialect's rules differ a little from those that were solved.
        for setup in ["", "setoption name FlyWhilePlacing value false"] {
            for ask in ["probe", "go depth 1"] {
                let lines = format!("{setup}\nposition fen {position}\n{ask}\n");
                assert_has(&fed("", &lines).stdout, &named);
            }
        }
        if name == "index.mtb" {
            run("tables list", &data).says("and the tables beside it for `standard`");
        }
        assert!(files(&data) == before);
        fs::remove_file(data.path().join(name)).unwrap();
        run("solve --max-men 3 --placing", &data).expect(0);
        fed("label -", position).expect(0).says("exact");
    }
}

#[test]
fn a_set_that_lies_in_the_data_folder_itself_is_mended_there() {
    for rules in ["morabaraba", "lasker"] {
        let data = copy_of(sample(rules));
        fs::remove_file(data.path().join("index.mtb")).unwrap();
        let listed = run("tables list --json", &data).json()["bytes"].as_u64();
        assert_eq!(
            listed,
            Some(files(&data).values().map(|it| it.len() as u64).sum())
        );
        solve_plainly(&format!("--rules {rules} --max-men 3 --placing"), &data);
        run("solve --max-men 3", &data).expect(0);
        assert!(files(&data) == files(sample(rules)), "{rules}");
        assert!(data.path().join("standard/index.mtb").is_file());
    }
}

#[test]
fn a_damaged_set_spoils_only_its_own_rules() {
    let data = copy_of(TABLES);
    for rules in ["morabaraba", "twelve"] {
        run(&format!("solve --rules {rules} --max-men 3"), &data).expect(0);
    }
    let label = |rules: &str| {
        let command = with_tables(&format!("label --rules {rules} -"), &data);
        Ran::fed(command, ".../W.W/.../..B.B./.../B.W/... b 0 0\n")
    };
    let sound = ["standard", "twelve"].map(|rules| (rules, label(rules).expect(0).stdout));
    for name in ["wins-00-3.mtb", "index.mtb"] {
        fs::remove_file(data.path().join("morabaraba").join(name)).unwrap();
        label("morabaraba").refused(1, &format!("{name}: the file is missing"));
        for (rules, row) in &sound {
            assert_eq!(&label(rules).expect(0).stdout, row);
        }
    }
}

#[test]
fn the_engine_takes_the_tables_that_fit_its_rules() {
    let value = |rules: &str, position: &str| {
        let lines = format!(
            "setoption name OwnBook value false\nsetoption name Rules value {rules}\nsetoption name QuietLimit value 0\nposition fen {position}\nprobe\n"
        );
        let ran = Ran::fed(with_tables("", fixture("tables/v2")), lines).expect(0);
        ran.lines().pop().unwrap()
    };
    // Only a diagonal lets White close a mill at once.
    let diagonal = "W../W../.../B....B/.W./.B./... w 0 0";
    assert_eq!(value("morabaraba", diagonal), "value win 1");
    assert_eq!(value("twelve", diagonal), "value win 1");
    assert_eq!(value("standard", diagonal), value("lasker", diagonal));
    assert!(!["value win 1", "value unknown"].contains(&&*value("lasker", diagonal)));
    assert_eq!(value("mylly", diagonal), "value unknown");
    let uneven = "WW./.../.../....../.../.W./..B w 0 2";
    assert_eq!(value("lasker", uneven), "value win");
    run("tables stats", fixture("tables/v2"))
        .refused(1, "lasker, morabaraba; pick one with --rules");
}

#[test]
fn house_rules_get_a_set_of_their_own_whose_bytes_are_those_of_the_sample() {
    let (data, name) = (
        copy_of(TABLES),
        "lasker+Men=3+Blocked=passes+BlackSlidesFirst=true",
    );
    let rules = "--rules lasker --rule Men=3 --rule Blocked=passes --rule BlackSlidesFirst=true";
    run(&format!("solve {rules} --rule QuietLimit=7"), &data).expect(0);
    let (made, sample) = (
        files(data.path().join(name)),
        files(fixture("tables/v3-mix")),
    );
    assert!(sample.len() == 4 && sample.iter().all(|(name, bytes)| made[name] == *bytes));
    assert!(files(&data) == files(TABLES));
    run(&format!("tables verify --samples 2000 {rules}"), &data).expect(0);
}

#[test]
fn a_regional_game_is_solved_from_the_end_of_placing_and_its_search_probes() {
    let data = tempfile::tempdir().unwrap();
    let ran = run("solve --rules cham-gonu --max-men 3", &data).expect(0);
    ran.says("placing is not solved, since the tables cannot hold it with PlacingMill=marks");
    run("solve --rules zhi-qi --max-men 3", &data)
        .expect(0)
        .says("are solved already");
    assert_eq!(run("tables list", &data).expect(0).lines().len(), 2);
    let ask = |rules: &str, position: &str, ask: &str| {
        let lines = format!("setoption name Rules value {rules}\nposition fen {position}\n{ask}\n");
        Ran::fed(with_tables("", &data), lines).expect(0).stdout
    };
    let ending = "W../W../.../B....B/.W./.B./... w 0 0";
    assert!(!ask("zhi-qi", ending, "probe").contains("unknown"));
    for other in ["dooz", "da-san-qi", "el-filja"] {
        assert_has(&ask(other, ending, "probe"), "value unknown");
    }
    let searched = ask(
        "cham-gonu",
        "W../W../.../B...../.../.B./... w 1 1",
        "go depth 4",
    );
    assert!(
        searched.contains(" tbhits ") && !searched.contains("error"),
        "{searched}"
    );
    run("tables openings --rules cham-gonu", &data).refused(1, "placing cannot be solved");
    let played = run(
        "tables bench --rules cham-gonu --no-probes --wins 20 --draws 5",
        &data,
    )
    .expect(0);
    assert_has(
        &played.stdout,
        "won against best play: 20 of 20\nheld against best play: 5 of 5",
    );
}

#[test]
fn the_openings_and_the_longest_wins_are_what_label_says_they_are() {
    let data = copy_of(TABLES);
    let rules = "--rule Men=3 --rule QuietLimit=0";
    solve_plainly("--rule Men=3", &data);
    // It gets no flags, so the file must name its rules.
    let label = |file: &str| {
        let labels = Ran::fed(with_tables("label -", &data), file).expect(0);
        let labels = labels.lines().into_iter();
        Vec::from_iter(labels.filter(|row| !row.starts_with('#')))
    };
    for (placements, classes) in [(0, 1), (1, 4), (2, 46), (3, 428)] {
        let command = format!("tables openings --placements {placements} {rules}");
        let ran = run(&command, &data).expect(0);
        let (rows, labels) = (ran.lines().split_off(2), label(&ran.stdout));
        assert_eq!((rows.len(), labels.len()), (classes, classes));
        for (row, label) in rows.iter().zip(&labels) {
            let (head, moves) = row.rsplit_once('\t').unwrap();
            assert!(label.starts_with(head), "{row} {label}");
            assert_eq!(moves.split(' ').filter(|it| *it != "-").count(), placements);
        }
        let json = run(&format!("{command} --json"), &data).expect(0);
        assert_eq!(
            json.games()[0]["played"].as_array().unwrap().len(),
            placements
        );
        assert_eq!(label(&json.stdout), labels);
    }
    let longest = run("tables longest --json", &data).expect(0).json();
    assert_eq!(longest[0]["line"].as_array().unwrap().len(), 25);
    let rows = run(&format!("tables longest {rules}"), &data).expect(0);
    assert_has(
        &label(&rows.says("# rules: standard Men=3").stdout)[0],
        "\twin\t25\texact",
    );
}

#[test]
fn stats_come_as_json_too() {
    let stats = common::run(&["tables", "stats", "--json", TABLES], "")
        .expect(0)
        .json();
    assert_eq!(stats["rules"], "standard");
    assert_eq!(stats["balances"][0]["wins"], 2_232_160);
    assert_eq!(stats["balances"][0]["longest_loss"], 26);
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let folder = copy_of(TABLES);
    for (words, code, cause) in [
        ("solve --rules lasker --max-men 11", 2, "3..=10"),
        ("tables list no-such-folder", 1, "no such folder"),
        ("solve --max-men 2", 2, "3..=9"),
        ("solve --max-men 10", 2, "3..=9"),
        ("solve --threads 0", 2, "--threads"),
        ("solve --rule FewestMen=4 --max-men 3", 2, "4..=9"),
        (
            "solve --rules morabaraba-gar",
            1,
            "BanReturn=true, what may be played depends on earlier",
        ),
        (
            "solve --rules mul-mulan",
            1,
            "`mul-mulan` cannot be solved: with Intervention=true",
        ),
        ("tables longest --to-capture", 1, "no distances"),
        ("tables openings", 1, "the tables of the whole game"),
        ("tables openings --placements 9", 2, "0..=8"),
        (
            "tables verify no-such-folder",
            1,
            "no-such-folder: there is no such folder",
        ),
    ] {
        run(words, &folder).refused(code, cause);
    }
    let mut other_rules = with_tables("solve --rules mylly --max-men 3 --out", "");
    other_rules.arg(folder.path());
    Ran::fed(other_rules, "").refused(1, "has tables for the rules `standard`");
    run("solve --max-men 3", "<empty>").refused(1, "no default folder");
    run("solve --max-men 3", folder.path().join("index.mtb")).refused(1, "not a folder");
    assert!(files(&folder) == files(TABLES));

    let lock = fs::File::create(folder.path().join("solve.lock")).unwrap();
    lock.lock().unwrap();
    run("solve --max-men 3", &folder).refused(1, "another `mylly solve`");
}
