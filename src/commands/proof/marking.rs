//! Lists the faults of some blocks, and puts an anchor into the text at each. An anchor has no
//! text, so the book says just what it would without.

use std::collections::{BTreeMap, HashSet};

use super::costs::{Costs, UnplayedStretch, add_illegal_tails, key_of};
use super::fault::{Fault, PrintedPage};
use super::source_view::{sheet_at, text_around};
use crate::book::{Block, Inline};
use crate::commands::build::Batch;
use crate::commands::explain::reason;
use crate::diagnostic::{Code, Severity, quoted};
use crate::error::one_line;
use crate::follow::Objection;
use crate::pipeline::{first_place_in, last_place_in};
use crate::span::Span;

/// The anchors that are still to be placed, by their place and their order.
type Anchors = BTreeMap<(Span, usize), String>;

/// `has_pdf` is whether there is a PDF of which the blocks' pages can be shown.
pub(super) fn mark_faults(blocks: &mut Vec<Block>, batch: &Batch<'_>, has_pdf: bool) -> Vec<Fault> {
    let mut found = faults_in(blocks, batch);
    found.sort_by_key(|(span, _)| *span);
    let [input, unit, piece] = batch.order;
    let (mut counter, mut anchors, mut faults) =
        (batch.sources.line_counter(), Anchors::new(), Vec::new());
    for (index, (span, mut fault)) in found.into_iter().enumerate() {
        let (place, source) = (counter.place(span), &batch.sources[span.source()]);
        let id = format!("fault.{input}.{unit}.{piece}.{index}");
        anchors.insert((span, index), id.clone());
        fault.anchor = Some(id);
        fault.file = one_line(&place.file);
        fault.line = place.line;
        fault.column = place.column;
        fault.source = text_around(source, span.start());
        if has_pdf && let Some(sheet) = sheet_at(source, span.start(), place.line) {
            fault.printed = Some(PrintedPage { input, sheet });
        }
        faults.push(fault);
    }
    if !anchors.is_empty() {
        place_in_text(blocks, &mut anchors);
        place_between(blocks, anchors, batch.is_collection);
    }
    faults
}

/// Puts an anchor at the first block of each sheet of the PDF, and returns its id with the sheet.
pub(super) fn mark_sheets(
    blocks: &mut Vec<Block>,
    batch: &Batch<'_>,
) -> Vec<(String, PrintedPage)> {
    let [input, unit, _] = batch.order;
    let (mut counter, mut anchors) = (batch.sources.line_counter(), Anchors::new());
    let mut sheets: Vec<(String, PrintedPage)> = Vec::new();
    for span in blocks.iter().filter_map(first_place_in) {
        let line = counter.place(span).line;
        if let Some(sheet) = sheet_at(&batch.sources[span.source()], span.start(), line)
            && sheets.last().is_none_or(|(_, last)| last.sheet != sheet)
        {
            let id = format!("sheet.{input}.{unit}.{}", sheets.len());
            anchors.insert((span, sheets.len()), id.clone());
            sheets.push((id, PrintedPage { input, sheet }));
        }
    }
    place_in_text(blocks, &mut anchors);
    sheets
}

fn faults_in(blocks: &[Block], batch: &Batch<'_>) -> Vec<(Span, Fault)> {
    let mut findings = Vec::from_iter(batch.findings);
    findings.retain(|own| own.code.severity() != Severity::Note && !own.span.is_nowhere());
    findings.sort_by_key(|finding| finding.span);
    let broken = findings.iter().filter(|finding| finding.code == Code::MalformedPosition);
    let costs = Costs::of(blocks, batch.games, &Vec::from_iter(broken.map(|own| own.span)));
    let cost_at = |span: Span| costs.charged.get(&key_of(span)).copied().unwrap_or(0);
    let mut tails = Vec::new();
    for block in blocks {
        block.walk(&mut |block| {
            if let Block::Game(game) = block {
                add_illegal_tails(&game.line, &mut tails);
            }
        });
    }
    let (mut tails, mut faults, mut reported) = (tails.into_iter(), Vec::new(), HashSet::new());
    for finding in findings {
        let tail = if finding.code == Code::IllegalMove { tails.next() } else { None };
        if finding.code == Code::UnresolvedMove {
            reported.insert(key_of(finding.span));
        }
        let fault = Fault {
            code: Some(finding.code),
            hint: one_line(&finding.hint),
            cost: tail.unwrap_or_else(|| cost_at(finding.span)),
            picture: costs.pictures.get(&key_of(finding.span)).cloned(),
            ..Fault::default()
        };
        faults.push((finding.span, fault));
    }
    for stretch in &costs.stretches {
        if !stretch.at.is_nowhere() && !reported.contains(&key_of(stretch.at)) {
            let moves = quoted(&stretch.moves.join(" "));
            let fault = Fault {
                message: one_line(&format!("{moves} is not played: {}", reason(stretch.objection))),
                hint: remedy(stretch).to_owned(),
                cost: cost_at(stretch.at),
                ..Fault::default()
            };
            faults.push((stretch.at, fault));
        }
    }
    faults
}

