//! The analysis board.

use mylly::{Game, Rules};
use mylly_games::records::move_label;
use mylly_rules::util::random::mix;
use serde_json::json;

use crate::common::{DESKTOP, Scratch, TABLES, assert_has, wait_until};
use crate::page::{PERSON, Page, RACE, is_site, open, serve};

#[test]
fn a_tree_is_grown_valued_edited_and_kept() {
    let Some((scratch, served, mut page)) = open("", "#analyse") else {
        return;
    };
    page.analyse_under("standard QuietLimit=0");
    page.says("A draw with best play");
    page.play("f4");
    // After f4 and d6, two of White's 22 moves lose.
    page.see(".candidate[data-move=d6]", "2 of 22 replies lose");
    page.see(".badge[data-for=d6] .exact.draw", "2/22");
    // The search's lines come later, and leave equal draws in the order of their names.
    page.see("#advice-lines .line:nth-child(3)", "");
    let harmless = "[...document.querySelectorAll('.candidate')]
        .filter((it) => it.textContent.includes('no reply loses')).map((it) => it.dataset.move)";
    page.wait_until(harmless, |moves| {
        let moves = moves.as_array().unwrap();
        moves.len() > 5 && moves.is_sorted_by_key(|it| it.as_str())
    });
    page.click(".candidate[data-move=d6]");
    page.has_men("black", "d6");
    page.wait_until(
        "document.querySelectorAll('.badge .exact.loss').length",
        |it| it == 2,
    );
    page.press("ArrowLeft");
    page.has_men("black", "");
    page.play("a1 b4");
    page.see(".variation", "1... a12. b4");
    page.fill("#analyse-comment", "worth a look");
    page.keeps_analysis(&scratch, "1. f4 d6 (1... a1 2. b4 { worth a look }) *");
    page.click("#analyse-promote");
    page.keeps_analysis(&scratch, "1. f4 a1 (1... d6) 2. b4 { worth a look } *");
    page.reload();
    page.has_men("white", "b4 f4");
    page.click("#analyse-delete");
    page.has_men("white", "f4");
    page.press("ArrowDown");
    page.has_men("black", "d6");
    page.fill("#analyse-name", "The cross");
    page.keeps_analysis(&scratch, "[StudyName \"The cross\"]");
    page.see("#analyse-saved", "Saved");

    drop(served);
    let served = serve(&scratch, "");
    page.new_tab();
    page.show(&served, "#analyse", DESKTOP);
    page.see(".variation", "1... d6");
    page.press("End");
    page.fill("#analyse-sign", "14");
    page.see("#analyse-moves", "a1 +=");
    page.keeps_analysis(&scratch, "1. f4 a1 $14 (1... d6) *");
    page.click("#analyse-moves .whites");
    page.click("#analyse-delete");
    page.keeps_analysis(&scratch, "\n\n*");
    page.click("#analyse-undo");
    page.keeps_analysis(&scratch, "1. f4 a1 $14 (1... d6) *");
    page.click("#analyse-open");
    page.see(".removable", "The cross");
    page.fill("#open-filter", "no such thing");
    page.see("#open-list", "No game matches");
    page.fill("#open-filter", "");
    page.click(".removable .small");
    page.click(".removable .danger");
    page.see("#open-list", "No games are here yet");
}

