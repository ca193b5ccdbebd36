//! `build`: manuscripts and collections become a book.

use std::path::Path;

use super::report_file::write_report;
use super::totals::{Checked, Totals};
use crate::book::{Block, Tally};
use crate::diagnostic::{Code, Finding, listed};
use crate::error::{Error, Result};
use crate::follow::GamesView;
use crate::narrate::{NarrationOptions, Narrator};
use crate::pipeline::{Observer, Purpose, Report, Unit, UnitBody, map_in_order, units};
use crate::project::{Format, Options, Project, Scope};
use crate::source::Sources;
use crate::writers::{
    Append, Edition, EpubWriter, Output, Part, PgnWriter, SiteWriter, Synthesizer, TextWriter,
    Writer, add_narration,
};

/// Makes a book of the files and folders in `paths`, or of the current folder if there are none.
///
/// Faults in the input are diagnostics: the book is still made, with all that is sound. Nothing
/// is written if nothing is sound, or if an input is refused whole and an earlier edition is there.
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
    build_project(&Project::at(paths, options, Scope::Book)?, options, observer, &|_, _| {})
}

/// Where some blocks of a book come from, and what is known of them.
pub(super) struct Batch<'a> {
    /// The index of their file, that of their unit in it, and their own in that unit.
    pub(super) order: [usize; 3],
    pub(super) is_collection: bool,
    pub(super) sources: &'a Sources,
    pub(super) games: &'a GamesView,
    pub(super) findings: &'a [Finding],
}

/// Sees all blocks just before they are put into words, on any thread, and may add to them.
pub(super) type Annotate<'a> = dyn Fn(&mut Vec<Block>, &Batch<'_>) + Sync + 'a;

/// `given` are the options without the book's settings.
pub(super) fn build_project(
    project: &Project,
    given: &Options,
    observer: &mut dyn Observer,
    annotate: &Annotate<'_>,
) -> Result<Report> {
    let (options, metadata) = (&project.options, project.metadata()?);
    project.refuse_as_report()?;
    let formats = options.wanted_formats();
    let synthesizer = synthesizer(given, project, formats, &metadata.language)?;
    let folder = project.output_folder();
    let output = Output::stage(&folder, &metadata.title, &project.identity)?;
    let (file_stem, site_folder) = (output.file_stem(), output.site_folder());
    let units = units(project, Purpose::Build, observer)?;
    let edition = Edition {
        file_stem: &file_stem,
        site_folder: &site_folder,
        metadata: &metadata,
        speaker: &project.speaker,
        dialect: options.dialect(),
        with_pictures: options.has_pictures(),
        with_rotn: options.has_rotn(),
        variations: options.variations,
        is_narrated: synthesizer.is_some(),
        is_recognised: units.is_recognised,
    };
    let narration = NarrationOptions {
        speaker: project.speaker.clone(),
        dialect: edition.with_rotn.then_some(edition.dialect),
        has_solutions_at_end: options.has_solutions_at_end(),
        with_fens: formats.contains(&Format::Html),
        language: options.primary_language(),
        direction: metadata.direction(),
    };
    let wanted = Format::ALL.iter().filter(|format| formats.contains(format));
    let writers = wanted
        .map(|&format| writer(format, edition, output.staging_folder()))
        .collect::<Result<Vec<_>>>()?;
    let mut totals = Totals::new(project, observer);
    let work = |unit| render(unit, project, &narration, &writers, annotate);
    map_in_order(&project.threads, units, work, |rendered| {
        let (checked, parts) = rendered?;
        totals.add(&checked);
        parts.into_iter().try_for_each(|append| append())
    })?;

    let (makes_book, tally) = (totals.makes_book(output.has_earlier_edition())?, totals.tally);
    let mut report = totals.into_report();
    if !makes_book {
        return write_report(report, project);
    }
    if let Some(refusal) = metadata.certified_by.as_ref().and_then(|_| false_claim(&report, &tally))
    {
        return write_report(report, project).and(Err(refusal));
    }
    let pool = &project.threads;
    let finish = || writers.into_iter().map(Writer::finish).collect::<Result<Vec<_>>>();
    let names = pool.install(finish)?.concat();
    if let Some(synthesizer) = &synthesizer {
        let epubs = names.iter().filter(|name| name.ends_with(".epub"));
        let epubs: Vec<_> = epubs.map(|name| output.staging_folder().join(name)).collect();
        let progress = |done, total| observer.progress(done, total);
        add_narration(&epubs, synthesizer, pool, progress)?;
    }
    pool.install(|| output.commit(&names, &project.resources.access))?;
    if let Some(synthesizer) = &synthesizer {
        synthesizer.drop_unused_clips();
    }
    report.outputs = names
        .iter()
        .map(|name| {
            if *name == site_folder {
                folder.join(name).join("index.html")
            } else {
                folder.join(name)
            }
        })
        .collect();
    write_report(report, project)
}

