//! What each address gives. The proofreader's own are under `/.proof/`, where no page of a book is.

use axum::http::StatusCode;
use percent_encoding::percent_decode_str;
use rotnbook::PrintedPage;

use super::site::BuiltSite;
use super::state::Preview;

/// Where the review page fetches `positions.toml`, and posts it.
pub(super) const ANSWERS: &str = "/.proof/answers";

const STYLE: &str = include_str!("../../../templates/serve/proof.css");
const FAULTS_PAGE: &str = include_str!("../../../templates/serve/faults.html");
const MISSING_PAGE: &str = include_str!("../../../templates/serve/missing.html");
const WAITING_PAGE: &str = include_str!("../../../templates/serve/waiting.html");

/// The braces keep its names apart from those of the page's own script.
const SCRIPT: &str = concat!(
    "\"use strict\";\n{\n",
    include_str!("../../../templates/site/elements.js"),
    include_str!("../../../templates/serve/status.js"),
    include_str!("../../../templates/serve/faults.js"),
    include_str!("../../../templates/serve/printed.js"),
    include_str!("../../../templates/serve/marks.js"),
    include_str!("../../../templates/serve/list.js"),
    include_str!("../../../templates/serve/proof.js"),
    "}\n",
);

pub(super) struct Reply {
    pub(super) status: StatusCode,
    pub(super) media_type: &'static str,
    pub(super) content: Vec<u8>,
}

impl Reply {
    pub(super) fn text(status: StatusCode, text: impl ToString) -> Self {
        Self { status, ..Self::file(".txt", text.to_string()) }
    }

    /// The ending of `name` gives the media type.
    fn file(name: &str, content: impl Into<Vec<u8>>) -> Self {
        Self { status: StatusCode::OK, media_type: media_type(name), content: content.into() }
    }

    /// A page with the proofreader's script, which reloads it when `version` is out of date.
    fn page(status: StatusCode, page: &str, version: &str) -> Self {
        let ours = format!(
            "<link rel=\"stylesheet\" href=\"/.proof/proof.css\">\n\
             <script src=\"/.proof/proof.js\" data-version=\"{version}\" defer></script>\n</head>"
        );
        Self { status, ..Self::file(".html", page.replacen("</head>", &ours, 1)) }
    }
}

pub(super) fn get(path: &str, preview: &Preview) -> Reply {
    let path = percent_decode_str(path).decode_utf8_lossy();
    match (&*path, preview.site()) {
        ("/.proof/status.json", _) => Reply::file(&path, preview.status()),
        ("/.proof/proof.js", _) => Reply::file(&path, SCRIPT),
        ("/.proof/proof.css", _) => Reply::file(&path, STYLE),
        (_, None) => Reply::page(StatusCode::SERVICE_UNAVAILABLE, WAITING_PAGE, ""),
        (_, Some(site)) => from_site(&path, &site, &preview.secret)
            .unwrap_or_else(|cause| Reply::text(StatusCode::UNPROCESSABLE_ENTITY, cause)),
    }
}

fn from_site(path: &str, site: &BuiltSite, secret: &str) -> rotnbook::Result<Reply> {
    let page = |text: &str| Reply::page(StatusCode::OK, text, &site.version);
    let path = if path == "/" { "/index.html" } else { path };
    if let Some(printed) = printed_page(path) {
        return Ok(Reply::file(path, site.proofs.draw(printed)?));
    }
    Ok(match (path, site.files.get(path)) {
        ("/.proof/faults.json", _) => Reply::file(path, site.faults.as_str()),
        ("/.proof/faults.html", _) => page(FAULTS_PAGE),
        ("/.proof/review.html", _) => page(&site.proofs.review_page(secret)?),
        (ANSWERS, _) => Reply::file(".json", site.proofs.answers()?),
        (_, Some(file)) if path.ends_with(".html") => page(&String::from_utf8_lossy(file)),
        (_, Some(file)) => Reply::file(path, file.clone()),
        (_, None) => Reply::page(StatusCode::NOT_FOUND, MISSING_PAGE, &site.version),
    })
}

/// The page that a path such as `/.proof/printed/0/14.png` asks for.
fn printed_page(path: &str) -> Option<PrintedPage> {
    let numbers = path.strip_prefix("/.proof/printed/")?.strip_suffix(".png")?;
    let (input, sheet) = numbers.split_once('/')?;
    Some(PrintedPage { input: input.parse().ok()?, sheet: sheet.parse().ok()? })
}

pub(super) fn save_answers(posted: &[u8], preview: &Preview) -> Reply {
    match preview.site().map(|site| site.proofs.save_answers(posted)) {
        Some(Ok(())) => Reply::text(StatusCode::OK, "saved"),
        Some(Err(cause)) => Reply::text(StatusCode::UNPROCESSABLE_ENTITY, cause),
        None => Reply::text(StatusCode::SERVICE_UNAVAILABLE, "the book is not built yet"),
    }
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" => "image/jpeg",
        "gif" => "image/gif",
        _ => "text/plain; charset=utf-8",
    }
}
