//! `scan`: reads the positions out of a book's pictures.

mod remarks;
mod sightings;

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use rayon::prelude::*;
use shakmaty::Color;

use super::results::emit;
use crate::book::Diagram;
use crate::chess::GivenPosition;
use crate::diagnostic::Code;
use crate::error::{Doing, Error, Result};
use crate::passes::POSITIONS_FILE;
use crate::pipeline::{Observer, Report, Reporter, map_in_order, thread_pool, units};
use crate::project::{Options, Project, Scope};
use crate::source::{Edit, MediaType, Original};
use crate::vision::{self, Bitmap, BoardImage, PictureError, Verdict, ViewEvidence};
use crate::writers::{clear_leftovers, replace_file, review_page};
use sightings::Sighting;

/// What [`scan`] does with the positions that it reads.
#[non_exhaustive]
pub enum Scanning<'a> {
    /// Writes them as entries in the format of `positions.toml`.
    Print(&'a mut dyn Write),
    /// Adds them to the book's `positions.toml`, keeping all that is there.
    Write,
}

/// What `scan` is there to mend, and so does not complain of.
const UNRELATED: [Code; 6] = [
    Code::PictureWithoutPosition,
    Code::UncheckedPosition,
    Code::DeadLink,
    Code::DroppedContent,
    Code::UnresolvedMove,
    Code::IllegalPosition,
];

/// Learns a book's piece set from the pictures whose positions are known, and reads the others.
/// With [`Options::review`], it also writes a page that sets each picture beside its reading.
///
/// # Errors
///
/// If an input is missing, the settings are wrong, or the results cannot be written.
pub fn scan(
    paths: &[impl AsRef<Path>],
    scanning: Scanning<'_>,
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Report> {
    let project = Project::at(paths, options, Scope::Book)?;
    project.options.review.iter().try_for_each(|path| project.refuse_as_output(path))?;
    let positions = project.resources.root.join(POSITIONS_FILE);
    let is_writing = matches!(scanning, Scanning::Write);
    clear_leftovers(
        project.options.review.as_deref().into_iter().chain(is_writing.then_some(&*positions)),
    );
    let mut reporter = Reporter::for_project(&project, &UNRELATED, observer);
    let mut sightings = Vec::new();
    map_in_order(
        &project.options,
        units(&project, false)?,
        |unit| sightings::in_unit(unit, &project),
        |(mut found, diagnostics)| {
            sightings.append(&mut found);
            reporter.report_all(&diagnostics);
            Ok(())
        },
    )?;
    let mut entries = String::new();
    let mut readings = Vec::new();
    for (sighting, verdict) in read_pictures(distinct(sightings), &project, &mut reporter)? {
        let mut reading = sighting.diagram.filter(|earlier| earlier.is_unchecked);
        if let Verdict::Read { board, viewpoint, evidence } = verdict
            && project.positions.get(&sighting.key).is_none()
        {
            let diagram =
                Diagram { view: viewpoint, ..Diagram::new(GivenPosition::from_placement(board)) };
            entries.push_str(&entry(&sighting.key, &diagram, evidence));
            reporter.report.diagrams += 1;
            reading = Some(diagram);
        }
        readings.extend(reading.map(|diagram| (sighting.key, sighting.asset, diagram)));
    }
    match scanning {
        Scanning::Print(out) => emit(out, entries.trim_start())?,
        Scanning::Write if entries.is_empty() => {}
        Scanning::Write => {
            append(&positions, &entries)?;
            reporter.report.outputs.push(positions);
        }
    }
    if let Some(path) = &project.options.review {
        let page = review_page(&readings, &project.speaker)?;
        replace_file(path, |out| out.write_all(page.as_bytes()).doing("write", path))?;
        reporter.report.outputs.push(path.clone());
    }
    Ok(reporter.report)
}

/// One sighting of each file, with a position if any has one, so that no picture votes twice.
fn distinct(sightings: Vec<Sighting>) -> Vec<Sighting> {
    let mut kept: Vec<Sighting> = Vec::new();
    let mut index_of = HashMap::new();
    for sighting in
        sightings.into_iter().filter(|sighting| sighting.asset.media_type != MediaType::Svg)
    {
        let index = *index_of.entry(sighting.key.clone()).or_insert(kept.len());
        match kept.get_mut(index) {
            None => kept.push(sighting),
            Some(earlier) if earlier.label().is_none() && sighting.label().is_some() => {
                *earlier = sighting
            }
            Some(_) => {}
        }
    }
    kept
}

/// The pictures that show a board, each with what was made of it.
fn read_pictures(
    sightings: Vec<Sighting>,
    project: &Project,
    reporter: &mut Reporter<'_>,
) -> Result<Vec<(Sighting, Verdict)>> {
    let look = |sighting: &Sighting| -> Result<Option<BoardImage>, PictureError> {
        let bytes = sighting.asset.original().map_err(PictureError::Corrupt)?;
        Ok(Bitmap::decode(&bytes)?.board())
    };
    let pool = thread_pool(&project.options)?;
    let images: Vec<_> = pool.install(|| sightings.par_iter().map(look).collect());
    let (mut boards, mut examples) = (Vec::new(), Vec::new());
    for (sighting, image) in sightings.into_iter().zip(images) {
        match image {
            Ok(Some(image)) => {
                // Only Black's viewpoint is ever stated; White's is just the default.
                let label = sighting.label().map(|diagram| vision::KnownPosition {
                    board: diagram.position.board().clone(),
                    viewpoint: Some(diagram.view).filter(|view| view.is_black()),
                });
                examples.push(vision::BookPicture { image, label });
                boards.push(sighting);
            }
            Ok(None) => {}
            Err(error) => reporter.report_all(&[remarks::on_file(&sighting, &error)]),
        }
    }
    let reading = pool.install(|| vision::read_book(&examples));
    for (index, (sighting, verdict)) in boards.iter().zip(&reading.verdicts).enumerate() {
        let unlocks =
            reading.suggestions.iter().find(|best| best.picture == index).map(|best| best.unlocks);
        reporter.report_all(remarks::on_verdict(sighting, verdict, unlocks).as_slice());
    }
    Ok(boards.into_iter().zip(reading.verdicts).collect())
}

/// One table of `positions.toml`, after a blank line.
fn entry(key: &str, diagram: &Diagram, evidence: ViewEvidence) -> String {
    let key = serde_json::Value::from(key);
    let view = if diagram.view == Color::Black { "view = \"black\"\n" } else { "" };
    let caution = if evidence == ViewEvidence::Habit {
        "# No coordinates: taken as seen from the same side as the book's other pictures.\n"
    } else {
        ""
    };
    format!("\n[{key}]\n{caution}fen = \"{}\"\n{view}checked = false\n", diagram.position.to_fen())
}

/// Adds to the end of a file, in its own encoding and with its own line ends.
fn append(path: &Path, entries: &str) -> Result<()> {
    let bytes = if path.exists() {
        let with_entries = |original: Original| {
            let text = original.text();
            let gap = if text.ends_with('\n') { "" } else { "\n" };
            original
                .edited(&[Edit { range: text.len()..text.len(), text: format!("{gap}{entries}") }])
        };
        Original::open(path, None)
            .and_then(with_entries)
            .map_err(|fault| Error::settings(fault.diagnostic(POSITIONS_FILE).to_string()))?
    } else {
        entries.trim_start().into()
    };
    replace_file(path, |out| out.write_all(&bytes).doing("write", path))
}
