//! Where each element of a page starts and ends. A browser's tree will not do for editing, as it
//! moves and invents elements.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::limits::ELEMENT_NESTING;
use crate::pattern::pattern;

/// Elements that may hold a `div`, in every version of HTML and EPUB.
const CONTAINERS: &[&str] = &[
    "body",
    "td",
    "th",
    "li",
    "dd",
    "div",
    "section",
    "article",
    "aside",
    "main",
    "header",
    "footer",
    "blockquote",
    "center",
    "details",
    "figure",
];

/// Containers that an addition stays inside, even if they hold nothing but its diagram.
const CELLS: &[&str] = &["", "body", "main", "article", "td", "th", "li", "dd"];

/// The other elements that are no part of running text.
const OTHER_BLOCKS: &[&str] = &[
    "p",
    "pre",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "hgroup",
    "hr",
    "table",
    "thead",
    "tbody",
    "tfoot",
    "tr",
    "caption",
    "ul",
    "ol",
    "dl",
    "dt",
    "figcaption",
    "summary",
    "address",
    "nav",
    "html",
    "head",
];

const VOID: &[&str] = &[
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source",
    "track", "wbr",
];

static MARKUP: LazyLock<Regex> = pattern!(
    r#"(?xs) <!--.*?--> | <!\[CDATA\[.*?\]\]> | <[!?][^>]*>
    | <(?<end>/)? (?<name>[A-Za-z][^\x20\t\n/>]*) (?: =\x20*"[^"]*" | =\x20*'[^']*' | [^>] )* >"#
);

#[derive(Debug)]
struct PageElement {
    /// In lower case. That of the page itself is empty.
    name: String,
    /// With its tags.
    range: Range<usize>,
    /// Without its tags.
    content: Range<usize>,
    parent: usize,
    children: Vec<usize>,
    /// From the first text or picture inside it to the last.
    shown: Option<Range<usize>>,
    has_block: bool,
}

impl PageElement {
    fn is(&self, names: &[&str]) -> bool {
        names.contains(&self.name.as_str())
    }

    fn is_block(&self) -> bool {
        self.is(CONTAINERS) || self.is(OTHER_BLOCKS)
    }

    /// Old pages wrap whole chapters in `font`.
    fn is_container(&self) -> bool {
        self.name.is_empty() || self.is(CONTAINERS) || !self.is_block() && self.has_block
    }

    fn shows_only(&self, range: &Range<usize>) -> bool {
        self.shown.as_ref().is_none_or(|shown| range.start <= shown.start && shown.end <= range.end)
    }
}

/// A part of a page that shows some of a board and nothing else.
pub(super) enum BoardPart {
    /// The start tag of an element.
    Element(Range<usize>),
    Text(Range<usize>),
}

pub(super) struct PageTree<'a> {
    text: &'a str,
    /// In the order of their start tags, after the page itself.
    elements: Vec<PageElement>,
}

