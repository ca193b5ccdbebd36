//! A book as one or more volumes.

use std::path::{Path, PathBuf};

use super::part::{EpubPart, PartPacker};
use super::volume::Volume;
use crate::book::Tally;
use crate::error::{Doing, Result};
use crate::script::ScriptBlock;
use crate::writers::audio::cue_sheet_of;
use crate::writers::edition::Edition;
use crate::writers::writer::{Append, Appended, Part, PartRenderer, Writer};

pub(crate) struct EpubWriter<'a> {
    edition: Edition<'a>,
    folder: PathBuf,
    /// The finished volumes, and the open one.
    volumes: Appended<(Vec<PathBuf>, Volume)>,
}

impl<'a> EpubWriter<'a> {
    pub(crate) fn new(edition: Edition<'a>, folder: &Path) -> Result<Self> {
        let volumes = Appended::new((Vec::new(), Volume::new(folder.join("1.part"), edition)?));
        Ok(Self { edition, folder: folder.to_owned(), volumes })
    }

    fn append(&self, part: EpubPart) -> Result<()> {
        let (finished, volume) = &mut *self.volumes.get();
        if !volume.has_room_for(&part) {
            let number = finished.len() + 1;
            let next = Volume::new(self.folder.join(format!("{}.part", number + 1)), self.edition)?;
            finished.push(std::mem::replace(volume, next).finish(self.edition, Some(number))?);
        }
        volume.append(part)
    }
}

impl Writer for EpubWriter<'_> {
    fn start_part(&self, part: Part) -> Box<dyn PartRenderer<'_> + '_> {
        Box::new(EpubRenderer { packer: PartPacker::new(self.edition, part), writer: self })
    }

    /// Names the volumes so that they sort in order.
    fn finish(self: Box<Self>) -> Result<Vec<String>> {
        let ((mut finished, volume), stem) = (self.volumes.into_inner(), self.edition.file_stem);
        let count = finished.len() + 1;
        finished.push(volume.finish(self.edition, (count > 1).then_some(count))?);
        let width = count.to_string().len();
        let name = |(path, number): (&PathBuf, usize)| {
            let name = if count == 1 {
                format!("{stem}.epub")
            } else {
                format!("{stem}-{number:0width$}.epub")
            };
            let named = self.folder.join(&name);
            if self.edition.is_narrated {
                std::fs::rename(cue_sheet_of(path), cue_sheet_of(&named)).doing("rename", path)?;
            }
            std::fs::rename(path, named).doing("rename", path).map(|()| name)
        };
        finished.iter().zip(1..).map(name).collect()
    }
}

struct EpubRenderer<'a> {
    packer: PartPacker<'a>,
    writer: &'a EpubWriter<'a>,
}

impl<'a> PartRenderer<'a> for EpubRenderer<'a> {
    fn push(&mut self, block: &ScriptBlock) {
        self.packer.push(block);
    }

    fn push_at_back(&mut self, block: &ScriptBlock) {
        self.packer.push_at_back(block);
    }

    fn finish(self: Box<Self>, tally: Tally) -> Result<Append<'a>> {
        let writer = self.writer;
        let part = self.packer.finish(tally)?;
        Ok(Box::new(move || writer.append(part)))
    }
}
