//! `build`: manuscripts and collections become a book.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::check::{Checked, Ledger};
use crate::book::{Tally, file_stem};
use crate::error::{Doing, Error, Result};
use crate::narrate::{Manner, Narrator};
use crate::pipeline::{Body, Observer, Report, Splitter, Unit, map_in_order, thread_pool};
use crate::project::{Format, Options, Pictures, Project, Scope};
use crate::write::{
    Edition, EpubPart, EpubWriter, Flavour, Output, Page, Pager, Part, SiteWriter, Studio,
    TextWriter, add_narration,
};

const SITE_FOLDER: &str = "html";

/// Makes a book of the files and folders in `paths`, or of the current folder if there are none.
///
/// Faults in the input are diagnostics: the book is still made, with all that is sound.
///
/// ```
/// use rotnbook::{Format, Options};
///
/// let folder = tempfile::tempdir()?;
/// let options = Options::new().output(folder.path()).formats([Format::Epub]);
/// let report = rotnbook::build(&["samples/book"], &options, &mut ())?;
/// assert_eq!(report.outputs, [folder.path().join("chess-by-ear.epub")]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If an input is missing, the settings are wrong, the speech engine is missing or fails, or the
/// output cannot be written. Earlier output is then left as it was.
pub fn build(
    paths: &[impl AsRef<Path>],
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Report> {
    let project = Project::at(paths, options, Scope::Book)?;
    let (given, options, metadata) = (options, &project.options, project.metadata()?);
    let formats = if options.formats.is_empty() {
        &[Format::Epub, Format::Html]
    } else {
        &options.formats[..]
    };
    let studio = studio(given, &project, formats, &metadata.language)?;
    let press = Press {
        project: &project,
        formats,
        edition: Edition {
            metadata: &metadata,
            speaker: &project.speaker,
            dialect: options.dialect(),
            with_pictures: options.pictures != Some(Pictures::None),
            is_narrated: studio.is_some(),
        },
        manner: Manner {
            speaker: project.speaker.clone(),
            dialect: options.dialect(),
            with_fens: formats.contains(&Format::Html),
        },
    };
    let folder = project.output_folder();
    let output = Output::stage(&folder)?;
    let mut bindery = Bindery::new(&press, output.staging_folder())?;
    let mut ledger = Ledger::new(&project, observer);
    map_in_order(
        options,
        Splitter::new(&project).numbering_records(),
        |unit| press.print(unit),
        |sheets| {
            let (checked, sheets) = sheets?;
            ledger.add(checked);
            bindery.append(sheets)
        },
    )?;

    let (mut report, tally) = ledger.close();
    if metadata.certified_by.is_some() {
        refuse_false_claim(&report, &tally)?;
    }
    let names = bindery.finish()?;
    if let Some(studio) = &studio {
        let epubs = names.iter().filter(|name| name.ends_with(".epub"));
        let epubs: Vec<_> = epubs.map(|name| output.staging_folder().join(name)).collect();
        let progress = |done, total| observer.progress(done, total);
        add_narration(&epubs, studio, &thread_pool(options)?, progress)?;
    }
    thread_pool(options)?.install(|| output.commit(&names))?;
    report.outputs = names
        .iter()
        .map(|name| {
            if name == SITE_FOLDER {
                folder.join(name).join("index.html")
            } else {
                folder.join(name)
            }
        })
        .collect();
    Ok(report)
}

/// What narrates the EPUB, if anything does. `given` are the options without the book's settings.
fn studio(
    given: &Options,
    project: &Project,
    formats: &[Format],
    language: &str,
) -> Result<Option<Studio>> {
    let (voice, folder) = (project.options.voice.as_deref(), project.output_folder());
    match project.options.narrate {
        Some(engine) if formats.contains(&Format::Epub) => {
            Studio::new(engine, voice, language, &folder).map(Some)
        }
        // A book whose settings ask for narration can still be built as HTML alone.
        Some(_) if given.narrate.is_none() && !given.formats.is_empty() => Ok(None),
        Some(_) => Err(Error::settings(
            "only an EPUB can be narrated; add epub to --format, or leave out --narrate",
        )),
        None if given.voice.is_some() => {
            Err(Error::settings("--voice needs --narrate espeak or --narrate piper"))
        }
        None => Ok(None),
    }
}

fn refuse_false_claim(report: &Report, tally: &Tally) -> Result<()> {
    if report.errors + tally.undescribed + tally.unreadable + tally.unchecked == 0 {
        return Ok(());
    }
    Err(Error::settings(
        "the book cannot be certified while it has errors, pictures with no description or unconfirmed positions; mend those, or remove certified-by",
    ))
}

/// Turns units into pages, on any thread.
struct Press<'a> {
    project: &'a Project,
    formats: &'a [Format],
    edition: Edition<'a>,
    manner: Manner,
}

