//! Copies one EPUB, and adds the sound of its pages. Only a few clips are ever in memory.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::Path;

use rayon::ThreadPool;
use rayon::prelude::*;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

use super::smil::Overlay;
use super::{Synthesizer, mp3, package};
use crate::error::{Doing, Result};
use crate::writers::audio::cue_sheet::{cue_sheet_of, read_cues};
use crate::writers::xhtml::{Recitation, TimedText};
use crate::writers::zip_target::ZipTarget;

const FOLDER: &str = "OEBPS/";
const PACKAGE: &str = "content.opf";

/// Enough that threads seldom wait for each other, and few enough that progress moves.
const LINES_PER_THREAD: usize = 16;

pub(super) struct FinishedVolume<'a> {
    path: &'a Path,
    archive: ZipArchive<BufReader<File>>,
}

impl<'a> FinishedVolume<'a> {
    pub(super) fn open(path: &'a Path) -> Result<Self> {
        let file = BufReader::new(File::open(path).doing("read", path)?);
        Ok(Self { path, archive: ZipArchive::new(file).doing("read", path)? })
    }

    fn text(&mut self, name: &str) -> Result<String> {
        let file = self.archive.by_name(&format!("{FOLDER}{name}")).doing("read", self.path)?;
        io::read_to_string(file).doing("read", self.path)
    }

    pub(super) fn narrate(
        mut self,
        synthesizer: &Synthesizer,
        pool: &ThreadPool,
        line_done: &mut dyn FnMut(),
    ) -> Result<()> {
        let (path, package) = (self.path.with_extension("narrated"), self.text(PACKAGE)?);
        let file = ZipTarget::create(&path).doing("create", &path)?;
        let mut copy = Narrated { path: &path, archive: ZipWriter::new(file) };
        self.copy_all_but_the_package(&mut copy)?;
        let mut overlays = Vec::new();
        for page in read_cues(self.path)? {
            let (page, cues) = page?;
            let lines: Vec<&Recitation> = cues.iter().filter_map(TimedText::line).collect();
            let mut overlay = Overlay { page, lengths: Vec::new() };
            copy.start(&overlay.file("mp3"), CompressionMethod::Stored)?;
            for batch in lines.chunks(pool.current_num_threads() * LINES_PER_THREAD) {
                let clips = batch.par_iter().with_max_len(1).map(|line| synthesizer.record(line));
                for clip in pool.install(|| clips.collect::<Result<Vec<_>>>())? {
                    copy.write(&clip)?;
                    overlay.lengths.push(mp3::milliseconds(&clip));
                    line_done();
                }
            }
            copy.add(&overlay.file("smil"), &overlay.smil(&cues))?;
            overlays.push(overlay);
        }
        copy.add(PACKAGE, &package::with_overlays(&package, &overlays)?)?;
        copy.archive.finish().doing("write", &path)?.close().doing("write", &path)?;
        // Windows cannot replace a file that is open.
        drop(self.archive);
        let sheet = cue_sheet_of(self.path);
        fs::remove_file(&sheet).doing("remove", &sheet)?;
        fs::rename(&path, self.path).doing("replace", self.path)
    }

    fn copy_all_but_the_package(&mut self, copy: &mut Narrated<'_>) -> Result<()> {
        let package = format!("{FOLDER}{PACKAGE}");
        for index in 0..self.archive.len() {
            let file = self.archive.by_index_raw(index).doing("read", self.path)?;
            if *file.name().doing("read", self.path)? != *package {
                copy.archive.raw_copy_file(file).doing("write", copy.path)?;
            }
        }
        Ok(())
    }
}

struct Narrated<'a> {
    path: &'a Path,
    archive: ZipWriter<ZipTarget>,
}

impl Narrated<'_> {
    fn start(&mut self, name: &str, method: CompressionMethod) -> Result<()> {
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::default())
            .system(zip::System::Unix)
            .unix_permissions(0o644)
            .compression_method(method);
        self.archive.start_file(format!("{FOLDER}{name}"), options).doing("write", self.path)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.archive.write_all(bytes).doing("write", self.path)
    }

    fn add(&mut self, name: &str, text: &str) -> Result<()> {
        self.start(name, CompressionMethod::Deflated)?;
        self.write(text.as_bytes())
    }
}
