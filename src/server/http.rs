//! Listens on loopback, within limits. Each request to the API gets lines of JSON, as they come.

use std::convert::Infallible;
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::Sender;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use mylly_games::app::{self, Input};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::access::Access;
use super::replies::Response;
use super::{Message, replies};

const MAX_CONNECTIONS: usize = 64;
const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_BODY_BYTES: usize = 4 << 20;
/// The head of a request may take this long to arrive, and then its body.
const PATIENCE: Duration = Duration::from_secs(20);
const INDEX: &str = "page/index.html";
const BUSY: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\n\
    mylly serves 64 connections at once\n";

pub(crate) struct Server {
    listener: TcpListener,
    access: Access,
}

impl Server {
    /// Port 0 is any free one.
    pub(crate) fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let access = Access::new(listener.local_addr()?.port())?;
        Ok(Self { listener, access })
    }

    /// Returns the page's address, with this run's token.
    pub(crate) fn address(&self) -> String {
        self.access.address()
    }

    /// Returns only if it cannot start.
    pub(crate) fn serve(self, mailbox: Sender<Message>) -> io::Result<Infallible> {
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(self.accept(mailbox))
    }

    async fn accept(self, mailbox: Sender<Message>) -> io::Result<Infallible> {
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let (access, places) = (self.access, Arc::new(Semaphore::new(MAX_CONNECTIONS)));
        loop {
            let stream = match listener.accept().await {
                Ok((stream, _)) => stream,
                Err(error) => {
                    log::warn!("cannot accept a connection: {error}");
                    tokio::time::sleep(Duration::from_millis(200)).await;
                    continue;
                }
            };
            let Ok(place) = places.clone().try_acquire_owned() else {
                let _ = stream.into_std().and_then(|mut it| it.write_all(BUSY));
                continue;
            };
            // Otherwise a short answer waits 40 ms for the browser to acknowledge its head.
            let _ = stream.set_nodelay(true);
            let (mailbox, access) = (mailbox.clone(), access.clone());
            let service = service_fn(move |request| {
                let reply = answer(mailbox.clone(), access.admit(&request), request);
                async { Ok::<_, Infallible>(reply.await) }
            });
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(PATIENCE)
                .max_buf_size(MAX_HEAD_BYTES)
                .serve_connection(TokioIo::new(stream), service);
            tokio::spawn(async move {
                if let Err(error) = connection.await {
                    log::debug!("a connection has ended: {error}");
                }
                drop(place);
            });
        }
    }
}

/// `path` is what follows the token, if the request is admitted.
async fn answer(
    mailbox: Sender<Message>,
    path: Option<String>,
    request: Request<Incoming>,
) -> Response {
    let Some(path) = path else {
        let advice = "Open the address that `mylly gui` printed. Each run has a new one.";
        return replies::plain(StatusCode::FORBIDDEN, advice);
    };
    match (request.method(), path.strip_prefix("/api/")) {
        (&Method::GET | &Method::HEAD, None) if path.is_empty() => {
            replies::redirect(&format!("{}/", request.uri().path()))
        }
        (&Method::GET | &Method::HEAD, None) => {
            let file = replies::file(if path == "/" { INDEX } else { &path[1..] });
            file.unwrap_or_else(|| replies::plain(StatusCode::NOT_FOUND, "There is no such page."))
        }
        (&Method::POST, Some(name)) => match read(request.into_body()).await {
            Ok(body) => match parse(name, body).map(Input::Request) {
                Ok(input) => {
                    let message =
                        |responder| Message::Input(Instant::now(), input, Some(responder));
                    replies::lines(|it| drop(mailbox.send(message(it)))).await
                }
                Err(error) => replies::refusal(StatusCode::BAD_REQUEST, error),
            },
            Err((status, why)) => replies::refusal(status, why),
        },
        _ => replies::plain(StatusCode::METHOD_NOT_ALLOWED, "That is the wrong method."),
    }
}

async fn read(body: Incoming) -> Result<Bytes, (StatusCode, &'static str)> {
    let too_long = (StatusCode::PAYLOAD_TOO_LARGE, "the limit is 4 MiB");
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_long);
    }
    match tokio::time::timeout(PATIENCE, Limited::new(body, MAX_BODY_BYTES).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_long),
        Ok(Err(_)) => Err((StatusCode::BAD_REQUEST, "the request broke off")),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, "the request took too long")),
    }
}

/// An upload's body is bytes, and any other body is JSON or empty.
fn parse(name: &str, body: Bytes) -> serde_json::Result<app::Request> {
    let body = match name {
        "upload" => return Ok(app::Request::Upload(body.into())),
        _ if body.is_empty() => Value::Null,
        _ => serde_json::from_slice(&body)?,
    };
    serde_json::from_value(json!({ "name": name, "body": body }))
}
