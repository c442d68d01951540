//! Keeps out other users of the machine, and other sites in the browser.

use std::io;

use hyper::Request;
use hyper::header::{HOST, ORIGIN};
use itertools::Itertools;
use subtle::ConstantTimeEq;

#[derive(Clone)]
pub(super) struct Access {
    port: u16,
    token: String,
}

impl Access {
    pub(super) fn new(port: u16) -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        let token = format!("{:032x}", u128::from_le_bytes(bytes));
        Ok(Self { port, token })
    }

    pub(super) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// Returns the path after the token, if the request has it and comes from our own page.
    pub(super) fn admit<B>(&self, request: &Request<B>) -> Option<String> {
        let values = |name| request.headers().get_all(name).iter();
        let host = values(HOST).exactly_one().ok()?.to_str().ok()?;
        let path = request.uri().path().strip_prefix('/')?;
        let (token, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
        let is_admitted = is_this_machine(host)
            && (request.uri().authority()).is_none_or(|it| it.as_str() == host)
            && values(ORIGIN).all(|it| *it == format!("http://{host}"))
            && token.as_bytes().ct_eq(self.token.as_bytes()).into();
        is_admitted.then(|| rest.to_owned())
    }
}

/// Any other name may be a site's own, which it has pointed at this machine. The port may be any,
/// since a tunnel has one of its own.
fn is_this_machine(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    port.parse::<u16>().is_ok() && ["127.0.0.1", "localhost"].contains(&name)
}
