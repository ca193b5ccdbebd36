//! What every page of an EPUB has around its body.

use askama::Template;

use crate::writers::edition::Edition;

#[derive(Template)]
#[template(path = "epub/page.xhtml", escape = "html")]
pub(super) struct EpubFrame<'a> {
    language: &'a str,
    direction: &'a str,
    title: &'a str,
    body: &'a str,
}

pub(super) fn framed<'a>(edition: Edition<'a>, title: &'a str, body: &'a str) -> EpubFrame<'a> {
    EpubFrame { language: &edition.metadata.language, direction: edition.direction(), title, body }
}
