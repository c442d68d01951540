//! Reports on stored matches.

use serde_json::{Value, json};

use crate::common::Scratch;

const SETTINGS: &str = include_str!("../../fixtures/matches/version-1/settings.json");
const GAMES: &str = include_str!("../../fixtures/matches/version-1/games.jsonl");

/// A match with an SPRT for [0, 5], in which A earns these half points in the games from 1 on.
fn stored(half_points: &[usize]) -> Scratch {
    let (scratch, mut settings) = (Scratch::new(), SETTINGS.parse::<Value>().unwrap());
    settings["games"] = half_points.len().into();
    settings["sprt"] = json!({"elo0": 0, "elo1": 5, "alpha": 0.05, "beta": 0.05});
    let lines = (1..).zip(half_points).map(|(game, &points)| {
        let (white, black, points) = if game % 2 == 1 {
            ("A", "B", points)
        } else {
            ("B", "A", 2 - points)
        };
        let result = ["0-1", "1/2-1/2", "1-0"][points];
        json!({"game": game, "white": white, "black": black, "result": result}).to_string() + "\n"
    });
    scratch.write("m/settings.json", settings.to_string());
    scratch.write("m/games.jsonl", String::from_iter(lines));
    scratch
}

#[test]
fn the_first_format_is_read_as_saved_anywhere() {
    for (mark, end) in [("", "\n"), ("\u{feff}", "\r\n\r\n")] {
        let scratch = Scratch::new();
        let saved = |text: &str| mark.to_owned() + &text.replace('\n', end);
        scratch.write("m/settings.json", saved(SETTINGS));
        scratch.write("m/games.jsonl", saved(GAMES));
        let report = scratch.run("report m --json").expect(0).json();
        assert_eq!(report["pentanomial"], json!([0, 0, 1, 0, 1]));
        assert_eq!(report["reasons"], json!({"false-none": 1, "two-men": 3}));
        assert_eq!(report["engines"][1]["forfeits"], 1);
    }
}

/// The pairs of the first row of `fixtures/matches/statistics.tsv`.
fn first_row() -> Scratch {
    let kinds = [
        ([0, 0], 10),
        ([1, 0], 40),
        ([1, 1], 70),
        ([2, 0], 30),
        ([1, 2], 50),
        ([2, 2], 15),
    ];
    stored(&kinds.map(|(pair, count)| pair.repeat(count)).concat())
}

#[test]
fn pairs_are_counted_and_rated() {
    (first_row().run("report m").expect(4))
        .says("110 wins, 230 draws, 90 losses (52.3%)")
        .says("[10, 40, 100, 50, 15]")
        .says("+16.2 ± 21.8")
        .says("nElo         +24.4 ± 32.8")
        .says("92.8%")
        .says("undecided: LLR 0.55 (-2.94, 2.94)");
}

/// The ratio is the first row of `fixtures/matches/normalised.tsv`.
#[test]
fn the_model_sets_the_scale_of_an_sprt() {
    let scratch = first_row();
    let mut settings: Value = scratch.read("m/settings.json").parse().unwrap();
    (settings["version"], settings["sprt"]["model"]) = (2.into(), "normalized".into());
    scratch.write("m/settings.json", settings.to_string());
    let ran = scratch.run("report m").expect(4);
    ran.says("LLR 0.39 (-2.94, 2.94) for nElo [0, 5]");
}

#[test]
fn all_draws_give_sensible_figures() {
    let report = stored(&[1; 600]).run("report m --json").expect(3).json();
    assert_eq!([&report["elo"], &report["los"]], [0.0, 0.5]);
    assert!((report["elo_error"].as_f64().unwrap() - 3.45).abs() < 0.01);
    assert_eq!(report["sprt"]["pairs"], 204);
}

#[test]
fn an_sprt_s_verdict_stands_whatever_follows() {
    let report = stored(&[[2; 500], [0; 500]].concat())
        .run("report m --json")
        .expect(0)
        .json();
    assert_eq!([&report["wins"], &report["losses"]], [500, 500]);
    assert_eq!(report["sprt"]["state"], "passed");
}

#[test]
fn a_match_with_no_games_yet_has_no_figures() {
    let scratch = Scratch::new();
    scratch.write("m/settings.json", SETTINGS);
    let report = scratch.run("report m --json").expect(5).json();
    assert_eq!(
        [&report["elo"], &report["missing"]],
        [&Value::Null, &json!([[1, 4]])]
    );
}

