//! The steps that every Markdown or plain-text file goes through.

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use shakmaty::Color;

use super::links::{FarLink, assign_ids, gather_notes};
use super::markdown::front_matter;
use super::{Reader, Shelf, illegal_position, markdown, plain, prose};
use crate::book::{Block, Heading, Inline, OriginKind, plain_text, walk_inlines_mut, walk_mut};
use crate::diagnostic::{Code, quoted};
use crate::pattern::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Markup {
    Markdown,
    Plain,
}

/// What a file says about the book that it is in.
#[derive(Debug, Clone, Default)]
pub(crate) struct Titling {
    pub(crate) title: Option<String>,
    pub(crate) authors: Vec<String>,
    pub(crate) language: Option<String>,
    /// Its subtitle and description.
    pub(crate) blurbs: Vec<String>,
}

impl Titling {
    /// What the start of a file says. Its first heading stands in for a missing title.
    pub(crate) fn of(head: &str, markup: Markup) -> Self {
        if markup == Markup::Plain {
            return plain::titling(head);
        }
        let (mut titling, length, _) = front_matter::read(head);
        let first_line = head[length..].lines().find(|line| !line.trim().is_empty());
        let heading = first_line
            .and_then(|line| line.strip_prefix("# "))
            .map(|title| title.replace(['*', '`'], ""));
        titling.title =
            titling.title.or(heading.map(|title| title.trim_end_matches([' ', '#']).to_owned()));
        titling
    }
}

/// Where a file is in the book.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) shelf: &'a Shelf,
    pub(crate) path: &'a Path,
    /// Its index among the inputs.
    pub(crate) index: usize,
}

impl Place<'_> {
    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}

/// A kind of diagnostic that the author has allowed for one block.
#[derive(Debug)]
pub(super) struct Allowance {
    pub(super) code: Code,
    pub(super) span: Range<usize>,
}

pub(crate) struct Manuscript {
    pub(crate) blocks: Vec<Block>,
    pub(crate) ids: HashSet<String>,
    pub(crate) far_links: Vec<FarLink>,
}

impl Reader {
    pub(crate) fn manuscript(
        &mut self,
        text: &str,
        markup: Markup,
        place: Place<'_>,
    ) -> Manuscript {
        let (mut blocks, allowances) = match markup {
            Markup::Markdown => self.markdown(text, place),
            Markup::Plain => (plain::read(self, text), Vec::new()),
        };
        self.merge(&mut blocks);
        take_turns_from_text(&mut blocks);
        let ids = assign_ids(&mut blocks);
        let far_links = self.resolve_links(&mut blocks, &ids, place);
        prose::follow(&mut blocks, self);
        self.judge(&mut blocks);
        gather_notes(&mut blocks);
        let is_allowed = |code, at| {
            allowances
                .iter()
                .any(|allowance: &Allowance| allowance.code == code && allowance.span.contains(&at))
        };
        self.findings.retain(|finding| !is_allowed(finding.code, finding.at));
        Manuscript { blocks, ids, far_links }
    }

    fn markdown(&mut self, text: &str, place: Place<'_>) -> (Vec<Block>, Vec<Allowance>) {
        let (titling, length, fault) = front_matter::read(text);
        self.findings.extend(fault);
        let (mut blocks, allowances) = markdown::read(self, &text[length..], length, place);
        let is_titled = |title: &String| matches!(blocks.first(), Some(Block::Heading(first)) if plain_text(&first.content) == *title);
        if let Some(title) = titling.title.filter(|title| !is_titled(title)) {
            // Level 0 puts the file's own headings under it.
            blocks.insert(
                0,
                Block::Heading(Heading {
                    level: 0,
                    id: String::new(),
                    content: vec![Inline::text(title, 0)],
                }),
            );
        }
        let after_title = usize::from(matches!(blocks.first(), Some(Block::Heading(_))));
        blocks.splice(
            after_title..after_title,
            titling.blurbs.into_iter().map(|blurb| Block::prose(vec![Inline::text(blurb, 0)])),
        );
        (blocks, allowances)
    }

