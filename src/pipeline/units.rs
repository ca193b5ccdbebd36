//! The units of a whole project, in order.

use std::sync::Arc;

use rayon::prelude::*;

use super::collection::OpenFile;
use super::following::follow_sections;
use super::manuscripts::{Prepared, context, prepare};
use super::parallel::with_progress;
use super::report::Observer;
use super::sections::sections;
use super::unit::{Unit, UnitBody};
use crate::error::Result;
use crate::games::Conventions;
use crate::passes::{
    Manuscript, NotationStyle, ReferenceTargets, ScanSettings, complete_for_book, read_pictures,
};
use crate::progress::Progress;
use crate::project::Project;

/// What the units are for, which decides how much is worked out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The units of a list know their numbers.
    Build,
    Check,
    /// Only the positions that are written out count, so no picture is read.
    Convert,
    /// Every picture is looked at, even one that has a position.
    Scan,
}

/// The units of a book, in order, and what must be known before the first is written.
pub(crate) struct Units<'a> {
    remaining: Box<dyn Iterator<Item = Unit> + 'a>,
    /// Whether a machine has recognised any of the text in pictures of pages.
    pub(crate) is_recognised: bool,
}

impl Iterator for Units<'_> {
    type Item = Unit;

    fn next(&mut self) -> Option<Unit> {
        self.remaining.next()
    }
}

/// Reads every manuscript first, since one may refer to any other. Collections are read as their
/// units are asked for.
pub(crate) fn units<'a>(
    project: &'a Project,
    purpose: Purpose,
    observer: &mut dyn Observer,
) -> Result<Units<'a>> {
    let pool = &project.threads;
    let mut files = with_progress(pool, observer, |progress| {
        progress.expect(project.files.len());
        let prepare = |index| progress.counted(prepare(project, index, progress));
        let mut files: Vec<Prepared> =
            (0..project.files.len()).into_par_iter().map(prepare).collect();
        complete(project, &mut files, purpose, progress).map(|()| files)
    })??;
    report_dead_links(&mut files);
    let manuscripts: Vec<_> = files.iter().map(Prepared::manuscript).collect();
    let is_recognised = manuscripts.iter().flatten().any(|(own, _)| own.is_recognised);
    let style_of = |file: &Option<(&Manuscript, Conventions)>| {
        file.map(|(own, conventions)| NotationStyle::of(&own.blocks, conventions.letters))
    };
    let (targets, styles): (_, Vec<_>) = pool.join(
        || Arc::new(reference_targets(&manuscripts)),
        || manuscripts.par_iter().map(style_of).collect(),
    );
    let cut = |(index, file): (usize, _)| {
        cut(project, index, file, styles[index].unwrap_or_default(), &targets)
    };
    let mut files: Vec<FileUnits> =
        pool.install(|| files.into_par_iter().enumerate().map(cut).collect());
    let mut ready: Vec<&mut Unit> = Vec::new();
    for file in &mut files {
        if let FileUnits::Ready(units) = file {
            ready.extend(units);
        }
    }
    follow_sections(&mut ready, project)?;
    if let Some(FileUnits::Ready(units)) =
        files.iter_mut().find(|file| matches!(file, FileUnits::Ready(_)))
    {
        units[0].faults.extend(project.unused_positions());
    }
    let remaining = files.into_iter().enumerate().flat_map(
        move |(index, file)| -> Box<dyn Iterator<Item = Unit>> {
            match file {
                FileUnits::Ready(units) => Box::new(units.into_iter()),
                FileUnits::Streamed(open) => {
                    let open =
                        open.map_or_else(|| OpenFile::new(&project.files[index]), |open| *open);
                    Box::new(open.into_units(project, index, purpose == Purpose::Build))
                }
            }
        },
    );
    Ok(Units { remaining: Box::new(remaining), is_recognised })
}

/// `manuscripts` has an entry for every file.
fn reference_targets(manuscripts: &[Option<(&Manuscript, Conventions)>]) -> ReferenceTargets {
    let mut targets = ReferenceTargets::default();
    for (index, file) in manuscripts.iter().enumerate() {
        if let Some((manuscript, _)) = file {
            targets.add(index, &manuscript.blocks);
        }
    }
    targets.finish()
}

/// Reads the pictures of all manuscripts together, and takes each through its remaining passes.
fn complete(
    project: &Project,
    files: &mut [Prepared],
    purpose: Purpose,
    progress: &Progress,
) -> Result<()> {
    let reads_pictures = match purpose {
        Purpose::Scan => true,
        Purpose::Convert => false,
        _ => project.options.reads_pictures(),
    };
    if reads_pictures {
        let mut blocks = Vec::new();
        for file in files.iter_mut() {
            if let Prepared::Manuscript(manuscript, ..) = file {
                blocks.push(&mut manuscript.blocks);
            }
        }
        let view = project.options.stated_view();
        read_pictures(&mut blocks, ScanSettings { positions: &project.positions, view, progress })?;
    }
    files.par_iter_mut().enumerate().for_each(|(index, file)| {
        if let Prepared::Manuscript(manuscript, conventions, _) = file {
            complete_for_book(manuscript, &context(project, index, *conventions));
        }
    });
    Ok(())
}

enum FileUnits {
    Ready(Vec<Unit>),
    Streamed(Option<Box<OpenFile>>),
}

fn cut(
    project: &Project,
    index: usize,
    prepared: Prepared,
    style: NotationStyle,
    targets: &Arc<ReferenceTargets>,
) -> FileUnits {
    let file = &project.files[index];
    let (mut units, faults) = match prepared {
        Prepared::Collection(open) => return FileUnits::Streamed(open),
        Prepared::Manuscript(manuscript, conventions, faults) => {
            (sections(*manuscript, index, conventions, style, targets), faults)
        }
        Prepared::Refused(fault) => {
            let sources = Arc::new(file.source(String::new()).into());
            (
                vec![Unit::new(index, sources, UnitBody::Refused, project.conventions(""))],
                vec![fault],
            )
        }
    };
    let share = file.size() / units.len() as u64;
    for unit in units.iter_mut() {
        unit.bytes = share;
    }
    units[0].faults = faults;
    FileUnits::Ready(units)
}

fn report_dead_links(files: &mut [Prepared]) {
    for index in 0..files.len() {
        let Prepared::Manuscript(manuscript, ..) = &mut files[index] else { continue };
        let mut links = std::mem::take(&mut manuscript.far_links);
        links.retain(|link| match &files[link.file] {
            Prepared::Manuscript(target, ..) => !target.ids.contains(&link.id),
            _ => true,
        });
        if let Prepared::Manuscript(manuscript, ..) = &mut files[index] {
            manuscript.findings.extend(links.into_iter().map(|link| link.if_dead));
        }
    }
}
