//! The comments of a manuscript, which pin what its text cannot say: what is missing, what the
//! author has allowed, and which sheet of a PDF each passage is from.

use std::collections::HashSet;

use crate::book::{Block, Inline, walk_mut};
use crate::diagnostic::{Code, Finding};
use crate::document::Allowance;
use crate::pipeline::last_place_in;
use crate::source::{Extracted, Sources, lines_with_offsets};
use crate::span::{SourceId, Span};
use crate::writers::RemarkedBlock;

/// `findings` are what the reader and the first passes have reported.
pub(super) fn with_remarks(
    mut blocks: Vec<Block>,
    sources: &Sources,
    findings: &[Finding],
    allowances: &[Allowance],
) -> Vec<RemarkedBlock> {
    let mut remarks = Vec::new();
    if sources.first().extracted == Some(Extracted::Pages) {
        remarks = number_sheets(&mut blocks, sources);
    }
    for finding in findings.iter().filter(|own| own.is_loss || own.code == Code::DroppedContent) {
        if !allowances.iter().any(|own| own.covers(finding.code, finding.span)) {
            remarks.push((finding.span, format!("rotnbook:missing {}", finding.message)));
        }
    }
    let ends: Vec<Option<Span>> = blocks.iter().map(last_place_in).collect();
    for Allowance { code, span } in allowances {
        if ends.iter().flatten().any(|&end| span.covers(end)) {
            remarks.push((span.before(), format!("rotnbook:allow {code}")));
        }
    }
    let mut remarked: Vec<_> =
        blocks.into_iter().map(|block| RemarkedBlock { remarks: Vec::new(), block }).collect();
    for (span, remark) in remarks {
        let is_reached = |end: &Option<Span>| {
            span.is_nowhere() || end.is_some_and(|end| end.source() == span.source() && end >= span)
        };
        if let Some(index) = ends.iter().position(is_reached) {
            remarked[index].remarks.push(remark);
        } else {
            remarked.push(RemarkedBlock { remarks: vec![remark], block: Block::prose(Vec::new()) });
        }
    }
    remarked
}

/// Adds its sheet to the number of each printed page. Returns a remark for each sheet that has
/// no such number. In the text of a PDF, a line is a sheet.
fn number_sheets(blocks: &mut [Block], sources: &Sources) -> Vec<(Span, String)> {
    let starts: Vec<usize> = lines_with_offsets(&sources.first().text).map(|(at, _)| at).collect();
    let sheet_of = |span: Span| starts.partition_point(|&start| start <= span.start());
    // A page number has no place of its own, so it takes that of whatever follows it.
    let (mut sheets, mut waiting, mut seen) = (Vec::new(), 0, HashSet::new());
    let mut reach = |span: Span, waiting: &mut usize| {
        if !span.is_nowhere() {
            let sheet = sheet_of(span);
            seen.insert(sheet);
            let earlier = (0..std::mem::take(waiting)).rev();
            sheets.extend(earlier.map(|back| sheet.saturating_sub(back).max(1)));
        }
    };
    walk_mut(blocks, &mut |block| {
        if let Block::Diagram(diagram) = block {
            return reach(diagram.at(), &mut waiting);
        }
        for inline in block.inlines() {
            inline.walk(&mut |inline| match inline {
                Inline::PrintPage(_) => waiting += 1,
                Inline::Text(run) => reach(run.text.span(), &mut waiting),
                Inline::Picture(picture) => reach(picture.span, &mut waiting),
                _ => {}
            });
        }
    });
    let mut in_order = sheets.iter();
    crate::book::walk_inlines_mut(blocks, &mut |inline| {
        if let Inline::PrintPage(page) = inline
            && let Some(sheet) = in_order.next()
        {
            page.label += &format!(" sheet={sheet}");
        }
    });
    let mut remarks = Vec::new();
    for (sheet, &start) in (1..).zip(&starts) {
        if seen.contains(&sheet) && !sheets.contains(&sheet) {
            let place = Span::new(SourceId::FIRST, start..start);
            remarks.push((place, format!("rotnbook:page sheet={sheet}")));
        }
    }
    remarks
}