    /// Reports the diagrams and pictures that fall short, now that all about them is known.
    fn judge(&mut self, blocks: &mut [Block]) {
        walk_mut(blocks, &mut |block| {
            let Block::Diagram(diagram) = block else { return };
            if diagram.is_pending {
                let hint = "give the position as a FEN, or write out the moves that lead to it";
                self.report(
                    diagram.at(),
                    Code::UnresolvedMove,
                    "the moves before this diagram mark lead to no certain position",
                    hint,
                );
                *block = Block::prose(vec![
                    diagram.picture.take().map_or(Inline::Literal("[#]".into()), Inline::Picture),
                ]);
                return;
            }
            diagram.position.infer_turn();
            self.findings.extend(illegal_position(diagram));
            if let Some(picture) = diagram.picture.as_ref().filter(|_| diagram.is_unchecked) {
                let message = format!(
                    "the position of {} was read automatically and is not yet confirmed",
                    quoted(&picture.key)
                );
                self.report(
                    diagram.at(),
                    Code::UncheckedPosition,
                    message,
                    "compare it with the picture, then remove checked = false from positions.toml",
                );
            }
        });
        walk_inlines_mut(blocks, &mut |inline| {
            if let Inline::Picture(picture) = inline {
                self.judge_picture(picture)
            }
        });
    }
}

/// Gives a placement the side to move that its caption, or a short line beside it, names.
fn take_turns_from_text(blocks: &mut [Block]) {
    /// A longer paragraph may be about some other position.
    const LONGEST_CAPTION: usize = 60;
    let is_diagram = |blocks: &[Block], index: Option<usize>| {
        matches!(index.and_then(|index| blocks.get(index)), Some(Block::Diagram(_)))
    };
    for index in 0..blocks.len() {
        blocks[index]
            .children_mut()
            .into_iter()
            .for_each(|children| take_turns_from_text(children));
        let Block::Diagram(diagram) = &blocks[index] else { continue };
        if diagram.position.turn_known
            || diagram.is_pending
            || diagram.origin(OriginKind::Rotn).is_some()
        {
            continue;
        }
        // A line between two diagrams could belong to either.
        let beside = |step: isize| {
            let neighbour = blocks
                .get(index.checked_add_signed(step)?)
                .filter(|block| step < 0 || matches!(block, Block::Paragraph(..)))?;
            let text = plain_text(neighbour.inlines());
            let leads_on = matches!(neighbour, Block::Heading(_)) || text.ends_with(':');
            let is_ours = if leads_on {
                step < 0
            } else {
                !is_diagram(blocks, index.checked_add_signed(2 * step))
            };
            (text.len() <= LONGEST_CAPTION && is_ours).then(|| side_named_in(&text))?
        };
        let around = || match (beside(-1), beside(1)) {
            (Some(above), Some(below)) if above != below => None,
            (above, below) => above.or(below),
        };
        let side = diagram.caption.as_deref().and_then(side_named_in).or_else(around);
        if let (Some(side), Block::Diagram(diagram)) = (side, &mut blocks[index]) {
            diagram.position.set_turn(side);
        }
    }
}

/// The side that `text` says is to move, if it names only one.
fn side_named_in(text: &str) -> Option<Color> {
    static TO_MOVE: LazyLock<Regex> = pattern!(
        r"(?xi) (white|black) (?:\x20is)? \x20 (?: to\x20(?:move|play|mate|win) | mates\x20in | moves\x20and | plays\x20and )
        | (?: muove\x20il | tratto\x20al | mossa\x20al ) \x20 (bianco|nero) | (bianco|nero) \x20 muove
        | (wei(?:ß|ss)|schwarz) \x20 (?: am\x20zug | zieht ) | juegan (?:\x20las)? \x20 (blancas|negras)
        | trait\x20aux \x20 (blancs|noirs) | (blancs|noirs) \x20 jouent"
    );
    let side = |found: regex::Captures<'_>| {
        let name = found
            .iter()
            .skip(1)
            .flatten()
            .next()
            .map_or(String::new(), |name| name.as_str().to_lowercase());
        Color::from_black(name == "black" || name.starts_with(['n', 's']))
    };
    let supposes = |word: &str| {
        ["if", "would", "were", "but", "se", "wenn", "si"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(word))
    };
    let mut sides =
        TO_MOVE.captures_iter(text).map(side).filter(|_| !text.split(' ').any(supposes));
    sides.next().filter(|&first| sides.all(|other| other == first))
}
