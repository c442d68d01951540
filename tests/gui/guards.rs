//! Who may talk to the server, what they may ask, and how much.

use serde_json::{Value, json};

use crate::common::{DESKTOP, MYLLY, Scratch, assert_has, wait_until};
use crate::page::{Page, new_game, serve};
use crate::served::Served;

const MARKUP: &str = "<img src=x onerror=alert(1)><b>&amp;";

#[test]
fn a_request_needs_the_token_and_our_own_host_and_origin() {
    let scratch = Scratch::new();
    let served = serve(&scratch, "");
    let Served { host, token, .. } = &served;
    let port = host.strip_prefix("127.0.0.1:").unwrap();
    assert!(token.len() == 32 && *token != serve(&scratch, "").token);
    let own = format!("Host: {host}");
    for (line, headers, status) in [
        (format!("GET /{token}/"), own.clone(), 200),
        (format!("GET /{token}"), own.clone(), 307),
        (
            format!("GET /{token}/"),
            format!("Host: localhost:{port}"),
            200,
        ),
        (
            format!("POST /{token}/api/hello"),
            format!("{own}\r\nOrigin: http://{host}"),
            200,
        ),
        ("GET /".to_owned(), own.clone(), 403),
        ("GET /page/main.js".to_owned(), own.clone(), 403),
        ("POST /api/hello".to_owned(), own.clone(), 403),
        (format!("GET /{}/", &token[..31]), own.clone(), 403),
        (format!("GET /{}z/", &token[..31]), own.clone(), 403),
        (format!("GET /{token}0/"), own.clone(), 403),
        (
            format!("GET /{token}/"),
            format!("Host: other.test:{port}"),
            403,
        ),
        // A tunnel has a port of its own.
        (
            format!("POST /{token}/api/hello"),
            "Host: localhost:8000\r\nOrigin: http://localhost:8000".to_owned(),
            200,
        ),
        (format!("GET /{token}/"), "Accept: */*".to_owned(), 403),
        (
            format!("GET /{token}/"),
            format!("{own}\r\nHost: other.test"),
            403,
        ),
        (
            format!("POST /{token}/api/hello"),
            format!("{own}\r\nOrigin: http://other.test:{port}"),
            403,
        ),
        (
            format!("POST /{token}/api/hello"),
            format!("{own}\r\nOrigin: http://127.0.0.1"),
            403,
        ),
        (
            format!("POST /{token}/api/hello"),
            format!("{own}\r\nOrigin: null"),
            403,
        ),
        (format!("GET /{token}/api/hello"), own.clone(), 405),
        (
            format!("GET /{token}/page/../../Cargo.toml"),
            own.clone(),
            404,
        ),
        (
            format!("POST /{token}/api/upload"),
            format!("{own}\r\nContent-Length: 4194305"),
            413,
        ),
    ] {
        let request = format!("{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n");
        let (given, response) = served.exchange(request.as_bytes());
        assert_eq!(given, status, "{request}");
        assert_has(&response, "frame-ancestors 'none'");
    }
}

#[test]
fn a_browser_is_refused_from_elsewhere_and_shows_markup_as_text() {
    let scratch = Scratch::new();
    scratch.write(
        "game.pgn",
        format!("[White \"{MARKUP}\"]\n1. d6 {{{MARKUP}}} f4"),
    );
    scratch.write("other.html", "<title>Another site</title>");
    let engine = shlex::try_join([
        "--engine",
        &format!("cmd={MYLLY}"),
        &format!("name={MARKUP}"),
    ]);
    let served = serve(
        &scratch,
        &format!("game.pgn --nodes 200 {}", engine.unwrap()),
    );
    let Some(mut page) = Page::open(&served, "") else {
        return;
    };
    for place in [
        "#review-title",
        "#white-seat",
        "#review-moves",
        "#review-summary",
        "#white-player",
    ] {
        page.see(place, MARKUP);
    }
    page.click("#review-analyse");
    page.see("#analyse-moves", MARKUP);
    page.click("#analyse-open");
    page.see(".entry", MARKUP);
    page.fill("#open-text", &format!("[Rules \"{MARKUP}\"]\n1. d6"));
    page.click("#open-read");
    page.see("#open-error", "<img");
    assert_eq!(
        page.evaluate("document.querySelectorAll('img, b').length"),
        1
    );
    let upload = "fetch('api/upload', {method: 'POST', body: 'x'.repeat(4194305)}).then(it => it.status, () => 'cut')";
    assert!([json!(413), json!("cut")].contains(&page.evaluate(upload)));

    let elsewhere = served.address.replace("127.0.0.1", "other.test");
    for address in [format!("http://{}/", served.host), elsewhere] {
        page.visit(&address, DESKTOP);
        assert_eq!(
            page.events("Network.responseReceived")[0]["response"]["status"],
            403
        );
    }
    page.open(&scratch.path("other.html"), DESKTOP);
    let request = json!({"method": "POST", "mode": "no-cors", "body": new_game(None, json!(["person", "person"])).to_string()});
    let sent = page.evaluate(&format!(
        "fetch('{}api/begin', {request}).then(it => it.type)",
        served.address
    ));
    assert_eq!(
        (sent, served.game_when(|_| true)["game"].take()),
        (json!("opaque"), json!(1))
    );
}

