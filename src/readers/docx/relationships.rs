//! The links from one part of a Word file to the others, and to the web.

use super::xml::attribute;
use crate::diagnostic::Finding;
use crate::readers::parts::{parse_xml, text_of};
use crate::source::zip_file::{ZipFile, entry_name};
use std::collections::HashMap;
use std::sync::Arc;

/// What the ids in one part stand for: the kind of each,
/// and its address or its entry from the root.
#[derive(Debug, Default)]
pub(super) struct Relationships {
    kinds_and_targets: Vec<(String, String)>,
    index_by_id: HashMap<String, usize>,
}

impl Relationships {
    pub(super) fn of(archive: &Arc<ZipFile>, part: &str) -> Result<Self, Finding> {
        let (folder, file) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let (name, mut all) = (format!("{folder}_rels/{file}.rels"), Self::default());
        if !archive.has(&name) {
            return Ok(all);
        }
        let text = text_of(archive, &name)?;
        for relationship in parse_xml(&text, &name)?.root_element().children() {
            let [id, kind, target, mode] = ["Id", "Type", "Target", "TargetMode"]
                .map(|key| attribute(relationship, key).unwrap_or_default());
            let target = if mode == "External" {
                target.to_owned()
            } else {
                format!("/{}", entry_name(part, target).unwrap_or_default())
            };
            all.index_by_id.insert(id.to_owned(), all.kinds_and_targets.len());
            all.kinds_and_targets
                .push((kind.rsplit('/').next().unwrap_or_default().to_owned(), target));
        }
        Ok(all)
    }

    pub(super) fn target(&self, id: &str) -> Option<&str> {
        Some(&self.kinds_and_targets[*self.index_by_id.get(id)?].1)
    }

    pub(super) fn entry(&self, kind: &str) -> Option<&str> {
        self.entries(kind).next()
    }

    pub(super) fn entries<'a, 'k>(
        &'a self,
        kind: &'k str,
    ) -> impl Iterator<Item = &'a str> + use<'a, 'k> {
        let of_kind = self.kinds_and_targets.iter().filter(move |(own, _)| own == kind);
        of_kind.filter_map(|(_, target)| target.strip_prefix('/'))
    }
}
