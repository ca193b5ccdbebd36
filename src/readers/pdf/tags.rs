//! The order of reading that a tagged PDF states.

use std::collections::{HashMap, HashSet};

use hayro::hayro_syntax::object::{Dict, MaybeRef, Object, ObjectIdentifier};

use super::file::PdfFile;

/// The place in that order of each piece of marked content, by its page and its number there.
#[derive(Debug, Default)]
pub(super) struct TagOrder(HashMap<(ObjectIdentifier, i64), usize>);

impl TagOrder {
    pub(super) fn of(file: &PdfFile) -> Self {
        /// Bounds the work on a tree that is made to be endless.
        const MOST_NODES: usize = 4_000_000;
        let root = file.catalogue().and_then(|root| root.get::<Dict<'_>>("StructTreeRoot"));
        let mut pending = Vec::from_iter(root.map(|root| (Object::Dict(root), None)));
        let (mut ranks, mut seen) = (HashMap::new(), HashSet::new());
        for rank in 0..MOST_NODES {
            let Some((node, page)) = pending.pop().filter(|_| pending.len() < MOST_NODES) else {
                break;
            };
            match node {
                Object::Number(mark) => {
                    ranks.extend(page.map(|page| ((page, mark.as_i64()), rank)))
                }
                Object::Array(kids) => {
                    let first = pending.len();
                    for kid in kids.raw_iter() {
                        let kid = match kid {
                            MaybeRef::Ref(id) if seen.insert(id) => file.pdf.xref().get(id.into()),
                            MaybeRef::Ref(_) => None,
                            MaybeRef::NotRef(kid) => Some(kid),
                        };
                        pending.extend(kid.map(|kid| (kid, page)));
                    }
                    pending[first..].reverse();
                }
                Object::Dict(element) => {
                    let page = element.get_ref("Pg").map(ObjectIdentifier::from).or(page);
                    let inner = element.get::<Object<'_>>("K").or_else(|| element.get("MCID"));
                    pending.extend(inner.map(|inner| (inner, page)));
                }
                _ => {}
            }
        }
        Self(ranks)
    }

    pub(super) fn rank(&self, page: ObjectIdentifier, mark: i64) -> Option<usize> {
        self.0.get(&(page, mark)).copied()
    }
}
