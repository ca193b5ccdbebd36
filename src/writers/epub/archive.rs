//! The zip file of an EPUB, with the same bytes on every run.

use std::io::{Cursor, Seek, Write};

use askama::Template;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

/// Level 2 makes a collection a fifth smaller, and its whole build a quarter slower.
const DEFLATE_LEVEL: i64 = 1;

pub(super) struct Archive<W: Write + Seek>(ZipWriter<W>);

impl<W: Write + Seek> Archive<W> {
    pub(super) fn new(writer: W) -> Self {
        Self(ZipWriter::new(writer))
    }

    /// Adds a file at the top of the archive.
    pub(super) fn add_outer(&mut self, name: &str, bytes: &[u8]) -> ZipResult<()> {
        self.start_file(name)?;
        Ok(self.0.write_all(bytes)?)
    }

    /// Adds a page of the publication, without first making a copy of it in its frame.
    pub(super) fn add_page(&mut self, name: &str, page: &impl Template) -> ZipResult<()> {
        self.start_file(&format!("OEBPS/{name}"))?;
        Ok(Template::write_into(page, &mut self.0)?)
    }

    fn start_file(&mut self, name: &str) -> ZipResult<()> {
        let is_dense = name == "mimetype"
            || [".png", ".jpg", ".gif", ".mp3"].iter().any(|ending| name.ends_with(ending));
        // By default an entry names the system that made it, so Windows would give other bytes.
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(0o644);
        let options = if is_dense {
            options.compression_method(CompressionMethod::Stored)
        } else {
            options.compression_level(Some(DEFLATE_LEVEL))
        };
        self.0.start_file(name, options)
    }

    /// Adds a file of the publication itself.
    pub(super) fn add(&mut self, name: &str, bytes: &[u8]) -> ZipResult<()> {
        self.add_outer(&format!("OEBPS/{name}"), bytes)
    }

    /// Appends the files of an archive that another thread has compressed.
    pub(super) fn append(&mut self, other: ZipArchive<Cursor<Vec<u8>>>) -> ZipResult<()> {
        self.0.merge_archive(other)
    }

    pub(super) fn finish(self) -> ZipResult<W> {
        self.0.finish()
    }
}

impl Archive<Cursor<Vec<u8>>> {
    pub(super) fn into_readable(self) -> ZipResult<ZipArchive<Cursor<Vec<u8>>>> {
        self.0.finish_into_readable()
    }
}
