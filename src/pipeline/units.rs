//! The units of a whole project, in order.

use std::sync::Arc;

use rayon::prelude::*;

use super::collection::OpenFile;
use super::manuscripts::{Prepared, prepare};
use super::parallel::thread_pool;
use super::sections::sections;
use super::unit::{Unit, UnitBody};
use crate::error::Result;
use crate::project::Project;

/// Reads every manuscript first, since one may refer to any other. Collections are read as their
/// units are asked for. Only with `numbers_records` do the units of a list know their numbers.
pub(crate) fn units(
    project: &Project,
    numbers_records: bool,
) -> Result<impl Iterator<Item = Unit>> {
    let prepare_all =
        || (0..project.files.len()).into_par_iter().map(|index| prepare(project, index)).collect();
    let mut files: Vec<Prepared> = thread_pool(&project.options)?.install(prepare_all);
    report_dead_links(&mut files);
    Ok(files.into_iter().enumerate().flat_map(
        move |(index, prepared)| -> Box<dyn Iterator<Item = Unit>> {
            let file = &project.files[index];
            let (mut units, faults) = match prepared {
                Prepared::Collection(open) => {
                    let open = open.map_or_else(|| OpenFile::new(file), |open| *open);
                    return Box::new(open.into_units(project, index, numbers_records));
                }
                Prepared::Manuscript(manuscript, conventions, faults) => {
                    (sections(*manuscript, index, conventions), faults)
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
            units.iter_mut().for_each(|unit| unit.bytes = share);
            units[0].faults = faults;
            Box::new(units.into_iter())
        },
    ))
}

fn report_dead_links(files: &mut [Prepared]) {
    for index in 0..files.len() {
        let Prepared::Manuscript(manuscript, ..) = &mut files[index] else { continue };
        let mut links = std::mem::take(&mut manuscript.far_links);
        links.retain(|link| !matches!(&files[link.file], Prepared::Manuscript(target, ..) if target.ids.contains(&link.id)));
        if let Prepared::Manuscript(manuscript, ..) = &mut files[index] {
            manuscript.findings.extend(links.into_iter().map(|link| link.if_dead));
        }
    }
}
