//! Code blocks. A `chess` fence has six meanings, so the content decides more than the label.

use std::ops::Range;

use crate::book::{Block, Game, Inline, Origin, OriginKind, Role, Step};
use crate::diagnostic::Code;
use crate::diagrams::{self, Attributes, Content, Found, Haystack, SavedBoards, looks_like_pgn};
use crate::read::{Layout, Reader};
use crate::source::is_blank;

/// A code block. Its text keeps its offsets: spaces stand for the marks of any list or quote.
pub(super) struct Fence<'a> {
    pub(super) info: &'a str,
    /// The text without those marks.
    pub(super) code: String,
    pub(super) text: String,
    pub(super) base: usize,
    pub(super) span: Range<usize>,
}

#[derive(PartialEq)]
enum Label {
    Positions,
    Game,
    Chess,
    /// No label, or one that says only that this is text.
    Plain,
    Other,
}

fn label_of(info: &str) -> Label {
    let name = info
        .trim_start_matches(['{', '.', ' '])
        .split([' ', ',', '}', '{'])
        .next()
        .unwrap_or_default()
        .to_lowercase();
    match name.as_str() {
        "fen" | "rotn" | "epd" => Label::Positions,
        "pgn" => Label::Game,
        "" | "text" | "txt" | "plain" | "plaintext" | "none" | "ascii" | "latex" | "tex" => {
            Label::Plain
        }
        _ if ["chess", "board", "pgn", "scacchi", "schach"]
            .iter()
            .any(|part| name.contains(part)) =>
        {
            Label::Chess
        }
        _ => Label::Other,
    }
}

impl Reader {
    pub(super) fn fence(&mut self, fence: &Fence<'_>, saved: &mut SavedBoards) -> Vec<Block> {
        let attributes = Attributes::of(fence.info);
        let Some(mut blocks) = self.chess_in(fence, saved) else {
            return Vec::from_iter(
                (!fence.code.trim().is_empty())
                    .then(|| Block::Code(fence.code.trim_end_matches('\n').to_owned())),
            );
        };
        let is_one = matches!(blocks[..], [Block::Diagram(_)]);
        for (index, diagram) in blocks.iter_mut().flat_map(Block::diagrams_mut).enumerate() {
            if index == 0 {
                attributes.apply(diagram);
            }
            diagram.view = attributes.view.unwrap_or(diagram.view);
            for origin in &mut diagram.origins {
                origin.is_plain &= is_one && !attributes.has_others && attributes.marks.is_empty();
                origin.whole = fence.span.clone();
                (origin.block_start, origin.after) = (fence.span.start, fence.span.end);
            }
        }
        blocks
    }

    /// `None` if the block is code like any other.
    fn chess_in(&mut self, fence: &Fence<'_>, saved: &mut SavedBoards) -> Option<Vec<Block>> {
        let label = label_of(fence.info);
        let haystack = Haystack { text: &fence.text, base: fence.base, letters: self.letters };
        if label == Label::Other {
            return None;
        }
        let starts_with_tag = fence.text.trim_start().starts_with('[');
        if label == Label::Game && !fence.text.trim().is_empty()
            || looks_like_pgn(&fence.text) && !Layout::fits(&fence.text)
        {
            return Some(self.fenced_game(fence, label == Label::Plain && !starts_with_tag));
        }
        let found = diagrams::find(haystack);
        let gaps = gaps(haystack, &found);
        let is_covered = !found.is_empty() && gaps.iter().all(|gap| gap.chars().all(is_blank));
        let has_board = found.iter().any(|found| {
            fence.text[found.span.start - fence.base..found.span.end - fence.base].lines().count()
                >= 6
        });
        let is_keyed = label == Label::Chess && gaps.iter().any(|gap| gap.contains(": "));
        let is_caption = |gap: &&str| {
            !gap.contains(['/', ':'])
                && (gap.starts_with('\n') || gap.ends_with('\n'))
                && gap.lines().next().is_none_or(|first| gaps[0] == *gap || first.trim().is_empty())
        };
        let has_caption = label != Label::Plain
            && found.len() == 1
            && gaps.iter().filter(|gap| !gap.is_empty()).all(is_caption);
        if is_covered || has_caption || (has_board && label != Label::Positions && !is_keyed) {
            let mut blocks = Vec::new();
            let mut found = found.into_iter();
            for gap in gaps {
                let at = fence.base + (gap.as_ptr() as usize - fence.text.as_ptr() as usize);
                blocks.extend(
                    (!gap.trim().is_empty()).then(|| Block::prose(vec![Inline::text(gap, at)])),
                );
                blocks.extend(
                    found.next().into_iter().flat_map(|found| self.blocks_of(found, haystack)),
                );
            }
            return Some(blocks);
        }
        if (label == Label::Chess || label == Label::Positions && !fence.text.trim().is_empty())
            && let Some(found) = saved.read(haystack)
        {
            return Some(self.blocks_of(found, haystack));
        }
        let is_list = Layout::fits(&fence.text) && found.len() >= fence.text.trim().lines().count();
        (label == Label::Positions || is_list || label == Label::Chess && !found.is_empty())
            .then(|| self.fenced_records(fence))
    }

