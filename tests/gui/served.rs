//! A running `mylly gui`, and requests to it with no browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

pub struct Served {
    pub child: Child,
    pub address: String,
    /// With the port.
    pub host: String,
    pub token: String,
}

impl Served {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut address = String::new();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        output.read_line(&mut address).unwrap();
        let ["http:", "", host, token, "\n"] = Vec::from_iter(address.split('/'))[..] else {
            panic!("{address:?} is no address: {:?}", child.wait_with_output());
        };
        Self {
            child,
            host: host.to_owned(),
            token: token.to_owned(),
            address: address.trim().to_owned(),
        }
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        (stream.set_read_timeout(Some(Duration::from_secs(180)))).unwrap();
        stream
    }

    /// The status of the response to `request`, and all of its text.
    pub fn exchange(&self, request: &[u8]) -> (u16, String) {
        let (mut stream, mut response) = (self.connect(), Vec::new());
        // A refusal may close the connection before all is sent.
        let _ = stream.write_all(request);
        let _ = stream.read_to_end(&mut response);
        let response = String::from_utf8(response).unwrap();
        let status = response.split(' ').nth(1).and_then(|it| it.parse().ok());
        (status.unwrap_or(0), response)
    }

    /// In HTTP/1.0 the answers come with no framing.
    fn request(&self, name: &str, body: &[u8]) -> Vec<u8> {
        let (Self { token, host, .. }, length) = (self, body.len());
        let head = format!(
            "POST /{token}/api/{name} HTTP/1.0\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n"
        );
        [head.as_bytes(), body].concat()
    }

    /// The answers to a request of the page's, as they come.
    pub fn answers(&self, name: &str, body: &[u8]) -> impl Iterator<Item = Value> + use<> {
        let mut stream = self.connect();
        stream.write_all(&self.request(name, body)).unwrap();
        let lines = BufReader::new(stream).lines().map(Result::unwrap);
        let lines = lines.skip_while(|line| !line.is_empty()).skip(1);
        lines.map(|line| line.parse().unwrap())
    }

    /// The last answer.
    pub fn ask(&self, name: &str, body: Value) -> Value {
        let answers = self.answers(name, body.to_string().as_bytes());
        answers.last().unwrap()
    }

    /// The game that is being played, as soon as it `fits`.
    pub fn game_when(&self, fits: impl FnMut(&Value) -> bool) -> Value {
        // The server ends each stream after 20 seconds.
        let mut games = (0..9).flat_map(|_| self.answers("follow", b""));
        games.find(fits).unwrap()
    }
}

/// With no warning, as when the machine fails.
impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