/// One unit in every format that is wanted.
struct Sheets {
    epub: Option<EpubPart>,
    site: Vec<Page>,
    text: String,
}

impl Press<'_> {
    fn print(&self, mut unit: Unit) -> Result<(Checked, Sheets)> {
        let file = &self.project.files[unit.file];
        let is_collection = !matches!(unit.body, Body::Manuscript(_));
        let part = Part {
            input: unit.file,
            stem: file.stem.clone(),
            index: unit.index,
            depth: file.depth,
            is_collection,
        };
        let pager = |format, flavour| {
            self.formats.contains(&format).then(|| Pager::new(self.edition, flavour, &part))
        };
        let mut pagers = [pager(Format::Epub, Flavour::Epub), pager(Format::Html, Flavour::Site)];
        let mut text = self.formats.contains(&Format::Text).then(|| TextWriter::new(self.edition));
        let mut narrator = Narrator::new(&self.manner);
        let checked = Checked::read(&mut unit, self.project, |blocks| {
            // One block at a time, so that its words are written while they are still in the cache.
            for block in blocks.into_iter().flat_map(|block| narrator.narrate(vec![block])) {
                pagers.iter_mut().flatten().for_each(|pager| pager.push(&block));
                text.iter_mut().for_each(|text| text.push(&block));
            }
        });
        let [epub, site] = pagers.map(|pager| pager.map(Pager::finish));
        let epub =
            epub.map(|pages| EpubPart::pack(pages, checked.tally, self.edition)).transpose()?;
        Ok((
            checked,
            Sheets {
                epub,
                site: site.unwrap_or_default(),
                text: text.map(|writer| writer.text).unwrap_or_default(),
            },
        ))
    }
}

/// Puts the sheets of all units together, in order.
struct Bindery<'a> {
    stem: String,
    epub: Option<EpubWriter<'a>>,
    site: Option<SiteWriter<'a>>,
    text: Option<(File, PathBuf)>,
}

impl<'a> Bindery<'a> {
    fn new(press: &Press<'a>, folder: &Path) -> Result<Self> {
        let (edition, wants) = (press.edition, |format| press.formats.contains(&format));
        let stem = file_stem(&edition.metadata.title, 60, "book");
        let text_path = folder.join(format!("{stem}.txt"));
        let mut bindery = Self {
            epub: wants(Format::Epub)
                .then(|| EpubWriter::new(edition, folder.to_owned()))
                .transpose()?,
            site: wants(Format::Html)
                .then(|| SiteWriter::new(edition, folder.join(SITE_FOLDER)))
                .transpose()?,
            text: wants(Format::Text)
                .then(|| File::create(&text_path).doing("create", &text_path))
                .transpose()?
                .map(|file| (file, text_path)),
            stem,
        };
        bindery.append(Sheets {
            epub: None,
            site: Vec::new(),
            text: TextWriter::title_page(edition),
        })?;
        Ok(bindery)
    }

    fn append(&mut self, sheets: Sheets) -> Result<()> {
        if let Some((writer, part)) = self.epub.as_mut().zip(sheets.epub) {
            writer.append(part)?;
        }
        if let Some(writer) = &mut self.site {
            writer.append(sheets.site)?;
        }
        self.text.as_mut().map_or(Ok(()), |(file, path)| {
            file.write_all(sheets.text.as_bytes()).doing("write", path)
        })
    }

    /// Returns the names of the files and folders that were made.
    fn finish(self) -> Result<Vec<String>> {
        let mut names =
            self.epub.map(|writer| writer.finish(&self.stem)).transpose()?.unwrap_or_default();
        if let Some(writer) = self.site {
            writer.finish()?;
            names.push(SITE_FOLDER.to_owned());
        }
        names.extend(self.text.map(|_| format!("{}.txt", self.stem)));
        Ok(names)
    }
}
