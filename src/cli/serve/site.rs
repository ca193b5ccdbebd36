//! A built site in memory. Nothing else can be served, and no request sees half a build.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::Path;

use percent_encoding::percent_decode_str;
use walkdir::WalkDir;

const RELOAD: &str = include_str!("../../../templates/serve/reload.js");

#[derive(Default)]
pub(super) struct BuiltSite {
    /// By their paths from the site's root, each with a slash before it.
    files: BTreeMap<String, Vec<u8>>,
    /// A digest of all files, so that a change which alters nothing reloads nothing.
    version: u64,
}

impl BuiltSite {
    pub(super) fn load(folder: &Path) -> io::Result<Self> {
        let mut files = BTreeMap::new();
        for entry in WalkDir::new(folder) {
            let entry = entry?;
            if let Ok(path) = entry.path().strip_prefix(folder)
                && entry.file_type().is_file()
            {
                files.insert(
                    path.iter().map(|part| format!("/{}", part.display())).collect(),
                    std::fs::read(entry.path())?,
                );
            }
        }
        Ok(Self { version: BuildHasherDefault::<DefaultHasher>::default().hash_one(&files), files })
    }

    /// The status, media type and content for the target of a request.
    pub(super) fn answer(&self, target: &str) -> (u16, &'static str, Vec<u8>) {
        let path =
            percent_decode_str(target.split('?').next().unwrap_or_default()).decode_utf8_lossy();
        let path = if path == "/" { "/index.html" } else { &path };
        match self.files.get(path) {
            _ if path == "/.version" => (200, media_type(".txt"), self.version.to_string().into()),
            Some(page) if path.ends_with(".html") => {
                (200, media_type(path), self.reloading(&String::from_utf8_lossy(page)))
            }
            Some(file) => (200, media_type(path), file.clone()),
            None => (
                404,
                media_type(".html"),
                self.reloading(include_str!("../../../templates/serve/missing.html")),
            ),
        }
    }

    fn reloading(&self, page: &str) -> Vec<u8> {
        page.replacen(
            "</body>",
            &format!("<script data-version=\"{}\">{RELOAD}</script></body>", self.version),
            1,
        )
        .into()
    }
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" => "image/jpeg",
        "gif" => "image/gif",
        _ => "text/plain; charset=utf-8",
    }
}
