//! Takes diagrams out of the paragraph that they were found in.
//!
//! One on a line of its own splits the paragraph. One in mid-sentence leaves a pointer behind, and
//! follows the paragraph.

use std::sync::LazyLock;

use regex::Regex;

use crate::address::is_remote;
use crate::book::{Block, Inline, Link, Origin, OriginKind, Placing, Shown, plain_text};
use crate::passes::addresses::in_url;
use crate::pattern::pattern;
use crate::source::ByteSet;
use crate::span::Span;

/// A part of a paragraph whose diagrams are still in it.
pub(super) enum Fragment {
    Inline(Inline),
    Blocks(Vec<Block>),
    /// Emphasis or a link, with pointers in the place of these blocks.
    Pointing(Inline, Vec<Block>),
}

impl Fragment {
    fn inline(&self) -> Option<&Inline> {
        match self {
            Self::Inline(inline) | Self::Pointing(inline, _) => Some(inline),
            Self::Blocks(_) => None,
        }
    }

    fn into_inline(self) -> Option<Inline> {
        if let Self::Inline(inline) = self { Some(inline) } else { None }
    }

    fn is_blank(&self) -> bool {
        self.inline().is_some_and(Inline::is_blank)
    }
}

/// The paragraph or heading that diagrams were found in.
pub(super) struct Surroundings {
    pub(super) span: Span,
    pub(super) is_in_cell: bool,
    /// No fence can stand inside a block of raw HTML.
    pub(super) is_html: bool,
    pub(super) is_heading: bool,
}

pub(super) fn hoist_diagrams(content: Vec<Fragment>, around: &Surroundings) -> Vec<Block> {
    let content = with_address_links(content);
    let is_plain = |fragment: &Fragment| match fragment {
        Fragment::Inline(inline) => !matches!(inline, Inline::Link(_)),
        _ => false,
    };
    if content.iter().all(is_plain) {
        let mut paragraph = Vec::with_capacity(content.len());
        paragraph.extend(content.into_iter().filter_map(Fragment::into_inline));
        let mut blocks = Vec::with_capacity(1);
        end_paragraph(&mut paragraph, &mut blocks);
        return blocks;
    }
    let own_lines: Vec<bool> = (0..content.len())
        .map(|index| !around.is_heading && has_own_line(&content, index))
        .collect();
    let is_all = content.iter().filter(|fragment| !fragment.is_blank()).count() == 1;
    let (mut blocks, mut deferred) = (Vec::new(), Vec::new());
    let mut paragraph = Vec::with_capacity(content.len());
    let last_words = content
        .iter()
        .rposition(|fragment| fragment.inline().is_some_and(|inline| !is_filler(inline)));
    let has_blocks = content.iter().any(|fragment| fragment.inline().is_none());
    let ends_sentence =
        (last_words.filter(|_| has_blocks).and_then(|index| content[index].inline()))
            .is_some_and(|last| plain_text(std::slice::from_ref(last)).ends_with(['.', '!', '?']));
    let mut after_diagram = false;
    for (index, fragment) in content.into_iter().enumerate() {
        let follows_diagram = after_diagram;
        after_diagram = fragment.inline().is_none() || after_diagram && fragment.is_blank();
        let is_last = last_words.is_none_or(|words| words <= index);
        match if own_lines[index] { linked_diagram(fragment) } else { fragment } {
            Fragment::Inline(inline) => paragraph.push(inline),
            Fragment::Blocks(mut found)
                if own_lines[index] || is_mark(&found) && !around.is_heading =>
            {
                place(&mut found, around, own_lines[index], is_all);
                end_paragraph(&mut paragraph, &mut blocks);
                blocks.append(&mut found);
            }
            Fragment::Blocks(mut found) => {
                let is_pointed_at =
                    !(is_last && ends_sentence || (is_last || follows_diagram) && is_ours(&found));
                paragraph.push(if is_pointed_at { Inline::Pointer } else { Inline::Space });
                deferred.append(&mut found);
            }
            Fragment::Pointing(inline, mut found) => {
                paragraph.push(inline);
                deferred.append(&mut found);
            }
        }
    }
    end_paragraph(&mut paragraph, &mut blocks);
    place(&mut deferred, around, false, false);
    blocks.append(&mut deferred);
    blocks
}

