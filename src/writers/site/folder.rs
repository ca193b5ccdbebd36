//! Writes the site's files, each page inside the frame that they all share.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use askama::Template;

use crate::error::{Doing, Result};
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

#[derive(Clone)]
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
        let frame = SiteFrame { edition: self.edition, page, previous, next };
        self.create(&page.name, |file| {
            // Only the frame is gathered here. The body is too large, and is written with no copy.
            let mut file = BufWriter::new(file);
            frame.write_into(&mut file)?;
            file.flush()
        })
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.create(name, |mut file| file.write_all(bytes))
    }

    fn create(&self, name: &str, fill: impl FnOnce(File) -> io::Result<()>) -> Result<()> {
        let path = self.path.join(name);
        let in_new_folder = |_| {
            fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
            File::create(&path)
        };
        File::create(&path).or_else(in_new_folder).and_then(fill).doing("write", &path)
    }
}