fn remedy(stretch: &UnplayedStretch) -> &'static str {
    match stretch.objection {
        _ if stretch.is_consequence => {
            "mend the fault before it first, since this may only follow from that"
        }
        Objection::Ambiguous => "add the file or rank of the man that moves, as in Nbd2",
        Objection::VoidPin => "correct the name or the FEN in the rotnbook:from comment",
        Objection::Unreadable => "type the move as it is printed",
        Objection::Misfit | Objection::Slip(_) | Objection::Missing(_) | Objection::AfterLoss => {
            "check this move, its number and the moves before it; \
             if they are right, put <!-- rotnbook:from FEN --> before it"
        }
        Objection::NoNumber => {
            "if it is meant for a board, give it its number or put <!-- rotnbook:from FEN --> \
             before it; a move that is only mentioned needs nothing"
        }
        Objection::NoPosition | Objection::UnknownPosition | Objection::Unproven => {
            "put <!-- rotnbook:from Diagram 12 --> or <!-- rotnbook:from FEN --> before it, to say \
             where it starts"
        }
    }
}

/// Takes the ids of the anchors that lie in `span`, each with its place.
fn take_within(anchors: &mut Anchors, span: Span) -> Vec<(Span, String)> {
    let inside = anchors.range((span.before(), 0)..(span.after(), 0));
    let keys: Vec<_> = inside.map(|(key, _)| *key).collect();
    keys.into_iter().filter_map(|key| Some((key.0, anchors.remove(&key)?))).collect()
}

fn anchor_paragraph(id: String) -> Block {
    Block::prose(vec![Inline::Anchor(id)])
}

/// Places each anchor that falls on some text, a picture or a diagram.
fn place_in_text(blocks: &mut Vec<Block>, anchors: &mut Anchors) {
    for mut block in std::mem::take(blocks) {
        if let Block::Diagram(diagram) = &block {
            for origin in &diagram.origins {
                let own = take_within(anchors, origin.whole);
                blocks.extend(own.into_iter().map(|(_, id)| anchor_paragraph(id)));
            }
        } else if let Some(content) = block.inlines_mut() {
            place_in_inlines(content, anchors);
        }
        for children in block.children_mut() {
            place_in_text(children, anchors);
        }
        blocks.push(block);
    }
}

fn place_in_inlines(content: &mut Vec<Inline>, anchors: &mut Anchors) {
    for mut inline in std::mem::take(content) {
        if let Inline::Text(run) = &inline {
            let (text, mut done) = (run.text.excerpt(), 0);
            for (place, id) in take_within(anchors, run.text.span()) {
                let at = run.text.range_of(place).start.max(done);
                if at > done {
                    content.push(Inline::Text(run.with(text.slice(done..at))));
                }
                content.push(Inline::Anchor(id));
                done = at;
            }
            if done > 0 {
                inline = Inline::Text(run.with(text.skip(done)));
            }
        } else if let Some(span) = span_as_whole(&inline) {
            let own = take_within(anchors, span);
            content.extend(own.into_iter().map(|(_, id)| Inline::Anchor(id)));
        } else if let Some(children) = inline.children_mut() {
            place_in_inlines(children, anchors);
        }
        content.push(inline);
    }
}

/// The span of what no mark can stand inside.
fn span_as_whole(inline: &Inline) -> Option<Span> {
    match inline {
        Inline::Picture(picture) => Some(picture.span),
        Inline::Link(link) => Some(link.span),
        _ => None,
    }
}

/// Places the other anchors before the next block. A game of a collection makes its own heading,
/// and may start a page, so there they go after it.
fn place_between(blocks: &mut Vec<Block>, mut anchors: Anchors, is_collection: bool) {
    if !is_collection {
        let mut last_end = None;
        for block in std::mem::take(blocks) {
            last_end = last_place_in(&block).or(last_end);
            // Nothing may come before the first heading, or between a game's heading and its title.
            let is_heading = matches!(block, Block::Heading(_));
            while let Some(next) = anchors.first_entry()
                && last_end.is_some_and(|end| next.key().0 <= end)
                && !(is_heading && blocks.is_empty())
                && !matches!(block, Block::GameTitle(_))
            {
                blocks.push(anchor_paragraph(next.remove()));
            }
            blocks.push(block);
        }
    }
    blocks.extend(anchors.into_values().map(anchor_paragraph));
}
