//! The file that a zip archive is written to.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::Path;

/// Keeps a failure until it is closed. A `ZipWriter` that has met one, as on a full disk, prints
/// it to standard error as debug text when it is dropped.
pub(super) struct ZipTarget {
    file: io::Result<BufWriter<File>>,
    position: u64,
    length: u64,
}

impl ZipTarget {
    pub(super) fn create(path: &Path) -> io::Result<Self> {
        const BUFFER_BYTES: usize = 128 << 10;
        let file = BufWriter::with_capacity(BUFFER_BYTES, File::create(path)?);
        Ok(Self { file: Ok(file), position: 0, length: 0 })
    }

    pub(super) fn close(self) -> io::Result<()> {
        self.file?.flush()
    }

    fn attempt(&mut self, action: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) {
        if let Ok(Err(cause)) = self.file.as_mut().map(action) {
            self.file = Err(cause);
        }
    }
}

impl Write for ZipTarget {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|file| file.write_all(bytes));
        self.position += bytes.len() as u64;
        self.length = self.length.max(self.position);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for ZipTarget {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(position) => position,
            SeekFrom::Current(offset) => self.position.saturating_add_signed(offset),
            SeekFrom::End(offset) => self.length.saturating_add_signed(offset),
        };
        if std::mem::replace(&mut self.position, position) != position {
            self.attempt(|file| file.seek(SeekFrom::Start(position)).map(drop));
        }
        Ok(position)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_reported_on_closing() {
        let mut archive = zip::ZipWriter::new(ZipTarget::create(Path::new("/dev/full")).unwrap());
        archive.start_file("a", zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(b"text").unwrap();
        assert_eq!(
            archive.finish().unwrap().close().unwrap_err().kind(),
            io::ErrorKind::StorageFull
        );
    }
}