    /// Moves that do not start a game go on from the text around them.
    fn fenced_game(&mut self, fence: &Fence<'_>, is_prose: bool) -> Vec<Block> {
        let known = self.findings.len();
        let blocks = self.pgn(&fence.text, fence.base, None);
        let fails_at_once = |game: &Game| {
            let first = game.line.iter().find(|step| step.is_move());
            !fence.text.contains("\"]")
                && matches!(first, Some(Step::Unplayed(first)) if first.written.is_some())
        };
        let number = fence
            .text
            .trim_start()
            .split('.')
            .next()
            .and_then(|number| number.trim().parse::<u32>().ok());
        let has_error =
            self.findings[known..].iter().any(|finding| finding.code != Code::ResultMismatch);
        if number.is_some_and(|number| number > 1)
            || is_prose && has_error
            || matches!(&blocks[..], [Block::Game(game)] if fails_at_once(game) && self.has_seen_diagram)
        {
            self.findings.truncate(known);
            return vec![Block::Paragraph(
                Role::Prose,
                vec![Inline::text(fence.text.replace(['{', '}'], " "), fence.base)],
            )];
        }
        blocks
    }

    fn fenced_records(&mut self, fence: &Fence<'_>) -> Vec<Block> {
        let known = self.findings.len();
        let mut blocks = self.record_blocks(&fence.text, 1, &Layout::of(&fence.text), None);
        if blocks.is_empty() {
            self.findings.push(diagrams::malformed(0, "diagram", "it is empty"));
        }
        // A diagram is judged again once it has been merged with its neighbours.
        let found = self
            .findings
            .split_off(known)
            .into_iter()
            .filter(|finding| finding.code != Code::IllegalPosition);
        self.findings.extend(
            found.map(|finding| crate::diagnostic::Finding {
                at: finding.at + fence.base,
                ..finding
            }),
        );
        for block in &mut blocks {
            if let Block::Game(game) = block
                && game.tags.iter().all(|(name, _)| name == "Title")
                && let [Step::Diagram(diagram)] = &game.line[..]
            {
                *block = Block::Diagram(diagram.clone());
            }
            for origin in block.diagrams_mut().into_iter().flat_map(|diagram| &mut diagram.origins)
            {
                let kind = if fence.text[origin.span.clone()].contains("V:") {
                    OriginKind::Rotn
                } else {
                    OriginKind::Text
                };
                *origin = Origin::plain(
                    kind,
                    fence.base + origin.span.start..fence.base + origin.span.end,
                );
            }
        }
        blocks
    }

    /// The blocks that something found in `haystack` stands for.
    pub(in crate::read) fn blocks_of(
        &mut self,
        found: Found,
        haystack: Haystack<'_>,
    ) -> Vec<Block> {
        self.has_seen_diagram = true;
        match found.content {
            Content::Block(block) => vec![block],
            Content::Description => {
                vec![Block::Diagram(Box::new(crate::book::Diagram::description_at(found.span)))]
            }
            Content::Faulty(finding) => {
                self.findings.extend(finding);
                vec![Block::unreadable(
                    &haystack.text
                        [found.span.start - haystack.base..found.span.end - haystack.base],
                )]
            }
            Content::Pgn { text, at, attributes } => {
                let mut blocks = self.pgn(&text, at, None);
                if let (Some(Block::Game(game)), Some(ply)) = (blocks.first_mut(), attributes.ply) {
                    game.show_after(ply);
                }
                for (index, diagram) in blocks.iter_mut().flat_map(Block::diagrams_mut).enumerate()
                {
                    if index == 0 {
                        attributes.apply(diagram);
                    }
                    diagram.view = attributes.view.unwrap_or(diagram.view);
                    if diagram.origins.is_empty() {
                        diagram.origins.push(Origin::new(OriginKind::Game, found.span.clone()));
                    }
                    diagram.origins.iter_mut().for_each(|origin| origin.after = found.span.end);
                }
                blocks
            }
        }
    }
}

/// The text before each of `found`, and that after the last.
fn gaps<'a>(haystack: Haystack<'a>, found: &[Found]) -> Vec<&'a str> {
    let ends = [0].into_iter().chain(found.iter().map(|found| found.span.end - haystack.base));
    let starts =
        found.iter().map(|found| found.span.start - haystack.base).chain([haystack.text.len()]);
    ends.zip(starts).map(|(end, start)| &haystack.text[end..start]).collect()
}