#[test]
fn a_position_is_set_up_pasted_copied_and_played_from() {
    let Some((_scratch, _served, mut page)) = open("", "#analyse") else {
        return;
    };
    page.click("#analyse-setup");
    page.click("#setup-clear");
    page.see("#setup-error", "Both sides have too few men");
    for (colour, points) in [("white", ["a7", "d7", "g4"]), ("black", ["a1", "d1", "c3"])] {
        page.click(&format!("[name=brush][value={colour}] + span"));
        for point in points {
            page.click(&format!("[data-at={point}]"));
        }
    }
    page.has_men("black", "a1 c3 d1");
    page.click("#setup-done:enabled");
    page.says("White wins in 1");
    page.see(".badge[data-for=g4] .exact.win", "W1");
    page.play("g4");
    page.see(".badge[data-for=f4] .exact.loss", "L1");
    page.evaluate("navigator.clipboard.write = async ([it]) => { window.copied = await (await it.getType('text/plain')).text() }");
    page.click("#analyse-position");
    page.wait_until("window.copied", |it| *it == format!("{RACE} 0 1"));

    page.paste("WWB/BWW/.B./WB..B./WWB/WWB/BB. w 0 0");
    page.says("Values are estimates");
    page.see(".badge .estimate", "");
    page.see("#advice-lines .pv", "-");
    page.paste("1. d6 d6");
    page.see("#toast", "d6 is occupied");
    page.paste("1. a7 b6 2. d7 d6 3. g7");
    page.lights("take", "b6 d6");
    page.has(".badge", "data-for", "b6 d6");
    page.play("d6");
    page.see("#analyse-moves", "g7xd6");
    page.click("#analyse-game");
    page.wait_until("window.copied", |it| it.to_string().contains("3. g7xd6 *"));
    page.click("#analyse-play");
    page.seat(PERSON, PERSON);
    page.says("Black to move");
    page.has_men("black", "b6");
}

#[test]
fn a_move_that_draws_by_rule_has_that_value_whatever_the_tables_say() {
    let scratch = Scratch::new();
    let served = serve(
        &scratch,
        &format!("--tables {}", shlex::try_quote(TABLES).unwrap()),
    );
    let line = json!({"rules": "standard", "start": format!("{RACE} 99 60"), "moves": []});
    let advice = served.ask("advise", json!({"line": line, "brief": true}));
    assert_eq!(advice["solved"], true);
    for candidate in advice["moves"].as_array().unwrap() {
        let takes = candidate["move"].as_str().unwrap().contains('x');
        assert_eq!(candidate["value"], if takes { "win" } else { "draw" });
    }
}

#[test]
fn a_cursed_win_is_named_and_is_the_best_of_the_draws() {
    let Some((_scratch, _served, mut page)) = open("--nodes 200", "#analyse") else {
        return;
    };
    page.paste("BWB/.../.../....../W../.../.WB w 0 0 75 60");
    page.says("A draw: a cursed win for Black");
    page.see(".badge[data-for=c3] .exact.draw", "=L");
    page.see(".candidate[data-move=c3-g4]", "blessed");
    page.play("c3 g4");
    page.says("Black to move. The limit on moves");
    page.see(".candidate:first-child", "cursed");
    page.click("#analyse-review");
    page.see("#review-summary", "White");
    page.press("End");
    page.says("c3-g4 (blessed loss)");
}

#[test]
fn a_dropped_file_has_the_board_s_rules_unless_it_names_its_own() {
    let Some((_scratch, _served, mut page)) = open("--nodes 200", "#analyse") else {
        return;
    };
    let diagonal = [("game.txt", "1. a7 d1 2. b6 g1 3. c5xd1")];
    page.drop_files(&diagonal);
    page.see("#toast", "choose them in Set up");
    assert!(!page.text("#toast").contains("--"));
    page.click("#analyse-setup");
    page.fill("#setup-preset", "morabaraba");
    page.see(".inscription", "Morabaraba");
    page.click("#setup-done");
    page.see("#board:not(.editing) .inscription", "Morabaraba");
    page.drop_files(&diagonal);
    page.has_men("white", "a7 b6 c5");
    page.see(".inscription", "Morabaraba");
    page.drop_files(&[("own.pgn", "\u{feff}[Rules \"lasker\"]\r\n1. d6 *")]);
    page.see(".inscription", "Lasker");
}

