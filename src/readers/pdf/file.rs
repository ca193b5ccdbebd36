//! Opens a PDF, and reads its catalogue.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use hayro::hayro_syntax::object::{Dict, ObjectIdentifier};
use hayro::hayro_syntax::{LoadPdfError, Pdf};

use super::streams::{check_object_streams, damaged_streams};
use super::strings::text_at;
use crate::diagnostic::{Code, Finding};
use crate::error::in_words;
use crate::limits::{NESTING, PDF_BYTES, PDF_PAGES};
use crate::source::Location;
use crate::source::zip_file::damaged;

pub(super) struct PdfFile {
    pub(super) pdf: Pdf,
    /// Canonical.
    pub(super) path: PathBuf,
}

impl PdfFile {
    pub(super) fn open(path: &Path) -> Result<Self, Finding> {
        const SPLIT: &str = "split it into parts, with qpdf for example";
        let unreadable = |cause: std::io::Error| {
            let is_large = cause.kind() == std::io::ErrorKind::FileTooLarge;
            let (code, hint) = if is_large {
                (Code::LimitExceeded, SPLIT)
            } else {
                (Code::UnreadableFile, "check that you may read it")
            };
            Finding::of_file(code, format!("this file cannot be read: {}", in_words(&cause)), hint)
        };
        let bytes = Location::File(path.to_owned()).read(PDF_BYTES).map_err(unreadable)?;
        check_object_streams(&bytes)?;
        let pdf = match std::panic::catch_unwind(|| Pdf::new(bytes)) {
            Ok(Ok(pdf)) if !pdf.pages().is_empty() => pdf,
            Ok(Err(LoadPdfError::Decryption(_))) => {
                let hint = "open it with its password and save a copy without, with qpdf \
                    --decrypt for example";
                return Err(Finding::of_file(
                    Code::UnreadableFile,
                    "this PDF is locked by a password or by DRM",
                    hint,
                ));
            }
            _ => return Err(damaged("it is not a whole PDF")),
        };
        if pdf.pages().len() > PDF_PAGES {
            return Err(Finding::of_file(
                Code::LimitExceeded,
                format!("this PDF has more than {PDF_PAGES} pages, and is left out"),
                SPLIT,
            ));
        }
        Ok(Self { pdf, path: dunce::canonicalize(path).map_err(unreadable)? })
    }

    /// Fails if the file expands past the limit.
    pub(super) fn damaged_streams(&self) -> Result<HashSet<ObjectIdentifier>, Finding> {
        let check = std::panic::AssertUnwindSafe(|| damaged_streams(&self.pdf));
        std::panic::catch_unwind(check).unwrap_or_else(|_| Err(damaged("it is not a whole PDF")))
    }

    /// Whether it says that it has more pages than can be found.
    pub(super) fn lacks_pages(&self) -> bool {
        let stated =
            self.catalogue().and_then(|root| root.get::<Dict<'_>>("Pages")?.get::<usize>("Count"));
        stated.is_some_and(|stated| stated > self.pdf.pages().len())
    }

    pub(super) fn has_attachments(&self) -> bool {
        let names = self.catalogue().and_then(|root| root.get::<Dict<'_>>("Names"));
        names.is_some_and(|names| names.contains_key("EmbeddedFiles"))
    }

    pub(super) fn catalogue(&self) -> Option<Dict<'_>> {
        self.pdf.xref().get(self.pdf.xref().root_id())
    }

    /// Whether its end is missing. What there is of such a file can often be read all the same.
    pub(super) fn is_cut_short(&self) -> bool {
        let bytes: &[u8] = self.pdf.data().as_ref();
        memchr::memmem::rfind(&bytes[bytes.len().saturating_sub(1 << 14)..], b"%%EOF").is_none()
    }

    /// The depth and title of each bookmark, in order.
    pub(super) fn outline(&self) -> Vec<(usize, String)> {
        /// Bookmarks may lead to each other in a circle.
        const MOST: usize = 20_000;
        let first = self
            .catalogue()
            .and_then(|root| root.get::<Dict<'_>>("Outlines")?.get::<Dict<'_>>("First"));
        let (mut entries, mut pending) =
            (Vec::new(), Vec::from_iter(first.map(|first| (0, first))));
        while entries.len() < MOST
            && let Some((depth, entry)) = pending.pop()
        {
            entries.push((depth, text_at(&entry, "Title").unwrap_or_default()));
            pending.extend(entry.get("Next").map(|next| (depth, next)));
            pending.extend(
                entry.get("First").filter(|_| depth < NESTING).map(|first| (depth + 1, first)),
            );
        }
        entries
    }
}
