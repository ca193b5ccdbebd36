//! Code blocks. A `chess` fence has six meanings, so the content decides more than the label.

use std::ops::Range;

use super::found::{Content, Found, Haystack, UnreadPgn};
use super::keyed::SavedBoards;
use super::search::find;
use crate::book::{Block, Diagram, Game, Origin, OriginKind, Step, malformed};
use crate::chess::looks_like_pgn;
use crate::diagnostic::{Code, Finding, quoted};
use crate::document::CodeBlock;
use crate::games::Conventions;
use crate::games::pgn::PgnReader;
use crate::games::records::{Layout, Records};
use crate::passes::attributes::Attributes;
use crate::source::{Excerpt, Text, is_blank};
use crate::span::Span;

#[derive(PartialEq)]
enum FenceLabel {
    Positions,
    Game,
    Chess,
    /// No label, or one that says only that this is text.
    Plain,
    Other,
}

fn label_of(info: &str) -> FenceLabel {
    let name = info
        .trim_start_matches(['{', '.', ' '])
        .split([' ', ',', '}', '{'])
        .next()
        .unwrap_or_default()
        .to_lowercase();
    match name.as_str() {
        "fen" | "rotn" | "epd" => FenceLabel::Positions,
        "pgn" => FenceLabel::Game,
        "" | "text" | "txt" | "plain" | "plaintext" | "none" | "ascii" | "latex" | "tex"
        | "csv" | "tsv" => FenceLabel::Plain,
        _ if ["chess", "board", "pgn", "scacchi", "schach"]
            .iter()
            .any(|part| name.contains(part)) =>
        {
            FenceLabel::Chess
        }
        _ => FenceLabel::Other,
    }
}

/// Makes blocks of the chess in one file, in the order of the file.
pub(super) struct ChessReader {
    conventions: Conventions,
    saved: SavedBoards,
    /// Whether moves numbered from 1 might start from a diagram instead of the usual position.
    has_seen_diagram: bool,
    pub(super) findings: Vec<Finding>,
}

impl ChessReader {
    pub(super) fn new(conventions: Conventions, findings: Vec<Finding>) -> Self {
        Self { conventions, saved: SavedBoards::default(), has_seen_diagram: false, findings }
    }

    pub(super) fn fence(&mut self, fence: &CodeBlock) -> Vec<Block> {
        let code = fence.code.as_str();
        let Some(mut blocks) = self.chess_in(fence) else {
            return Vec::from_iter(
                (!code.trim().is_empty())
                    .then(|| Block::Code(code.trim_end_matches('\n').to_owned())),
            );
        };
        let attributes = Attributes::of_fence(&fence.info);
        for unread in &attributes.unread {
            let message = format!("the attribute {} is not understood", quoted(unread));
            let hint = "a fence takes caption, view, flip, turn, arrows, squares and checked; \
                put a value with spaces in quotes";
            self.findings.push(Finding::new(fence.span, Code::UnusedSetting, message, hint));
        }
        let is_one = matches!(blocks[..], [Block::Diagram(_)]);
        for (index, diagram) in blocks.iter_mut().flat_map(Block::diagrams_mut).enumerate() {
            if index == 0 {
                attributes.apply(diagram);
            }
            diagram.view = attributes.view.unwrap_or(diagram.view);
            for origin in &mut diagram.origins {
                origin.is_plain &= is_one && !attributes.has_others && attributes.marks.is_empty();
                origin.whole = fence.span;
                origin.block_start = fence.span.before();
                origin.after = fence.span.after();
            }
        }
        blocks
    }

    /// `None` if the block is code like any other.
    fn chess_in(&mut self, fence: &CodeBlock) -> Option<Vec<Block>> {
        let label = label_of(&fence.info);
        let source = if fence.code.as_str().is_empty() {
            Excerpt::new("", fence.span)
        } else {
            fence.code.excerpt()
        };
        let (haystack, text) =
            (Haystack { source, letters: self.conventions.letters }, source.text);
        if label == FenceLabel::Other {
            return None;
        }
        let starts_with_tag = text.trim_start().starts_with('[');
        if label == FenceLabel::Game && !text.trim().is_empty()
            || looks_like_pgn(text) && !Layout::fits(text)
        {
            return Some(self.fenced_game(source, label == FenceLabel::Plain && !starts_with_tag));
        }
        let found = find(haystack);
        let gap_ranges = gaps(text.len(), &found);
        let gaps: Vec<&str> = gap_ranges.iter().map(|gap| &text[gap.clone()]).collect();
        let is_covered = !found.is_empty() && gaps.iter().all(|gap| gap.chars().all(is_blank));
        let has_board = found.iter().any(|found| text[found.range.clone()].lines().count() >= 6);
        let is_keyed = label == FenceLabel::Chess && gaps.iter().any(|gap| gap.contains(": "));
        let is_caption = |gap: &&str| {
            !gap.contains(['/', ':'])
                && (gap.starts_with('\n') || gap.ends_with('\n'))
                && gap.lines().next().is_none_or(|first| gaps[0] == *gap || first.trim().is_empty())
        };
        let has_caption = label != FenceLabel::Plain
            && found.len() == 1
            && gaps.iter().filter(|gap| !gap.is_empty()).all(is_caption);
        if is_covered || has_caption || (has_board && label != FenceLabel::Positions && !is_keyed) {
            let mut blocks = Vec::new();
            let mut found = found.into_iter();
            for gap in gap_ranges.into_iter().map(|gap| source.slice(gap)) {
                if !gap.text.trim().is_empty() {
                    blocks.push(Block::prose(vec![gap.to_text().into()]));
                }
                blocks.extend(
                    found
                        .next()
                        .into_iter()
                        .flat_map(|found| self.blocks_of(found.span, found.content)),
                );
            }
            return Some(blocks);
        }
        if (label == FenceLabel::Chess || label == FenceLabel::Positions && !text.trim().is_empty())
            && let Some(found) = self.saved.read(haystack)
        {
            return Some(self.blocks_of(found.span, found.content));
        }
        let is_list = Layout::fits(text)
            && (found.len() >= text.trim().lines().count() || Layout::of(text).is_table());
        (label == FenceLabel::Positions
            || is_list
            || label == FenceLabel::Chess && !found.is_empty())
        .then(|| self.fenced_records(source))
    }