#[test]
fn the_page_can_name_no_program_no_file_and_no_option() {
    let scratch = Scratch::new();
    scratch.write("private.pgn", "1. d6");
    let served = serve(&scratch, "");
    let line = |rules, moves: Value| json!({"rules": rules, "start": null, "moves": moves});
    let advice = |line| json!({"line": line, "brief": true});
    let smuggled = "\nsetoption name Log File value log";
    for (name, body, why) in [
        ("open", json!("private.pgn"), "no such game"),
        ("resume", json!("../private.pgn"), "no such game"),
        (
            "begin",
            new_game(None, json!([{"cmd": "sh"}, "person"])),
            "unknown variant",
        ),
        (
            "begin",
            new_game(None, json!([{"engine": "sh"}, "person"])),
            "no such engine",
        ),
        (
            "begin",
            new_game(None, json!([{"level": 21}, "person"])),
            "from 0 to 20",
        ),
        (
            "begin",
            new_game(
                Some(&format!("startpos{smuggled}")),
                json!(["person", "person"]),
            ),
            "",
        ),
        (
            "advise",
            advice(line("standard TablePath=log", json!([]))),
            "TablePath",
        ),
        (
            "advise",
            advice(line("standard", json!([format!("d6{smuggled}")]))),
            "d6",
        ),
        (
            "state",
            line("standard", json!(vec!["d6"; 2001])),
            "2000 turns at most",
        ),
        ("setoption", json!(null), "unknown variant"),
    ] {
        let answer = served.ask(name, body);
        assert_has(answer["error"].as_str().expect(name), why);
    }
    assert_eq!(scratch.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn connections_and_uploads_have_limits() {
    let scratch = Scratch::new();
    let served = serve(&scratch, "");
    let Served { host, token, .. } = &served;
    let head =
        format!("POST /{token}/api/upload HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n");
    let idle = Vec::from_iter((0..64).map(|_| served.connect()));
    assert_eq!(served.exchange(b"").0, 503);
    drop(idle);
    let empty = format!("{head}Content-Length: 9\r\n\r\nstandard\n");
    wait_until(|| served.exchange(empty.as_bytes()).0 == 200);

    let chunk = format!(
        "Transfer-Encoding: chunked\r\n\r\n400001\r\n{}",
        " ".repeat(0x40_0001)
    );
    assert_eq!(served.exchange((head + &chunk).as_bytes()).0, 413);
    let many = served
        .answers(
            "upload",
            format!("standard\n{}", "1. d6 1-0\n".repeat(2001)).as_bytes(),
        )
        .last();
    assert_has(
        many.unwrap()["error"].as_str().unwrap(),
        "more than 2000 games",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_opened_at_the_address() {
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    scratch.write(
        "bin/xdg-open",
        "#!/bin/sh\nread -r _ _ _ _ group _ < /proc/$$/stat\necho \"$1 $group\" > opened\n",
    );
    std::fs::set_permissions(
        scratch.path("bin/xdg-open"),
        PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    let mut command = scratch.command(MYLLY, "gui --port 0");
    command.env("PATH", scratch.path("bin"));
    let served = Served::start(command);
    wait_until(|| {
        scratch
            .read("opened")
            .starts_with(&format!("{} ", served.address))
    });
    // Ctrl-C goes to a whole process group, which must not be the browser's.
    let own = std::fs::read_to_string(format!("/proc/{}/stat", served.child.id())).unwrap();
    assert_ne!(
        scratch.read("opened").split_whitespace().nth(1),
        own.split(' ').nth(4)
    );
}

#[cfg(unix)]
#[test]
fn under_nohup_a_hang_up_is_ignored() {
    let scratch = Scratch::new();
    let arguments = format!(
        "{} gui --port 0 --no-browser",
        shlex::try_quote(MYLLY).unwrap()
    );
    let served = Served::start(scratch.command("nohup", &arguments));
    scratch
        .command("sh", &format!("-c 'kill -HUP {}'", served.child.id()))
        .status()
        .unwrap();
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert_eq!(served.ask("hello", json!(null))["levels"], 20);
}

#[test]
fn many_windows_take_turns_to_follow_the_game() {
    let scratch = Scratch::new();
    let served = serve(&scratch, "");
    let mut followers = [(); 4].map(|()| {
        let mut games = served.answers("follow", b"");
        games.next().unwrap();
        games
    });
    assert_eq!(followers[0].next(), None);
    served.ask("begin", new_game(None, json!(["person", "person"])));
    assert_eq!(followers[3].next().unwrap()["game"], 2);
}

#[test]
fn following_ends_before_safari_would_give_up_and_the_page_goes_on() {
    let scratch = Scratch::new();
    let served = serve(&scratch, "");
    let mut page = Page::open(&served, "");
    page.iter_mut().for_each(|it| it.says("Your move"));
    // This stream began after the page's, so that one has ended too.
    let mut games = served.answers("follow", b"");
    assert_eq!(games.next().unwrap()["game"], 1);
    assert_eq!(games.next(), None);
    let Some(mut page) = page else { return };
    served.ask("begin", new_game(None, json!(["person", "person"])));
    page.says("White to move");
    assert_eq!(
        page.evaluate("document.getElementById('gone').hidden"),
        true
    );
}