/// What narrates the EPUB, if anything does. `given` are the options without the book's settings.
fn synthesizer(
    given: &Options,
    project: &Project,
    formats: &[Format],
    language: &str,
) -> Result<Option<Synthesizer>> {
    let (voice, folder) = (project.options.voice.as_deref(), project.output_folder());
    match project.options.narrate {
        Some(engine) if formats.contains(&Format::Epub) => {
            Synthesizer::new(engine, voice, language, &folder).map(Some)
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

/// Why the book cannot claim to conform, if it cannot.
fn false_claim(report: &Report, tally: &Tally) -> Option<Error> {
    let mismatches = report.coverage.diagnostics.get(&Code::PositionMismatch).copied().unwrap_or(0);
    let faults = [
        (report.errors + tally.unreadable, "errors"),
        (tally.gaps + tally.losses, "missing text"),
        (tally.raw, "moves that could not be read"),
        (tally.undescribed, "pictures with no description"),
        (tally.unchecked, "unconfirmed positions"),
        (mismatches, "positions that contradict each other"),
    ];
    let faults = listed(faults.into_iter().filter(|(count, _)| *count > 0).map(|(_, fault)| fault));
    (!faults.is_empty()).then(|| {
        Error::settings(format!(
            "the book cannot be certified while it has {faults}; mend those, or remove certified-by"
        ))
    })
}

fn writer<'a>(format: Format, edition: Edition<'a>, folder: &Path) -> Result<Box<dyn Writer + 'a>> {
    Ok(match format {
        Format::Epub => Box::new(EpubWriter::new(edition, folder)?),
        Format::Html => Box::new(SiteWriter::new(edition, folder)),
        Format::Text => Box::new(TextWriter::new(edition, folder)?),
        Format::Pgn => Box::new(PgnWriter::new(edition, folder)?),
    })
}

/// Takes one unit through the last passes, the narrator and every writer, on any thread.
fn render<'a>(
    unit: Unit,
    project: &Project,
    narration: &NarrationOptions,
    writers: &'a [Box<dyn Writer + '_>],
    annotate: &Annotate<'_>,
) -> Result<(Checked, Vec<Append<'a>>)> {
    let file = &project.files[unit.file];
    let (chapter, is_collection) = match &unit.body {
        UnitBody::Section(section) => (section.chapter.clone(), false),
        _ => (None, true),
    };
    let part = Part {
        input: unit.file,
        stem: file.stem.clone(),
        index: unit.index,
        depth: file.depth,
        chapter,
        is_collection,
        file_entry: (is_collection && unit.index == 0 && project.files.len() > 1)
            .then(|| file.title.clone()),
        is_nested: is_collection && project.files.len() > 1,
    };
    let mut renderers: Vec<_> =
        writers.iter().map(|writer| writer.start_part(part.clone())).collect();
    let (mut narrator, mut script) = (Narrator::new(narration, &file.title), Vec::new());
    let (sources, mut order) = (unit.sources.clone(), [unit.file, unit.index, 0]);
    let checked = Checked::read_with_findings(unit, project, |mut blocks, games, findings| {
        let batch = Batch { order, is_collection, sources: &sources, games: &games, findings };
        annotate(&mut blocks, &batch);
        order[2] += 1;
        narrator.set_games(games.clone());
        // One block at a time, so that its words are written while they are still in the cache.
        for block in blocks {
            for renderer in &mut renderers {
                renderer.push_source(&block, &games);
            }
            narrator.narrate(block, &mut script);
            for block in script.drain(..) {
                for renderer in &mut renderers {
                    renderer.push(&block);
                }
            }
            for block in narrator.take_back_matter() {
                for renderer in &mut renderers {
                    renderer.push_at_back(&block);
                }
            }
        }
    });
    let parts = renderers
        .into_iter()
        .map(|renderer| renderer.finish(checked.tally))
        .collect::<Result<_>>()?;
    Ok((checked, parts))
}