#[test]
fn a_barred_point_says_so_and_outlasts_setting_up() {
    let Some((_scratch, _served, mut page)) = open("--rules zhi-qi", "#analyse") else {
        return;
    };
    page.analyse_under("zhi-qi");
    let position = "WWW/.../.../....../.../.../.B. b 9 10 0 1 marks=a1";
    page.paste(position);
    page.has("#board", "data-position", position);
    page.click("[data-at=a1]");
    page.see("#toast", "barred until placing ends");
    page.click("#analyse-setup");
    page.see("#setup-done:enabled", "");
    page.has("#board.editing", "data-position", position);

    // What is typed counts, though no event has told of it.
    let typed = "WWW/BB./.../....../.../.../... w 9 10 0 3 x1";
    page.evaluate("document.getElementById('setup-text').value = 'WWW w'");
    page.click("#setup-done");
    page.see("#setup-error:not(:empty)", "");
    page.evaluate(&format!(
        "document.getElementById('setup-text').value = '{typed}'"
    ));
    page.click("#setup-done");
    page.has("#board:not(.editing)", "data-position", typed);
    page.click("#analyse-setup");
    page.click("#setup-start");
    page.see("#white-seat", "12 in hand");
    page.click("[data-at=d6]");
    page.fill("#setup-preset", "standard");
    page.click("#setup-done");
    page.has(
        "#board:not(.editing)",
        "data-position",
        ".../.W./.../....../.../.../... w 8 9 0 1",
    );
}

/// Writes legal lines with comments, signs and variations, spelt as mylly spells them.
struct Annotator(u64);

impl Annotator {
    fn below(&mut self, count: usize) -> usize {
        self.0 = mix(self.0 + 1);
        (self.0 >> 8) as usize % count
    }

    fn comment(&mut self) -> String {
        let words = [
            "Safer is",
            "2. a1 (!)",
            "<b>ä</b> \"1-0\"",
            "[%clk 0:01:00]",
        ];
        (words.get(self.below(16))).map_or(String::new(), |it| format!("{{ {it} }} "))
    }

    fn line(&mut self, mut game: Game, depth: usize) -> String {
        let mut text = if depth > 0 {
            self.comment()
        } else {
            String::new()
        };
        for _ in 0..1 + self.below([14, 4, 3, 2][depth]) {
            let moves = game.legal_moves();
            let turn = moves[self.below(moves.len())];
            let sign = ["!", "?!", " $14", "?? $18 $146", " $250"].get(self.below(12));
            let (label, before, after) =
                (move_label(game.position()), self.comment(), self.comment());
            text += &format!("{label} {before}{turn}{} {after}", sign.unwrap_or(&""));
            while depth < 3 && self.below(4) == 0 {
                let inner = self.line(game.clone(), depth + 1);
                text += &format!("({}) {}", inner.trim_end(), self.comment());
            }
            game.play(turn).unwrap();
        }
        text
    }
}

/// The words of a game's moves. Black's number is needed only after an interruption.
fn words(pgn: &str) -> Vec<&str> {
    let moves = pgn.rsplit("\"]\n").next().unwrap();
    let is_plain = |word: &str| {
        word.strip_suffix("...")
            .is_some_and(|it| it.parse::<u8>().is_ok())
    };
    let all = Vec::from_iter(moves.split_whitespace());
    let is_needed = |at: usize| all[at - 1] == "}" || all[at + 1] == "{";
    (0..all.len())
        .filter(|&at| !is_plain(all[at]) || is_needed(at))
        .map(|at| all[at])
        .collect()
}

