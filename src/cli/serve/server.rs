//! Takes requests on the loopback address, and turns away those that must not be answered.

use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::routes::{ANSWERS, Reply, get, save_answers};
use super::state::Preview;

/// Far more than the `positions.toml` of any book.
const POSTED_BYTES: usize = 16 << 20;

/// How long the body of a request may take to arrive.
const PATIENCE: Duration = Duration::from_secs(30);

/// Starts to answer on another thread, and returns the address.
pub(super) fn start(port: u16, preview: Preview) -> Result<String, String> {
    let refusal =
        |cause| format!("cannot listen on port {port}: {cause}; choose another with --port");
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(refusal)?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refusal)?;
    let address = format!("http://{}/", listener.local_addr().map_err(refusal)?);
    listener.set_nonblocking(true).map_err(refusal)?;
    let listener = {
        let _inside = runtime.enter();
        tokio::net::TcpListener::from_std(listener).map_err(refusal)?
    };
    let router = Router::new().fallback(answer).with_state(preview);
    std::thread::spawn(move || runtime.block_on(axum::serve(listener, router).into_future()));
    Ok(address)
}

async fn answer(State(preview): State<Preview>, request: Request) -> Response {
    let Reply { status, media_type, content } = reply_to(request, preview).await;
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CACHE_CONTROL, "no-store"),
        // No other site may frame the review page, and so trick its reader into saving.
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (status, headers, Body::from(content)).into_response()
}

async fn reply_to(request: Request, preview: Preview) -> Reply {
    let (head, body) = request.into_parts();
    let path = head.uri.path().to_owned();
    if !is_addressed_to_us(&head.headers) {
        return Reply::text(StatusCode::FORBIDDEN, "Open this preview at localhost.");
    }
    if [Method::GET, Method::HEAD].contains(&head.method) {
        return in_background(move || get(&path, &preview)).await;
    }
    if head.method != Method::POST || path != ANSWERS {
        return Reply::text(StatusCode::METHOD_NOT_ALLOWED, "Nothing can be sent to this address.");
    }
    if !is_from_review_page(&head.headers, &preview.secret) {
        let cause = "only the review page of this run of rotnbook serve can save; reload it";
        return Reply::text(StatusCode::FORBIDDEN, cause);
    }
    match tokio::time::timeout(PATIENCE, to_bytes(body, POSTED_BYTES)).await {
        Ok(Ok(posted)) => in_background(move || save_answers(&posted, &preview)).await,
        Ok(Err(_)) => Reply::text(StatusCode::PAYLOAD_TOO_LARGE, "the answers are too long"),
        Err(_) => Reply::text(StatusCode::REQUEST_TIMEOUT, "the answers did not arrive"),
    }
}

/// Drawing a page or waiting for a lock takes long, and must not hold up other requests.
async fn in_background(work: impl FnOnce() -> Reply + Send + 'static) -> Reply {
    let failed = |_| Reply::text(StatusCode::INTERNAL_SERVER_ERROR, "a fault in rotnbook itself");
    tokio::task::spawn_blocking(work).await.unwrap_or_else(failed)
}

/// A web page could otherwise read the book, by pointing a name of its own at this computer.
fn is_addressed_to_us(headers: &HeaderMap) -> bool {
    headers.get_all(header::HOST).iter().all(|host| {
        let name = host.to_str().ok().and_then(|host| host.split(':').next());
        matches!(name, Some("127.0.0.1" | "localhost"))
    })
}

fn is_from_review_page(headers: &HeaderMap, secret: &str) -> bool {
    let value = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
    let own_origin = value("host").map(|host| format!("http://{host}"));
    value("x-rotnbook") == Some(secret)
        && own_origin.is_some_and(|own| value("origin") == Some(own.as_str()))
}
