//! Links between the pages of a book become links inside one document.

use std::collections::{HashMap, HashSet};

use percent_encoding::percent_decode_str;

use crate::address::has_scheme;
use crate::document::{DocBlock, DocInline, Paragraph, each_block_mut, each_content_mut};
use crate::source::zip_file::entry_name;

/// A new id for each place that something leads to. Pages have ids of their own, which may clash.
#[derive(Debug, Default)]
pub(super) struct References {
    /// The entries that are a part of the document.
    pub(super) pages: HashSet<String>,
    /// The entries that the new book has its own version of: the cover and the contents.
    pub(super) replaced: HashSet<String>,
    /// By entry and id. The empty id is the start of a page.
    ids: HashMap<(String, String), String>,
}

impl References {
    /// The new id of what the entry `base` means by `address`, if that is in the document.
    pub(super) fn id_of(&mut self, base: &str, address: &str) -> Option<String> {
        let page = entry_name(base, address)
            .filter(|page| !has_scheme(address) && self.pages.contains(page))?;
        let old = address
            .split_once('#')
            .map_or("".into(), |(_, id)| percent_decode_str(id).decode_utf8_lossy());
        let new = format!("ref-{}", self.ids.len() + 1);
        Some(self.ids.entry((page, old.into_owned())).or_insert(new).clone())
    }

    pub(super) fn redirect_links(&mut self, page: &str, blocks: &mut [DocBlock]) {
        each_content_mut(blocks, &mut |content| {
            for mut inline in std::mem::take(content) {
                if let DocInline::Link(link) = &mut inline {
                    if let Some(id) = self.id_of(page, &link.address) {
                        link.address = format!("#{id}");
                    } else if entry_name(page, &link.address)
                        .is_some_and(|name| self.replaced.contains(&name))
                    {
                        content.append(&mut link.content);
                        continue;
                    }
                }
                content.push(inline);
            }
        });
    }

    /// Gives the anchors of a page their new ids, and drops those that nothing leads to.
    pub(super) fn rename_anchors(&self, page: &str, blocks: &mut Vec<DocBlock>) {
        let new_id = |old: &str| self.ids.get(&(page.to_owned(), old.to_owned())).cloned();
        if blocks.first().and_then(DocBlock::paragraph).is_none() {
            blocks.insert(0, DocBlock::Paragraph(Paragraph::default()));
        }
        if let Some(first) = blocks.first_mut().and_then(DocBlock::paragraph_mut) {
            first.content.insert(0, DocInline::Anchor(String::new()));
        }
        each_block_mut(blocks, &mut |block| match block {
            DocBlock::Heading(heading) if !heading.id.is_empty() => {
                heading
                    .content
                    .content
                    .insert(0, DocInline::Anchor(std::mem::take(&mut heading.id)));
            }
            DocBlock::Note(label, _) => {
                *label = new_id(label).unwrap_or_else(|| format!("{page}-{label}"))
            }
            _ => {}
        });
        each_content_mut(blocks, &mut |content| {
            content.retain_mut(|inline| match inline {
                DocInline::Anchor(id) => new_id(id).map(|new| *id = new).is_some(),
                _ => true,
            });
        });
    }
}
