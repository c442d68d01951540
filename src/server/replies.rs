//! The server's responses, and the headers that they all have.

use std::convert::Infallible;
use std::sync::Arc;

use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Channel, Full};
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use mylly_engine::search::Control;
use mylly_games::app::Reply;
use tokio::sync::watch;

/// The page may load and reach nothing but its own server, and no other page may frame it.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const JSON_LINES: &str = "application/x-ndjson";

type Content = UnsyncBoxBody<Bytes, Infallible>;
pub(super) type Response = hyper::Response<Content>;

fn reply(status: StatusCode, kind: &'static str, content: Content) -> Response {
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
    Full::new(text.into()).boxed_unsync()
}

pub(super) fn plain(status: StatusCode, text: &'static str) -> Response {
    reply(status, "text/plain; charset=utf-8", whole(text))
}

/// `path` is that of a file in `web/`.
pub(super) fn file(path: &str) -> Option<Response> {
    let kind = match path.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some(reply(StatusCode::OK, kind, whole(crate::web::file(path)?)))
}

pub(super) fn redirect(path: &str) -> Response {
    let mut reply = plain(StatusCode::TEMPORARY_REDIRECT, "");
    let location = HeaderValue::from_str(path).map(|path| (header::LOCATION, path));
    reply.headers_mut().extend(location);
    reply
}

pub(super) fn refusal(status: StatusCode, why: impl ToString) -> Response {
    reply(status, JSON_LINES, whole(json_line(&Reply::error(why))))
}

fn json_line(reply: &Reply) -> Bytes {
    (serde_json::to_string(reply).expect("every key is a string") + "\n").into()
}

/// The replies to one request go here. Only the latest one waits, so a page that reads slowly
/// holds up neither the app nor any memory.
pub(crate) struct Responder {
    latest: watch::Sender<(StatusCode, Bytes)>,
    /// This is stopped when the page no longer listens.
    pub(super) control: Arc<Control>,
}

impl Responder {
    pub(super) fn send(&self, reply: &Reply) {
        let status = match reply {
            Reply::Error { .. } => StatusCode::BAD_REQUEST,
            _ => StatusCode::OK,
        };
        self.latest.send_replace((status, json_line(reply)));
    }
}

/// Dropping this calls off the work for a request.
struct Listening(Arc<Control>);

impl Drop for Listening {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// Hands a responder to `ask`, and streams the replies until that responder is dropped.
pub(super) async fn lines(ask: impl FnOnce(Responder)) -> Response {
    let ((latest, mut replies), control) = (watch::channel(Default::default()), Arc::default());
    let listening = Listening(Arc::clone(&control));
    ask(Responder { latest, control });
    if replies.changed().await.is_err() {
        return refusal(StatusCode::INTERNAL_SERVER_ERROR, "mylly has no answer");
    }
    let (status, mut line) = replies.borrow_and_update().clone();
    let (mut sender, body) = Channel::new(1);
    tokio::spawn(async move {
        while sender.send_data(line).await.is_ok() && replies.changed().await.is_ok() {
            line = replies.borrow_and_update().1.clone();
        }
    });
    // hyper drops the body when the page goes away.
    let body = body.map_frame(move |frame| {
        let _held = &listening;
        frame
    });
    reply(status, JSON_LINES, body.boxed_unsync())
}
