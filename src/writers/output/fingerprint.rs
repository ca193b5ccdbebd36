//! Tells whether someone has changed a file since it was made.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

/// The length and the checksum of a file. A link or a folder has none.
pub(super) fn fingerprint(path: &Path) -> Option<String> {
    const BUFFER_BYTES: usize = 64 << 10;
    let length = path.symlink_metadata().ok().filter(|found| found.is_file())?.len();
    let mut reader = BufReader::with_capacity(BUFFER_BYTES, File::open(path).ok()?);
    let mut checksum = crc32fast::Hasher::new();
    loop {
        let bytes = reader.fill_buf().ok()?;
        if bytes.is_empty() {
            return Some(format!("{length}-{:08x}", checksum.finalize()));
        }
        checksum.update(bytes);
        let read = bytes.len();
        reader.consume(read);
    }
}
