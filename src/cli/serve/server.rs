//! Answers a browser on the loopback address.

use std::net::Ipv4Addr;
use std::sync::{Arc, PoisonError, RwLock};

use tiny_http::{Header, Request, Response, Server};

use super::site::BuiltSite;

pub(super) struct PreviewServer {
    pub(super) address: String,
    site: Arc<RwLock<BuiltSite>>,
}

impl PreviewServer {
    pub(super) fn start(port: u16) -> Result<Self, String> {
        let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
            format!("cannot listen on port {port}: {cause}; choose another with --port")
        })?;
        let (address, site) =
            (format!("http://{}/", server.server_addr()), Arc::<RwLock<BuiltSite>>::default());
        let shown = Arc::clone(&site);
        std::thread::spawn(move || {
            server.incoming_requests().for_each(|request| answer(request, &shown))
        });
        Ok(Self { address, site })
    }

    pub(super) fn show(&self, site: BuiltSite) {
        *self.site.write().unwrap_or_else(PoisonError::into_inner) = site;
    }
}

fn answer(request: Request, site: &RwLock<BuiltSite>) {
    // A web page could otherwise read the book, by pointing a name of its own at this computer.
    let is_local = |host: &Header| {
        matches!(host.value.as_str().split(':').next(), Some("127.0.0.1" | "localhost"))
    };
    let (status, media_type, content) =
        if request.headers().iter().filter(|header| header.field.equiv("Host")).all(is_local) {
            site.read().unwrap_or_else(PoisonError::into_inner).answer(request.url())
        } else {
            (403, "text/plain", b"Open this preview at localhost.".to_vec())
        };
    let headers = [("Content-Type", media_type), ("Cache-Control", "no-store")]
        .into_iter()
        .filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    // A browser that has gone away needs no answer.
    let _ = request.respond(
        headers.fold(Response::from_data(content).with_status_code(status), Response::with_header),
    );
}
