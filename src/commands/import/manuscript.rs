//! Writes the files of a manuscript.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::draft::{Draft, DraftBody};
use super::folder::NewFolder;
use super::settings::{Pinned, settings_text};
use crate::chess::{Evidence, Letters, is_private_symbol};
use crate::error::{Doing, Result};
use crate::games::Notation;
use crate::passes::{ORIGINAL_PAGES, ORIGINAL_PDF, POSITIONS_FILE, SUBCHAPTER_MARK};
use crate::project::{Project, SETTINGS_FILE};
use crate::readers::{is_page_picture, page_pictures};
use crate::script::Metadata;
use crate::writers::{
    ChapterContext, PictureFolder, RemarkedBlock, chapter_text, cut_into_chapters,
};

const STYLESHEET: &str = "style.css";

/// A manuscript as it grows. Its maps go by the index of each input.
pub(super) struct ImportedBook<'a> {
    project: &'a Project,
    folder: &'a NewFolder,
    prose: BTreeMap<usize, Vec<RemarkedBlock>>,
    letters: BTreeMap<usize, Letters>,
    /// The name of each copy of PGN or a list of positions.
    collections: BTreeMap<usize, String>,
    printed: BTreeSet<usize>,
    /// As in a draft.
    descriptive_lead: isize,
    pinned: Pinned,
}

impl<'a> ImportedBook<'a> {
    pub(super) fn new(project: &'a Project, folder: &'a NewFolder) -> Self {
        let (prose, letters, collections, printed, descriptive_lead, pinned) = Default::default();
        Self { project, folder, prose, letters, collections, printed, descriptive_lead, pinned }
    }

    pub(super) fn add(&mut self, Draft { input, body }: Draft) -> Result<()> {
        match body {
            DraftBody::Collection(text) => {
                let name = self.collection_name(input);
                self.folder.append(&name, text.as_bytes())?;
            }
            DraftBody::Prose(mut prose) => {
                self.prose.entry(input).or_default().append(&mut prose.blocks);
                self.letters.insert(input, prose.letters);
                self.descriptive_lead += prose.descriptive_lead;
                // The glyphs that have been solved are now letters.
                prose.men.retain(|(symbol, _)| !is_private_symbol(*symbol));
                self.pinned.men = prose.men;
                if prose.has_printed_pages {
                    self.printed.insert(input);
                }
            }
        }
        Ok(())
    }

    /// A collection is headed by the name of its file, so the copy keeps that.
    fn collection_name(&mut self, input: usize) -> String {
        if let Some(name) = self.collections.get(&input) {
            return name.clone();
        }
        let file = &self.project.files[input];
        let own = Path::new(&file.name).file_name().unwrap_or_default().to_string_lossy();
        let mut name = own.trim_end_matches(".gz").trim_end_matches(".zst").to_owned();
        let is_taken = self.collections.values().any(|other| other.eq_ignore_ascii_case(&name));
        if name.starts_with('.') || !name.contains('.') {
            name = format!("{}.txt", file.stem);
        } else if is_taken {
            name = format!("{}/{name}", file.stem);
        }
        self.collections.insert(input, name.clone());
        name
    }

    pub(super) fn finish(mut self, metadata: &Metadata) -> Result<()> {
        let mut pictures = PictureFolder::default();
        self.write_chapters(metadata, &mut pictures)?;
        self.pinned.cover = metadata.cover.as_ref().map(|cover| pictures.add("cover", cover));
        self.write_pictures(&pictures)?;
        if let Some(stylesheet) = &metadata.stylesheet {
            let css = format!("{}{}", stylesheet.namespaces, stylesheet.rules);
            self.folder.append(STYLESHEET, css.as_bytes())?;
            self.pinned.stylesheet = Some(STYLESHEET);
        }
        let settings = settings_text(&self.project.options, metadata, &self.pinned);
        self.folder.append(SETTINGS_FILE, settings.as_bytes())?;
        // With several, the number of a sheet would not say whose it is.
        if let [input] = Vec::from_iter(self.printed)[..]
            && let Some(path) = self.project.files[input].path()
        {
            keep_original(self.folder, path)?;
        }
        Ok(())
    }

    fn write_chapters(&mut self, metadata: &Metadata, pictures: &mut PictureFolder) -> Result<()> {
        let (chapters, places) =
            cut_into_chapters(std::mem::take(&mut self.prose), &self.collections);
        let mut evidence = Vec::new();
        for chapter in &chapters {
            let context = ChapterContext {
                pictures,
                places: &places,
                language: &metadata.language,
                pointer: &self.project.speaker.pack.position.below,
                input: chapter.input,
                file_name: &chapter.name,
            };
            let mut text = chapter_text(chapter, context);
            if chapter.is_subchapter {
                text = format!("{SUBCHAPTER_MARK}\n\n{text}");
            }
            evidence.push(Evidence::of(&text));
            self.folder.append(&chapter.name, text.as_bytes())?;
        }
        self.pinned.notation = self.notation_to_pin(&evidence);
        if !self.collections.is_empty() {
            let mut files: Vec<_> = chapters.into_iter().map(|own| (own.input, own.name)).collect();
            files.extend(self.collections.clone());
            files.sort_by_key(|(input, _)| *input);
            self.pinned.files = files.into_iter().map(|(_, name)| name).collect();
        }
        Ok(())
    }

    /// The notation is decided for each file, and a short chapter may show less of it than the
    /// whole book did. `chapters` is what each shows.
    fn notation_to_pin(&self, chapters: &[Evidence]) -> Option<Notation> {
        let letters = *self.letters.values().next()?;
        if !self.collections.is_empty() || self.letters.values().any(|own| *own != letters) {
            return None;
        }
        if self.descriptive_lead > 0 {
            return Some(Notation::Descriptive);
        }
        let mut whole = Evidence::default();
        for &chapter in chapters {
            whole.add(chapter);
        }
        let usual = whole.decide(|| Letters::of_language(&self.project.options.primary_language()));
        if chapters.iter().all(|chapter| chapter.decide(|| usual) == letters) {
            return None;
        }
        letters.languages().first()?.parse().ok()
    }

    /// Copies the pictures, and what `positions.toml` says of them that no chapter does.
    fn write_pictures(&self, folder: &PictureFolder) -> Result<()> {
        let mut entries = Vec::new();
        for picture in &folder.pictures {
            let bytes = picture.asset.load().map_err(std::io::Error::other);
            self.folder
                .append(&picture.path, &bytes.doing("copy", Path::new(&picture.old_key))?)?;
            let positions = &self.project.positions;
            if let Some(description) = positions.description(&picture.old_key) {
                let alt = toml::Value::from(description);
                entries.push(format!("[\"{}\"]\nalt = {alt}\n", picture.path));
            } else if let Some(view) = positions.view(&picture.old_key) {
                let side = view.fold_wb("white", "black");
                entries.push(format!("[\"{}\"]\nview = \"{side}\"\n", picture.path));
            }
        }
        if entries.is_empty() {
            return Ok(());
        }
        self.folder.append(POSITIONS_FILE, entries.join("\n").as_bytes())
    }
}

/// Copies the PDF or the scanned pages, which a proofreader sees beside the text.
fn keep_original(folder: &NewFolder, path: &Path) -> Result<()> {
    if !path.is_dir() && !is_page_picture(path) {
        return folder.copy(path, ORIGINAL_PDF);
    }
    for page in page_pictures(path).doing("read", path)? {
        let name = page.file_name().unwrap_or_default().to_string_lossy();
        folder.copy(&page, &format!("{ORIGINAL_PAGES}/{name}"))?;
    }
    Ok(())
}
