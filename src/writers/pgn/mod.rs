//! PGN: every game, study and exercise of a book, for a chess program.
//!
//! `pieces` lists what a part of the book holds, on any thread. `assembly` hangs the author's text
//! on the trees that the follower has found, and `export` writes each game.

mod assembly;
mod export;
mod pieces;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use assembly::Assembly;
use pieces::Pieces;

use super::edition::Edition;
use super::writer::{Append, Appended, Part, PartRenderer, Writer};
use crate::book::{Block, Tally};
use crate::error::{Doing, Result};
use crate::follow::GamesView;
use crate::script::ScriptBlock;

pub(crate) struct PgnWriter {
    name: String,
    path: PathBuf,
    file: File,
    assembly: Appended<Assembly>,
}

impl PgnWriter {
    pub(crate) fn new(edition: Edition<'_>, folder: &Path) -> Result<Self> {
        let name = format!("{}.pgn", edition.file_stem);
        let path = folder.join(&name);
        let file = File::create(&path).doing("create", &path)?;
        Ok(Self { name, path, file, assembly: Appended::new(Assembly::default()) })
    }

    fn write(&self, text: &str) -> Result<()> {
        (&self.file).write_all(text.as_bytes()).doing("write", &self.path)
    }
}

impl Writer for PgnWriter {
    fn start_part(&self, _: Part) -> Box<dyn PartRenderer<'_> + '_> {
        Box::new(PgnPart { writer: self, pieces: Pieces::default() })
    }

    fn finish(self: Box<Self>) -> Result<Vec<String>> {
        let rest = self.assembly.get().finish();
        self.write(&rest)?;
        Ok(vec![self.name])
    }
}

struct PgnPart<'a> {
    writer: &'a PgnWriter,
    pieces: Pieces,
}

impl<'a> PartRenderer<'a> for PgnPart<'a> {
    fn push_source(&mut self, block: &Block, games: &GamesView) {
        self.pieces.add(block, games);
    }

    fn push(&mut self, _: &ScriptBlock) {}

    fn push_at_back(&mut self, _: &ScriptBlock) {}

    fn finish(self: Box<Self>, _: Tally) -> Result<Append<'a>> {
        let Self { writer, pieces } = *self;
        Ok(Box::new(move || {
            let complete = writer.assembly.get().add(pieces);
            writer.write(&complete)
        }))
    }
}