#[test]
fn annotated_games_come_back_as_they_went_in_and_no_edit_loses_work() {
    let scratch = Scratch::new();
    let served = serve(&scratch, "--nodes 200");
    let paste = |text: &str, rules| served.ask("paste", json!({"text": text, "rules": rules}));
    let pgn = |record| served.ask("pgn", record).as_str().unwrap().to_owned();
    let mut texts = Vec::from_iter((0..60).map(|seed| {
        let mut annotator = Annotator(seed << 32);
        annotator.comment() + &annotator.line(Game::new(Rules::STANDARD), 0) + "1-0"
    }));
    texts.push("1. d6 f4 ({ Safer is } 1... d2 { level. }) { remark } 2. { before } d2 *".into());
    texts.push("1. d6 (1. f4 (1. a1 (1. b2)) (1. c3) 1... d2) (1. g7) *".into());
    let records = Vec::from_iter(
        texts
            .iter()
            .map(|it| paste(it, "standard")["games"][0].take()),
    );
    for (text, record) in texts.iter().zip(&records) {
        assert_eq!(words(&pgn(record.clone())), words(text));
    }
    let signed = paste("1. d6 += f4± 2. d2! N b4 -+ *", "standard")["games"][0].take();
    assert_has(&pgn(signed), "1. d6 $14 f4 $16 2. d2! $146 b4 $19 *");
    assert_eq!(
        paste("1. a7 d1 2. b6 g1", "morabaraba")["games"][0]["rules"],
        "morabaraba"
    );

    let Some(mut page) = Page::open(&served, "#analyse") else {
        return;
    };
    let through_the_tree = page.with_modules(&format!(
        "load('page/tree.js').then((tree) => {}.map((it) => tree.recordOf(it, tree.treeOf(it))))",
        json!(records)
    ));
    for (text, record) in texts.iter().zip(through_the_tree.as_array().unwrap()) {
        assert_eq!(words(&pgn(record.clone())), words(text));
    }

    page.click("#advice-on");
    // A variation outlives the one in whose brackets it stood.
    page.paste("1. d6 (1. f4 (1. a1) (1. b2)) *");
    page.see(".variation .variation", "1. b2");
    page.click(".variation button");
    page.has_men("white", "f4");
    page.click("#analyse-delete");
    page.keeps_analysis(&scratch, "1. d6 (1. a1) (1. b2) *");
    page.click("#analyse-undo");
    page.keeps_analysis(&scratch, "1. d6 (1. f4 (1. a1) (1. b2)) *");
    page.see("#analyse-saved", "Saved");
    page.click("#analyse-open");
    page.click(".removable .small");
    page.click(".removable .danger");
    page.see("#open-list", "No games are here yet");
    assert_eq!(page.text("#analyse-saved"), "");
    page.click("#open-dialog .close");
    page.see("#open-dialog:not([open])", "");

    page.paste("1. a7 b6 2. d7 d6 1-0");
    page.see(".inscription", "Nine Men's Morris");
    page.has_men("black", "b6 d6");
    page.play("g7");
    page.lights("take", "b6 d6");
    page.click("#analyse-delete");
    page.has_men("white", "a7 d7");
    page.play("g4 a1");
    page.keeps_analysis(&scratch, "2. d7 d6 (2... d6 3. g4 a1) 1-0");
    page.press("ArrowUp");
    page.has_men("white", "a7 d7");
    page.evaluate("document.getElementById('analyse-comment').focus()");
    page.press("Escape");
    assert_eq!(page.evaluate("document.activeElement.id"), "status");

    // Each time a move is tried, and play goes on with another.
    let saved = page.with_modules(
        "Promise.all([load('page/study.js'), load('page/api.js')]).then(async ([{Study}, api]) => {
            let state = await api.stateOf({rules: 'standard QuietLimit=0 Repetition=false', start: 'W.W/B.B/.../W.W.B./.../.B./W.B w 0 0', moves: []});
            const study = new Study({version: 1, rules: state.rules.text, start: state.start, moves: []});
            for (let count = 0; count < 40; count++) {
                const [tried, chosen] = state.moves.filter((it) => !it.captures.length);
                const from = study.node;
                study.play({move: tried.move}, false);
                study.node = from;
                study.play({move: chosen.move}, false);
                state = await api.stateAfter(state, chosen.move);
            }
            return api.ask('pgn', study.record);
        })",
    );
    assert_eq!(saved.as_str().unwrap().matches('(').count(), 40);

    // The rest is about a server that has stopped.
    if is_site() {
        return;
    }
    page.download_to(&scratch);
    drop(served);
    page.fill("#analyse-comment", "the last word");
    page.see("#analyse-saved", "Not saved");
    page.click("#analyse-download");
    wait_until(|| scratch.read("analysis.json").ends_with("}\n"));
    scratch
        .run("convert analysis.json --to pgn")
        .expect(0)
        .says("{ the last word }");
}
