//! The page numbers that a PDF states, such as `xii` and `37`.

use hayro::hayro_syntax::object::{Array, Dict, Name};

use super::file::PdfFile;
use super::strings::text_at;
use crate::limits::PDF_PAGES;
use crate::structure::counted_label;

/// The label of each page. There are none if they only count the sheets from 1, as most do: the
/// numbers that are printed then say more.
pub(super) fn page_labels(file: &PdfFile) -> Vec<Option<String>> {
    let ranges = ranges(file);
    let label = |page: usize| {
        let (first, range) =
            ranges[..ranges.partition_point(|(first, _)| *first <= page)].last()?;
        let number = range.get::<u32>("St").unwrap_or(1).saturating_add((page - first) as u32);
        let number = match range.get::<Name<'_>>("S").as_ref().map(Name::as_str) {
            None => String::new(),
            Some("r") => counted_label(number, Some('i')),
            Some("R") => counted_label(number, Some('I')),
            Some(style) => counted_label(number, style.parse().ok().filter(|first| *first != 'D')),
        };
        Some(text_at(range, "P").unwrap_or_default() + &number).filter(|label| !label.is_empty())
    };
    let labels: Vec<Option<String>> = (0..file.pdf.pages().len()).map(label).collect();
    let only_counts =
        (1..).zip(&labels).all(|(count, label): (usize, _)| *label == Some(count.to_string()));
    if only_counts { Vec::new() } else { labels }
}

/// The index of the first page of each range, with its entry.
fn ranges(file: &PdfFile) -> Vec<(usize, Dict<'_>)> {
    let mut pending =
        Vec::from_iter(file.catalogue().and_then(|root| root.get::<Dict<'_>>("PageLabels")));
    let mut ranges = Vec::new();
    // The nodes of the tree may lead to each other in a circle.
    for _ in 0..PDF_PAGES {
        let Some(node) = pending.pop().filter(|_| ranges.len() + pending.len() < PDF_PAGES) else {
            break;
        };
        if let Some(kids) = node.get::<Array<'_>>("Kids") {
            pending.extend(kids.iter::<Dict<'_>>());
        }
        let Some(pairs) = node.get::<Array<'_>>("Nums") else { continue };
        let mut pairs = pairs.flex_iter();
        while let (Some(first), Some(range)) = (pairs.next::<usize>(), pairs.next::<Dict<'_>>()) {
            ranges.push((first, range));
        }
    }
    ranges.sort_by_key(|(first, _)| *first);
    ranges
}