fn end_paragraph(paragraph: &mut Vec<Inline>, blocks: &mut Vec<Block>) {
    let content = std::mem::take(paragraph);
    if !content.iter().all(is_filler) || (blocks.is_empty() && !plain_text(&content).is_empty()) {
        blocks.push(Block::prose(content));
    }
}

/// Space, or the full stop after a FEN.
fn is_filler(inline: &Inline) -> bool {
    inline.is_blank()
        || matches!(inline, Inline::Text(text) if [".", ";"].contains(&text.text.as_str().trim()))
}

fn is_mark(blocks: &[Block]) -> bool {
    matches!(blocks, [Block::Diagram(diagram)] if matches!(diagram.shown, Shown::AfterMoves))
}

/// Whether `migrate` may have added these to the end of a cell.
fn is_ours(blocks: &[Block]) -> bool {
    let is_added =
        |origin: &Origin| matches!(origin.kind, OriginKind::Rotn | OriginKind::Description);
    matches!(blocks, [Block::Diagram(diagram)] if diagram.origins.iter().all(is_added))
}

/// Whether only other diagrams and pictures share the line, and no sentence runs through it.
fn has_own_line(content: &[Fragment], index: usize) -> bool {
    if !matches!(content[index].inline(), None | Some(Inline::Link(_))) {
        return false;
    }
    let is_company = |inline: &&Inline| {
        matches!(inline, Inline::Picture(_))
            || inline.is_marker()
            || is_filler(inline) && !breaks_line(inline)
    };
    let starts_line = |inline: &Inline| {
        breaks_line(inline)
            && (inline.is_blank() || inline.own_text().trim_end_matches(' ').ends_with('\n'))
    };
    let ends_line = |inline: &Inline| {
        let next_line = inline.own_text().trim_start_matches([' ', '.']).strip_prefix('\n');
        matches!(inline, Inline::Break)
            || next_line.is_some_and(|line| !line.starts_with(char::is_lowercase))
    };
    /// Bounds the search in a paragraph of nothing but diagrams.
    const REACH: usize = 16;
    content[..index]
        .iter()
        .rev()
        .take(REACH)
        .filter_map(Fragment::inline)
        .find(|inline| !is_company(inline))
        .is_none_or(starts_line)
        && content[index + 1..]
            .iter()
            .take(REACH)
            .filter_map(Fragment::inline)
            .find(|inline| !is_company(inline))
            .is_none_or(ends_line)
}

fn breaks_line(inline: &Inline) -> bool {
    matches!(inline, Inline::Break) || inline.own_text().contains('\n')
}

/// Puts `content` into the empty emphasis or link `wrapper`. A diagram that is all of it comes out.
pub(super) fn wrapped(mut wrapper: Inline, mut content: Vec<Fragment>) -> Vec<Fragment> {
    let link = if let Inline::Link(link) = &wrapper { Some(&**link) } else { None };
    if content.iter().filter(|fragment| !fragment.is_blank()).count() == 1
        && content
            .iter()
            .any(|fragment| matches!(fragment.inline(), None | Some(Inline::Picture(_))))
    {
        content.retain(|fragment| !fragment.is_blank());
        let linked = link.and_then(|link| diagram_of(link, false));
        if let [Fragment::Blocks(blocks)] = &mut content[..]
            && let [Block::Diagram(diagram)] = &mut blocks[..]
        {
            for origin in &mut diagram.origins {
                origin.is_plain = false;
            }
            let address = link.map(|link| &link.address).filter(|address| is_remote(address));
            diagram.link = address.cloned().or(diagram.link.take());
        }
        if content[0].inline().is_none() || linked.is_some() || link.is_some_and(enlarges_picture) {
            content.extend(linked);
            return content;
        }
    }
    let mut found = Vec::new();
    let inline = |fragment| match fragment {
        Fragment::Inline(inline) => inline,
        Fragment::Blocks(mut blocks) => {
            found.append(&mut blocks);
            Inline::Pointer
        }
        Fragment::Pointing(inline, mut blocks) => {
            found.append(&mut blocks);
            inline
        }
    };
    let mut inlines = Vec::with_capacity(content.len());
    inlines.extend(content.into_iter().map(inline));
    if let Some(children) = wrapper.children_mut() {
        *children = inlines;
    }
    vec![if found.is_empty() {
        Fragment::Inline(wrapper)
    } else {
        Fragment::Pointing(wrapper, found)
    }]
}

