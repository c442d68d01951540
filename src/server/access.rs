//! Keeps out other users of the machine, and other sites in the browser.

use std::io;

use hyper::Request;
use hyper::header::{HOST, ORIGIN};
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
        let is_our_origin = |origin: &str| {
            let host = origin.strip_prefix("http://");
            host.is_some_and(|host| self.is_our_host(host))
        };
        let path = request.uri().path().strip_prefix('/')?;
        let (token, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
        let is_admitted = values(HOST).count() == 1
            && values(HOST).all(|it| it.to_str().is_ok_and(|it| self.is_our_host(it)))
            && (request.uri().authority()).is_none_or(|it| self.is_our_host(it.as_str()))
            && values(ORIGIN).all(|it| it.to_str().is_ok_and(is_our_origin))
            && token.as_bytes().ct_eq(self.token.as_bytes()).into();
        is_admitted.then(|| rest.to_owned())
    }

    /// Any other name may be a site's own, which it has pointed at this machine.
    fn is_our_host(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        port == self.port.to_string() && ["127.0.0.1", "localhost"].contains(&name)
    }
}