#[test]
fn folders_that_do_not_belong_are_refused() {
    let scratch = Scratch::new();
    scratch.write("m/settings.json", SETTINGS);
    scratch
        .run("report m absent")
        .expect(1)
        .says("cannot read absent");
    for (from, to, cause) in [
        ("\"seed\": 0", "\"seed\": 1", "openings.seed is 1, not 0"),
        ("\"version\": 1", "\"version\": 4", "format version is 4"),
        (
            "\"games\": 4",
            "\"games\": 4000000000",
            "from 1 to 10000000 games",
        ),
        ("\"shard\": null", "\"shard\": \"1/0\"", "expected I/N"),
        ("{", &"[".repeat(100_000), "recursion limit"),
    ] {
        scratch.write("other/settings.json", SETTINGS.replacen(from, to, 1));
        scratch.run("report m other").expect(1).says(cause);
    }
}

#[test]
fn a_short_sweep_proves_nothing_by_either_figure() {
    let ran = stored(&[0; 4]).run("report m");
    ran.says("-470.4 ± 686.7").says("LOS          10.3%");
    for points in [
        &[2; 4][..],
        &[2; 2],
        &[0; 6],
        &[0; 8],
        &[2, 2, 2, 2, 2, 2, 0, 0],
    ] {
        let report = stored(points).run("report m --json").json();
        let [elo, error, los] =
            ["elo", "elo_error", "los"].map(|key| report[key].as_f64().unwrap());
        assert_eq!(elo.abs() > error, los.max(1.0 - los) > 0.975, "{report}");
    }
}

#[test]
fn escape_codes_in_stored_text_are_shown_as_text() {
    for code in ["\\u001b[2J", "\\u009b2J", "\\u0007\\r\\n"] {
        let scratch = Scratch::new();
        let name = format!("\"A{code}\"");
        let games = GAMES.replace("\"A\"", &name).replace("two-men", code);
        scratch.write("m/games.jsonl", games);
        let renamed = SETTINGS.replace("\"A\"", &name);
        for (settings, flag, status) in [
            (renamed.clone(), "", 0),
            (renamed.clone(), "--json", 0),
            (renamed.replace("\"B\"", &name), "", 1),
            (renamed.replace("generator", code), "", 1),
        ] {
            scratch.write("m/settings.json", settings);
            let ran = scratch
                .run(&format!("report m {flag}"))
                .expect(status)
                .says("\\u");
            let is_obeyed = |letter: char| letter.is_control() && letter != '\n';
            assert!(!(ran.stdout + &ran.stderr).contains(is_obeyed));
        }
    }
}

#[test]
fn the_first_format_gains_no_figure_but_normalised_elo() {
    let scratch = Scratch::new();
    scratch.write("m/settings.json", SETTINGS);
    scratch.write("m/games.jsonl", GAMES);
    let released = include_str!("../../fixtures/matches/version-1/report.json");
    // The release summed a series for LOS, which was off in its last digit or two.
    let cut_short = |json: &str| {
        let mut parts = json.split("\"los\":");
        let first = parts.next().unwrap().to_owned();
        let is_digit = |letter: char| letter.is_ascii_digit();
        parts.fold(first, |all, part| {
            all + &part[..14] + part[14..].trim_start_matches(is_digit)
        })
    };
    let now = scratch.run("report m --json").expect(0).stdout;
    let mut parts = now.split(",\"nelo\":");
    let first = parts.next().unwrap().to_owned();
    let without_nelo = parts.fold(first, |all, part| {
        let (_, rest) = part.split_once("\"nelo_error\":").unwrap();
        all + &rest[rest.find([',', '}']).unwrap()..]
    });
    assert_eq!(cut_short(&without_nelo), cut_short(released));
}

#[test]
fn the_optional_parts_of_the_first_format_are_read() {
    let folder = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/fixtures/matches/version-1-programs"
    );
    let ran = Scratch::new().run(&format!("report {}", shlex::try_quote(folder).unwrap()));
    ran.expect(0)
        .says("tc=40/1+0.01")
        .says("tables in 2 games")
        .says("B (2 builds)");
}