/// Whether a link around a picture only leads to that picture, or to a larger copy of it.
fn enlarges_picture(link: &Link) -> bool {
    !is_remote(&link.address)
        && (link.address.ends_with(".svg") || image::ImageFormat::from_path(&link.address).is_ok())
}

pub(super) fn may_have_address(text: &str) -> bool {
    const SLASH: ByteSet = ByteSet::of(b"/");
    SLASH.is_any_in(text) && text.contains("://")
}

/// Makes links of the web addresses in `content`, so that nothing takes them for chess.
fn with_address_links(content: Vec<Fragment>) -> Vec<Fragment> {
    static ADDRESS: LazyLock<Regex> = pattern!(r#"https?://[^\s<>"]*[^\s<>".,;:!?)\]]"#);
    let mut linked = Vec::with_capacity(content.len());
    for fragment in content {
        let run = match &fragment {
            Fragment::Inline(Inline::Text(run)) if may_have_address(run.text.as_str()) => run,
            _ => {
                linked.push(fragment);
                continue;
            }
        };
        let (text, mut done) = (run.text.excerpt(), 0);
        for address in ADDRESS.find_iter(text.text) {
            let link = Link {
                address: address.as_str().to_owned(),
                is_by_name: false,
                target: None,
                content: vec![Inline::literal(address.as_str())],
                span: text.span(address.range()),
            };
            linked.extend(
                [
                    Inline::Text(run.with(text.slice(done..address.start()))),
                    Inline::Link(Box::new(link)),
                ]
                .map(Fragment::Inline),
            );
            done = address.end();
        }
        linked.push(Fragment::Inline(Inline::Text(run.with(text.skip(done)))));
    }
    linked
}

/// A link on a line of its own to a position is a diagram of that position.
fn linked_diagram(fragment: Fragment) -> Fragment {
    match &fragment {
        Fragment::Inline(Inline::Link(link)) => diagram_of(link, true).unwrap_or(fragment),
        _ => fragment,
    }
}

fn diagram_of(link: &Link, has_caption: bool) -> Option<Fragment> {
    let mut diagram =
        in_url(&link.address)?.ok()?.with_origin(Origin::new(OriginKind::Link, link.span));
    let text = plain_text(&link.content);
    if has_caption && !is_remote(&text) {
        diagram.add_caption(&text);
    }
    diagram.link = is_remote(&link.address).then(|| link.address.clone());
    Some(Fragment::Blocks(vec![diagram.into()]))
}

/// Records how the source of each diagram sits, for `migrate`.
fn place(blocks: &mut [Block], around: &Surroundings, has_own_line: bool, is_all: bool) {
    let placing = match (around.is_in_cell || around.is_html, has_own_line) {
        (true, _) if is_all => Placing::Cell,
        (true, _) => Placing::CellSentence,
        (false, true) => Placing::Block,
        (false, false) => Placing::Sentence,
    };
    for origin in
        blocks.iter_mut().flat_map(Block::diagrams_mut).flat_map(|diagram| &mut diagram.origins)
    {
        origin.placing = placing;
        origin.block_start = around.span.before();
        if placing != Placing::Block && !around.is_html {
            origin.after = origin.after.max(around.span.after());
        }
    }
}
