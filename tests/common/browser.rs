//! Drives a headless Chromium through the DevTools protocol, over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Only a browser that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(180);

pub const PHONE: (u32, u32) = (360, 740);
pub const DESKTOP: (u32, u32) = (1280, 800);

const FLAGS: [&str; 8] = [
    "--headless",
    "--remote-debugging-pipe",
    // The sandbox cannot start as root, which is how containers run tests.
    "--no-sandbox",
    "--disable-gpu",
    "--no-first-run",
    "--disable-background-networking",
    "--mute-audio",
    // Nothing is reached but the tests' own servers, which `other.test` is a foreign name for.
    "--host-resolver-rules=MAP other.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/// `MYLLY_BROWSER`, which must then work, or else a browser on the path.
fn find() -> Option<PathBuf> {
    let on_path = || {
        let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
        let names = ["chromium", "google-chrome"].into_iter();
        let mut paths = names.flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
        paths.find(|path| cfg!(unix) && path.is_file())
    };
    std::env::var_os("MYLLY_BROWSER")
        .map(PathBuf::from)
        .or_else(on_path)
}

pub struct Browser {
    child: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    calls: u64,
    /// Everything that the browser has said unasked.
    events: Vec<Value>,
    _profile: TempDir,
}

impl Browser {
    pub fn start() -> Option<Self> {
        let Some(program) = find() else {
            // Written past the harness, which hides what a passing test prints.
            let notice = "\nLEFT OUT: a test in a browser. Install chromium, or name one in MYLLY_BROWSER.\n";
            std::io::stderr().write_all(notice.as_bytes()).unwrap();
            return None;
        };
        let profile = tempfile::tempdir().unwrap();
        // The protocol wants descriptors 3 and 4, which only a shell gives without unsafe code.
        let mut child = Command::new("sh")
            .args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 >/dev/null 2>&1"#])
            .arg(program)
            .args(FLAGS)
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .env("XDG_CONFIG_HOME", profile.path())
            .env("XDG_CACHE_HOME", profile.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, messages) = channel();
        let replies = BufReader::new(child.stdout.take().unwrap()).split(0);
        std::thread::spawn(move || {
            let mut replies = replies.map_while(|bytes| serde_json::from_slice(&bytes.ok()?).ok());
            replies.try_for_each(|message| sender.send(message))
        });
        let mut browser = Self {
            child,
            messages,
            session: None,
            calls: 0,
            events: Vec::new(),
            _profile: profile,
        };
        browser.new_tab();
        Some(browser)
    }

    /// Goes on in a new window. Returns the one before, for [`Browser::switch_to`].
    pub fn new_tab(&mut self) -> Option<Value> {
        let before = self.session.take();
        let target = self.call(
            "Target.createTarget",
            json!({"url": "about:blank", "newWindow": true}),
        );
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        self.session = Some(self.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Page", "Runtime", "Network", "Log"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
        before
    }

    pub fn switch_to(&mut self, tab: Option<Value>) -> Option<Value> {
        std::mem::replace(&mut self.session, tab)
    }

    fn receive(&mut self) -> Value {
        self.messages
            .recv_timeout(PATIENCE)
            .expect("the browser answers")
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        write!(self.child.stdin.as_ref().unwrap(), "{call}\0").unwrap();
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    /// The parameters of each event of this kind since the page was opened.
    pub fn events(&self, method: &str) -> Vec<&Value> {
        let events = self.events.iter().filter(|event| event["method"] == method);
        events.map(|event| &event["params"]).collect()
    }

    pub fn open(&mut self, page: &Path, screen: (u32, u32)) {
        self.visit(&format!("file://{}", page.display()), screen);
    }

    pub fn visit(&mut self, address: &str, (width, height): (u32, u32)) {
        let screen = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600});
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.load("Page.navigate", json!({ "url": address }));
    }

    pub fn reload(&mut self) {
        self.load("Page.reload", json!({}));
    }

    fn load(&mut self, method: &str, params: Value) {
        self.events.clear();
        self.call(method, params);
        while self.events("Page.loadEventFired").is_empty() {
            let event = self.receive();
            self.events.push(event);
        }
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        let mut reply = self.call(
            "Runtime.evaluate",
            json!({"expression": script, "returnByValue": true, "awaitPromise": true}),
        );
        assert!(reply["exceptionDetails"].is_null(), "{script}: {reply}");
        reply["result"]["value"].take()
    }

    /// Waits until `script` gives what `fits`, and returns that.
    #[track_caller]
    pub fn wait_until(&mut self, script: &str, fits: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE / 3;
        loop {
            let value = self.evaluate(script);
            if fits(&value) {
                return value;
            }
            assert!(
                Instant::now() < deadline,
                "{script} is still {value}, in {}",
                self.text("body")
            );
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits until something that `selector` finds has these words in it.
    #[track_caller]
    pub fn see(&mut self, selector: &str, words: &str) {
        let script =
            format!("[...document.querySelectorAll({selector:?})].map(it => it.textContent)");
        let has = |text: &Value| text.as_str().is_some_and(|text| text.contains(words));
        self.wait_until(&script, |texts| texts.as_array().unwrap().iter().any(has));
    }

    pub fn text(&mut self, selector: &str) -> String {
        let text = self.evaluate(&format!("document.querySelector({selector:?}).innerText"));
        text.as_str().unwrap().to_owned()
    }

    /// The values of an attribute over all that `selector` finds, parted by spaces.
    pub fn attributes(&mut self, selector: &str, name: &str) -> String {
        let found = format!("[...document.querySelectorAll({selector:?})]");
        let text = self.evaluate(&format!(
            "{found}.map(it => it.getAttribute({name:?})).join(' ')"
        ));
        text.as_str().unwrap().to_owned()
    }

    pub fn sorted(&mut self, selector: &str, name: &str) -> String {
        let values = self.attributes(selector, name);
        let mut values = Vec::from_iter(values.split(' '));
        values.sort_unstable();
        values.join(" ")
    }

    /// Gives a field its value, as a person's typing or choosing does.
    pub fn fill(&mut self, selector: &str, value: &str) {
        self.evaluate(&format!(
            "{{ const it = document.querySelector({selector:?}); it.value = {};
                for (const kind of ['input', 'change']) it.dispatchEvent(new Event(kind, {{bubbles: true}})) }}",
            json!(value)
        ));
    }

    pub fn press(&mut self, key: &str) {
        self.call(
            "Input.dispatchKeyEvent",
            json!({"type": "keyDown", "key": key, "text": if key == "Enter" { "\r" } else { "" }}),
        );
    }

    /// A real click on the middle of an element, which fails to reach one that is covered.
    #[track_caller]
    pub fn click(&mut self, selector: &str) {
        self.mouse("mousePressed", selector, true);
    }

    pub fn drag(&mut self, from: &str, to: &str) {
        self.mouse("mousePressed", from, false);
        self.mouse("mouseMoved", to, true);
    }

    #[track_caller]
    fn mouse(&mut self, kind: &str, selector: &str, releases: bool) {
        let script = format!(
            "{{ const it = document.querySelector({selector:?}); it?.scrollIntoView({{block: 'nearest'}});
                const box = it?.getBoundingClientRect(); box?.width && [box.x + box.width / 2, box.y + box.height / 2] }}"
        );
        let place = self.wait_until(&script, Value::is_array);
        for kind in [kind]
            .into_iter()
            .chain(releases.then_some("mouseReleased"))
        {
            let event = json!({"type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium ends itself and its helpers when its pipe closes.
        drop(self.child.stdin.take());
        if std::thread::panicking() {
            let _ = self.child.kill();
        }
        let _ = self.child.wait();
    }
}
