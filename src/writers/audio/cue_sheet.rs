//! The cues of one volume, a page a line. They wait in a file beside it until it is narrated, so
//! that a collection of any size fits in memory.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::error::{Doing, Error, Result};
use crate::writers::xhtml::TimedText;

/// Where the sheet of a volume is.
pub(in crate::writers) fn cue_sheet_of(volume: &Path) -> PathBuf {
    volume.with_extension("cues")
}

pub(in crate::writers) struct CueSheet {
    path: PathBuf,
    file: BufWriter<File>,
}

impl CueSheet {
    pub(in crate::writers) fn create(volume: &Path) -> Result<Self> {
        let path = cue_sheet_of(volume);
        Ok(Self { file: BufWriter::new(File::create(&path).doing("create", &path)?), path })
    }

    pub(in crate::writers) fn add(&mut self, page: &str, cues: &[TimedText]) -> Result<()> {
        if cues.is_empty() {
            return Ok(());
        }
        let line = serde_json::to_string(&(page, cues)).map_err(Error::internal)?;
        writeln!(self.file, "{line}").doing("write", &self.path)
    }

    pub(in crate::writers) fn close(mut self) -> Result<()> {
        self.file.flush().doing("write", &self.path)
    }
}

/// The name and the cues of each page of a volume.
pub(super) fn read_cues(
    volume: &Path,
) -> Result<impl Iterator<Item = Result<(String, Vec<TimedText>)>>> {
    let path = cue_sheet_of(volume);
    let lines = BufReader::new(File::open(&path).doing("read", &path)?).lines();
    Ok(lines.map(move |line| {
        serde_json::from_str(&line.doing("read", &path)?).map_err(Error::internal)
    }))
}
