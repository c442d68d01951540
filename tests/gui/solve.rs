//! Solving from the page.

use serde_json::{Value, json};

use crate::common::{MYLLY, Scratch, fixture, wait_until};
use crate::page::Page;
use crate::served::Served;

/// Under `morabaraba`, the built-in values do not reach it.
const FOUR_EACH: &str = "W.W/B.B/.../W...B./.../.B./W.. w 0 0";

fn serve(scratch: &Scratch) -> Served {
    let mut command = scratch.command(MYLLY, "gui --port 0 --no-browser --rules morabaraba");
    command.env("MYLLY_TABLES", "tables");
    Served::start(command)
}

fn ended(served: &Served) -> Value {
    wait_until(|| served.ask("solve", json!("status"))["running"].is_null());
    served.ask("solve", json!("status"))
}

#[test]
fn a_solve_is_estimated_stopped_and_goes_on_after_a_restart() {
    let scratch = Scratch::new();
    let served = serve(&scratch);
    let extent = |men| json!({"preset": "standard", "men": men});
    let cost = served.ask("solve", json!({"estimate": extent(json!(null))}))["cost"].take();
    assert!(cost["disk"].as_u64() > Some(1 << 30) && cost["seconds"].as_f64() > Some(1.0));
    assert_eq!(served.ask("hello", json!(null))["tables"], false);
    let started = served.ask("solve", json!({"start": extent(json!(6))}));
    assert_eq!(started["running"]["men"], 6);
    served.ask("solve", json!("stop"));
    let status = ended(&served);
    assert!(
        status["finished"] == false && status["failure"].is_null(),
        "{status}"
    );
    assert!(!scratch.path("games/solving.json").exists());
    drop(served);

    scratch.write(
        "games/solving.json",
        std::fs::read(fixture("board/solving-1.json")).unwrap(),
    );
    let served = serve(&scratch);
    assert_eq!(ended(&served)["finished"], true);
    assert_eq!(
        served.ask("solve", json!({"estimate": extent(json!(4))}))["cost"]["disk"],
        0
    );
}

#[test]
fn the_values_on_the_page_turn_exact_when_its_solve_ends() {
    let scratch = Scratch::new();
    let served = serve(&scratch);
    let Some(mut page) = Page::open(&served, "#analyse") else {
        return;
    };
    page.see(".inscription", "Morabaraba");
    page.paste(FOUR_EACH);
    page.has_men("white", "a1 a4 a7 g7");
    page.accept("Solve");
    page.see("#solve-cost", "GB of disk space");
    // The page's own choices take too long for a test.
    page.evaluate("document.getElementById('solve-men').append(new Option('', '4'))");
    page.fill("#solve-men", "4");
    page.see("#solve-cost", "MB of disk space");
    page.click("#solve-start:enabled");
    page.see("#toast", "The solve is done");
    page.says("Every value is exact");
}

#[test]
fn a_solve_that_cannot_go_on_is_reported_and_its_note_is_left() {
    let sample = std::fs::read_to_string(fixture("board/solving-1.json")).unwrap();
    let (newer, elsewhere) = (
        sample.replace(":1,", ":2,"),
        sample.replace(":\"tables", ":\"other"),
    );
    for note in [&sample[..20], &newer, &elsewhere] {
        let scratch = Scratch::new();
        scratch.write("games/solving.json", note);
        let status = serve(&scratch).ask("solve", json!("status"));
        assert_eq!(status["failure"]["id"], "solve-not-resumed");
        assert_eq!(scratch.read("games/solving.json"), note);
    }
}
