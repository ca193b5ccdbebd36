//! Writes the site's files, each page inside the frame that they all share.

use std::fs;
use std::path::PathBuf;

use askama::Template;

use crate::error::{Doing, Error, Result};
use crate::writers::edition::Edition;
use crate::writers::pages::Page;

pub(super) const INDEX: &str = "index.html";

#[derive(Template)]
#[template(path = "site/page.html")]
struct SiteFrame<'a> {
    edition: Edition<'a>,
    page: &'a Page,
    previous: Option<&'a str>,
    next: Option<&'a str>,
}

pub(super) struct SiteFolder<'a> {
    pub(super) edition: Edition<'a>,
    pub(super) path: PathBuf,
}

impl SiteFolder<'_> {
    pub(super) fn write_page(
        &self,
        page: &Page,
        previous: Option<&str>,
        next: Option<&str>,
    ) -> Result<()> {
        let mut html = String::with_capacity(page.markup.len() + page.games.len() + 4096);
        SiteFrame { edition: self.edition, page, previous, next }
            .render_into(&mut html)
            .map_err(Error::internal)?;
        self.write(&page.name, html.as_bytes())
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path.join(name);
        let in_new_folder = |_| {
            fs::create_dir_all(path.parent().unwrap_or(&self.path))
                .and_then(|()| fs::write(&path, bytes))
        };
        fs::write(&path, bytes).or_else(in_new_folder).doing("write", &path)
    }
}