    fn games(&mut self, pgn: Excerpt<'_>, start: Option<Excerpt<'_>>) -> Vec<Block> {
        PgnReader { conventions: self.conventions, start, findings: &mut self.findings }
            .read_all(pgn)
    }

    /// Moves that do not start a game go on from the text around them.
    fn fenced_game(&mut self, pgn: Excerpt<'_>, is_prose: bool) -> Vec<Block> {
        let known = self.findings.len();
        let blocks = self.games(pgn, None);
        let fails_at_once = |game: &Game| {
            let first = game.line.iter().find(|step| step.is_move());
            !pgn.text.contains("\"]")
                && matches!(first, Some(Step::Unplayed(first)) if first.written.is_some())
        };
        let number = pgn
            .text
            .trim_start()
            .split('.')
            .next()
            .and_then(|number| number.trim().parse::<u32>().ok());
        let has_error =
            self.findings[known..].iter().any(|finding| finding.code != Code::ResultMismatch);
        if number.is_some_and(|number| number > 1)
            || is_prose && has_error
            || self.has_seen_diagram
                && matches!(&blocks[..], [Block::Game(game)] if fails_at_once(game))
        {
            self.findings.truncate(known);
            return vec![Block::prose(vec![pgn.blanked(|_, sign| "{}".contains(sign)).into()])];
        }
        blocks
    }

    fn fenced_records(&mut self, list: Excerpt<'_>) -> Vec<Block> {
        let records =
            Records { list, first_line: 1, layout: &Layout::of(list.text), default_caption: None };
        let mut findings = Vec::new();
        let mut blocks = records.blocks(None, self.conventions.letters, &mut findings);
        if blocks.is_empty() {
            findings.push(malformed(list.at(0), "diagram", "it is empty"));
        }
        // A diagram is judged again once it has been merged with its neighbours.
        self.findings
            .extend(findings.into_iter().filter(|finding| finding.code != Code::IllegalPosition));
        for block in &mut blocks {
            if let Block::Game(game) = block
                && game.tags.is_empty()
                && let [Step::Diagram(diagram)] = &game.line[..]
            {
                *block = Block::Diagram(diagram.clone());
            }
            for origin in block.diagrams_mut().into_iter().flat_map(|diagram| &mut diagram.origins)
            {
                origin.is_plain = true;
            }
        }
        blocks
    }

    /// The blocks that something found at `span` stands for.
    pub(super) fn blocks_of(&mut self, span: Span, content: Content) -> Vec<Block> {
        self.has_seen_diagram = true;
        match content {
            Content::Block(block) => vec![block],
            Content::Diagrams(all) => all.into_iter().map(Block::from).collect(),
            Content::Description(authors) => {
                let prose = authors.into_iter().map(|text| Block::prose(vec![text.into()]));
                [Diagram::description_at(span).into()].into_iter().chain(prose).collect()
            }
            Content::Faulty(text, finding) => {
                self.findings.extend(finding.map(|finding| *finding));
                vec![Block::Unreadable(text)]
            }
            Content::Pgn(pgn) => {
                let UnreadPgn { text, start, attributes } = *pgn;
                let mut blocks = self.games(text.excerpt(), start.as_ref().map(Text::excerpt));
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
                        diagram.origins.push(Origin::new(OriginKind::Game, span));
                    }
                    for origin in &mut diagram.origins {
                        origin.after = span.after();
                    }
                }
                blocks
            }
        }
    }
}

/// The range before each of `found`, and that after the last.
fn gaps(length: usize, found: &[Found]) -> Vec<Range<usize>> {
    let ends = [0].into_iter().chain(found.iter().map(|found| found.range.end));
    let starts = found.iter().map(|found| found.range.start).chain([length]);
    ends.zip(starts).map(|(end, start)| end..start).collect()
}
