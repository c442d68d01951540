//! The server's responses, and the headers that they all have.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use http_body_util::{Either, Full};
use hyper::body::{Body, Bytes, Frame};
use hyper::header::{self, HeaderValue};
use hyper::{Response, StatusCode};
use serde_json::json;

use crate::web::gui::outlet::Inlet;

/// The page may load and reach nothing but its own server, and no other page may frame it.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const JSON_LINES: &str = "application/x-ndjson";

type Content = Either<Full<Bytes>, Lines>;
pub(super) type Reply = Response<Content>;

fn reply(status: StatusCode, kind: &'static str, content: Content) -> Reply {
    let mut reply = Response::new(content);
    *reply.status_mut() = status;
    for (name, value) in [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The address holds the token.
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        (reply.headers_mut()).insert(name, HeaderValue::from_static(value));
    }
    reply
}

fn whole(text: impl Into<Bytes>) -> Content {
    Either::Left(Full::new(text.into()))
}

pub(super) fn plain(status: StatusCode, text: &'static str) -> Reply {
    reply(status, "text/plain; charset=utf-8", whole(text))
}

pub(super) fn file(kind: &'static str, text: &'static str) -> Reply {
    reply(StatusCode::OK, kind, whole(text))
}

pub(super) fn redirect(path: &str) -> Reply {
    let mut reply = plain(StatusCode::TEMPORARY_REDIRECT, "");
    let location = HeaderValue::from_str(path).map(|path| (header::LOCATION, path));
    reply.headers_mut().extend(location);
    reply
}

pub(super) fn refusal(status: StatusCode, why: &str) -> Reply {
    reply(status, JSON_LINES, whole(error_line(why) + "\n"))
}

pub(super) fn lines(first: String, rest: Inlet) -> Reply {
    let first = Some(first);
    let lines = Either::Right(Lines { first, rest });
    reply(StatusCode::OK, JSON_LINES, lines)
}

fn error_line(why: &str) -> String {
    json!({ "error": why }).to_string()
}

pub(super) struct Lines {
    first: Option<String>,
    rest: Inlet,
}

impl Body for Lines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let line = match self.first.take() {
            None => ready!(self.rest.answers.poll_recv(context))
                .map(|answer| answer.unwrap_or_else(|refusal| error_line(&refusal.0))),
            first => first,
        };
        Poll::Ready(line.map(|line| Ok(Frame::data((line + "\n").into()))))
    }
}