impl<'a> PageTree<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let mut tree = Self { text, elements: Vec::new() };
        let mut open = vec![tree.add(String::new(), 0..0, 0)];
        let mut done = 0;
        while let Some(markup) = MARKUP.captures_at(text, done) {
            let tag = markup.get_match().range();
            tree.show(trimmed(text, done..tag.start), &open);
            done = tag.end;
            let Some(name) = markup.name("name").map(|name| name.as_str().to_ascii_lowercase())
            else {
                continue;
            };
            if markup.name("end").is_some() {
                if let Some(depth) =
                    open.iter().rposition(|&index| tree.elements[index].name == name)
                {
                    tree.close(&mut open, depth, tag);
                }
                continue;
            }
            if let Some(depth) = tree.implied_end(&name, &open) {
                tree.close(&mut open, depth, tag.start..tag.start);
            }
            if name == "img" || name == "svg" {
                tree.show(tag.clone(), &open);
            }
            let is_empty = VOID.contains(&name.as_str()) || text[tag.clone()].ends_with("/>");
            if !is_empty && ["script", "style"].contains(&name.as_str()) {
                done = end_of_raw_text(text, done, &name);
            }
            let index = tree.add(name, tag, open[open.len() - 1]);
            if !is_empty && open.len() < ELEMENT_NESTING {
                open.push(index);
            }
        }
        tree.show(trimmed(text, done..text.len()), &open);
        tree.close(&mut open, 0, text.len()..text.len());
        tree
    }

    fn add(&mut self, name: String, tag: Range<usize>, parent: usize) -> usize {
        let (index, content) = (self.elements.len(), tag.end..tag.end);
        let element = PageElement {
            name,
            range: tag,
            content,
            parent,
            children: Vec::new(),
            shown: None,
            has_block: false,
        };
        if let Some(parent) = self.elements.get_mut(parent) {
            parent.children.push(index);
            parent.has_block |= element.is_block();
        }
        self.elements.push(element);
        index
    }

    fn show(&mut self, range: Range<usize>, open: &[usize]) {
        if range.is_empty() {
            return;
        }
        for &index in open {
            self.elements[index].shown.get_or_insert(range.clone()).end = range.end;
        }
    }

    /// Ends the open element at `depth` with `end_tag`, and those inside it just before that.
    fn close(&mut self, open: &mut Vec<usize>, depth: usize, end_tag: Range<usize>) {
        for (level, index) in open.drain(depth..).enumerate() {
            let element = &mut self.elements[index];
            element.content.end = end_tag.start;
            element.range.end = if level == 0 { end_tag.end } else { end_tag.start };
        }
    }

    /// The depth of the open element that a start tag ends, as `<li>` ends the item before it.
    fn implied_end(&self, name: &str, open: &[usize]) -> Option<usize> {
        let (ended, bounds): (&[&str], &[&str]) = match name {
            "li" => (&["li"], &["ul", "ol"]),
            "dt" | "dd" => (&["dt", "dd"], &["dl"]),
            "td" | "th" => (&["td", "th"], &["tr", "table"]),
            "tr" => (&["tr"], &["table"]),
            "body" => (&["head"], &[]),
            _ if CONTAINERS.contains(&name) || OTHER_BLOCKS.contains(&name) => {
                (&["p"], &["td", "th", "object", "foreignobject"])
            }
            _ => return None,
        };
        let is_met =
            |&index: &usize| self.elements[index].is(ended) || self.elements[index].is(bounds);
        open.iter().rposition(is_met).filter(|&depth| self.elements[open[depth]].is(ended))
    }

    /// The innermost element that holds all of `range`, and those around it up to the page.
    fn around(&self, range: &Range<usize>) -> impl Iterator<Item = &PageElement> {
        let last = self.elements.partition_point(|element| element.range.start <= range.start) - 1;
        let outwards = std::iter::successors(Some(last), |&index| {
            (index > 0).then(|| self.elements[index].parent)
        });
        let end = range.end;
        outwards.map(|index| &self.elements[index]).filter(move |element| end <= element.range.end)
    }

    /// Where a block may go that is to follow `last`, the last account of the diagram at `whole`.
    /// That is outside any figure or box of the diagram's own, which may have a fixed size or font.
    pub(super) fn place_after(&self, last: &Range<usize>, whole: &Range<usize>) -> usize {
        let figure = self.around(last).find(|element| element.name == "figure");
        let last = figure.map_or(last, |figure| &figure.range);
        let is_host = |element: &&PageElement| {
            let is_own_box = element.shows_only(whole) && !element.is(CELLS);
            element.is_container() && element.content.start <= last.start && !is_own_box
        };
        let host = self.around(last).find(is_host).unwrap_or(&self.elements[0]);
        let first =
            host.children.partition_point(|&index| self.elements[index].range.end < last.end);
        let mut end = host.content.end;
        for child in host.children[first..].iter().map(|&index| &self.elements[index]) {
            let holds_end = child.range.start < last.end;
            if child.name == "br" && !holds_end
                || holds_end && (child.is_block() || child.has_block)
            {
                end = child.range.end;
                break;
            }
            if child.is_block() {
                end = child.range.start;
                break;
            }
        }
        self.text[..end].trim_ascii_end().len().max(last.end)
    }

    /// The fewest parts that make up all the text in `board`. None holds the offset `outside`.
    pub(super) fn parts_of(&self, board: &Range<usize>, outside: usize) -> Vec<BoardPart> {
        let is_part = |element: &PageElement| {
            let is_host = element.is_container() && element.range.contains(&outside);
            element.shows_only(board) && !element.is(CELLS) && !is_host
        };
        let Some(outer) = self.around(board).find(|element| !is_part(element)) else {
            return Vec::new();
        };
        let (mut parts, mut waiting) = (Vec::new(), vec![outer]);
        while let Some(element) = waiting.pop() {
            let mut start = element.content.start.max(board.start);
            let first = element
                .children
                .partition_point(|&index| self.elements[index].range.end <= board.start);
            let children = element.children[first..].iter().map(|&index| &self.elements[index]);
            for child in children.take_while(|child| child.range.start < board.end) {
                parts.extend(self.text_part(start..child.range.start));
                start = child.range.end;
                match child.shown {
                    None => {}
                    Some(_) if is_part(child) => {
                        parts.push(BoardPart::Element(child.range.start..child.content.start))
                    }
                    Some(_) => waiting.push(child),
                }
            }
            parts.extend(self.text_part(start..element.content.end.min(board.end)));
        }
        parts
    }

    fn text_part(&self, range: Range<usize>) -> Option<BoardPart> {
        let has_text = !self.text.get(range.clone())?.trim_ascii().is_empty();
        has_text.then_some(BoardPart::Text(range))
    }
}

fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let start = range.end - text[range.clone()].trim_ascii_start().len();
    start..start + text[range].trim_ascii().len()
}

/// A script may hold anything up to its end tag.
fn end_of_raw_text(text: &str, start: usize, name: &str) -> usize {
    let is_end_tag = |&at: &usize| {
        text.get(at + 2..at + 2 + name.len()).is_some_and(|own| own.eq_ignore_ascii_case(name))
    };
    text[start..]
        .match_indices("</")
        .map(|(at, _)| start + at)
        .find(is_end_tag)
        .unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_addition_goes_to_the_nearest_place_that_may_hold_a_block() {
        // The diagram is `D`, and `|` is the place.
        for page in [
            "<body><p>See <b>D</b> now.</p>|\n<p>More.</p></body>",
            "<body><div class='a>b'> <a>D</a> </div>| More.</body>",
            "<body><figure><p>D</p><figcaption>One</figcaption></figure>|</body>",
            "<table><tr><td>D|\n<td>Other</table>",
            "<div>One D two<br>|three</div>",
            "<ul><li>D|<li><p>Next</ul>",
            "<font><p>D|<p>More<script>'<p>'</script></font>",
        ] {
            let text = page.replace('|', "");
            let diagram = text.find('D').unwrap()..text.find('D').unwrap() + 1;
            assert_eq!(
                Some(PageTree::of(&text).place_after(&diagram, &diagram)),
                page.find('|'),
                "{page}"
            );
        }
    }
}
