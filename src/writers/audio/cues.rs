//! What is said for a page, and the same page with an id on everything that is said.

use std::collections::HashSet;

use roxmltree::Node;

use super::passage::{SpokenPhrase, fragments, has_class};
use super::{insert_all, parse_xml};
use crate::error::Result;

const INLINE_ELEMENTS: &[&str] =
    &["a", "br", "code", "del", "em", "img", "mark", "span", "strong", "sub", "sup", "u"];

/// What is spoken while one element is highlighted.
#[derive(Debug)]
pub(super) struct Recitation {
    pub(super) id: String,
    pub(super) phrases: Vec<SpokenPhrase>,
    pub(super) ends_block: bool,
}

impl Recitation {
    pub(super) fn text(&self) -> String {
        self.phrases.iter().map(|phrase| phrase.text.as_str()).collect()
    }
}

#[derive(Debug)]
pub(super) enum TimedText {
    Line(Recitation),
    /// The start of something that a listener may skip or leave. `kind` is its `epub:type`.
    Enter {
        id: String,
        kind: &'static str,
    },
    Leave,
}

pub(super) struct PageCues {
    pub(super) page: String,
    pub(super) cues: Vec<TimedText>,
}

impl PageCues {
    pub(super) fn of(page: &str) -> Result<Self> {
        let document = parse_xml(page)?;
        let mut writer = CueWriter {
            taken_ids: document.descendants().filter_map(|node| node.attribute("id")).collect(),
            ..CueWriter::default()
        };
        let body = document.root_element().children().filter(|node| node.has_tag_name("body"));
        body.for_each(|body| writer.block(body));
        Ok(Self { page: insert_all(page, writer.additions), cues: writer.cues })
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &Recitation> {
        self.cues
            .iter()
            .filter_map(|cue| if let TimedText::Line(line) = cue { Some(line) } else { None })
    }
}

#[derive(Default)]
struct CueWriter<'a> {
    taken_ids: HashSet<&'a str>,
    last_number: usize,
    additions: Vec<(usize, String)>,
    cues: Vec<TimedText>,
    /// The number of a list item, which is shown but is no part of its text.
    item_number: Option<String>,
}

impl<'a> CueWriter<'a> {
    fn block(&mut self, block: Node<'a, 'a>) {
        if has_class(block, "rotn") {
            return;
        }
        let start = self.cues.len();
        if block.has_tag_name("li") {
            self.item_number = item_number(block);
        }
        let children: Vec<Node> = block.children().collect();
        for run in children.chunk_by(|&left, &right| is_inline(left) && is_inline(right)) {
            if is_inline(run[0]) { self.passage(block, run) } else { self.block(run[0]) }
        }
        if block.has_tag_name("li") {
            self.item_number = None;
        }
        if let Some(kind) = structure(block).filter(|_| self.cues.len() > start) {
            let id = self.id_of(block);
            self.cues.insert(start, TimedText::Enter { id, kind });
            self.cues.push(TimedText::Leave);
        }
    }

    fn passage(&mut self, block: Node<'a, 'a>, nodes: &[Node<'a, 'a>]) {
        let is_score = has_class(block, "score")
            || block.parent().is_some_and(|list| has_class(list, "moves"));
        let fragments = fragments(nodes, is_score);
        let count = fragments.len();
        let is_all =
            count == 1 && nodes.len() == block.children().count() && structure(block).is_none();
        for (number, mut fragment) in (1..).zip(fragments) {
            let id = match Some(block).filter(|_| is_all).or(fragment.element) {
                Some(element) => self.id_of(element),
                None => {
                    let id = self.new_id();
                    self.additions.push((fragment.source.start, format!("<span id=\"{id}\">")));
                    self.additions.push((fragment.source.end, "</span>".into()));
                    id
                }
            };
            if let Some((item, first)) = self.item_number.take().zip(fragment.phrases.first_mut()) {
                first.text.insert_str(0, &item);
            }
            let line = Recitation { id, phrases: fragment.phrases, ends_block: number == count };
            self.cues.push(TimedText::Line(line));
        }
    }

    fn id_of(&mut self, element: Node<'_, '_>) -> String {
        element.attribute("id").map(str::to_owned).unwrap_or_else(|| {
            let id = self.new_id();
            let after_name = element.range().start + "<".len() + element.tag_name().name().len();
            self.additions.push((after_name, format!(" id=\"{id}\"")));
            id
        })
    }

    fn new_id(&mut self) -> String {
        loop {
            self.last_number += 1;
            let id = format!("s.{}", self.last_number);
            if !self.taken_ids.contains(id.as_str()) {
                return id;
            }
        }
    }
}

fn is_inline(node: Node<'_, '_>) -> bool {
    !node.is_element() || INLINE_ELEMENTS.contains(&node.tag_name().name())
}

fn structure(block: Node<'_, '_>) -> Option<&'static str> {
    Some(match block.tag_name().name() {
        // EPUB has no word for a variation. A sidebar can be skipped, and an aside escaped.
        _ if has_class(block, "variation") => "sidebar aside",
        "aside" if block.attribute("role") == Some("doc-footnote") => "footnote",
        "aside" => "aside",
        "figure" => "figure",
        "table" => "table",
        "ol" | "ul" => "list",
        _ => return None,
    })
}

/// The renderer gives a `value` to every item whose number is not its place.
fn item_number(item: Node<'_, '_>) -> Option<String> {
    item.parent().filter(|list| list.has_tag_name("ol"))?;
    let place = || item.prev_siblings().filter(Node::is_element).count().to_string();
    Some(item.attribute("value").map_or_else(place, str::to_owned) + ": ")
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub(in crate::writers::audio) fn script(body: &str) -> PageCues {
        let script =
            PageCues::of(&format!("<html lang=\"ca\"><body>{body}</body></html>")).unwrap();
        parse_xml(&script.page).unwrap();
        script
    }

    fn said(body: &str) -> Vec<String> {
        script(body).lines().map(|line| line.text().trim().to_owned()).collect()
    }

    #[test]
    fn ids_go_on_elements_where_they_can_and_on_new_spans_elsewhere() {
        let page =
            script(r#"<h1 id="s.1">Pins</h1><p>Één.</p><p>A &amp; b&#39;s. <em>Yes.</em></p>"#)
                .page;
        let wanted = r#"<h1 id="s.1">Pins</h1><p id="s.2">Één.</p><p><span id="s.3">A &amp; b&#39;s.</span> <em id="s.4">Yes.</em></p>"#;
        assert!(page.contains(wanted), "{page}");
    }

    #[test]
    fn a_sentence_keeps_its_inline_elements_unless_one_straddles_its_end() {
        assert_eq!(said("<p>Take <em>the</em> pawn. Win.</p>"), ["Take the pawn.", "Win."]);
        assert_eq!(said("<p>Go <em>on. Now</em> stop.</p>"), ["Go", "on.", "Now", "stop."]);
        assert_eq!(said("<p>one<br/>two</p>"), ["one", "two"]);
    }

    #[test]
    fn a_move_stands_alone_in_a_score_but_not_in_a_sentence() {
        let moves = r#"<span class="move">e4</span> <span class="move">e5</span>"#;
        assert_eq!(said(&format!("<p class=\"score\">{moves}</p>")), ["e4", "e5"]);
        assert_eq!(said(&format!("<p>Try {moves}.</p>")), ["Try e4 e5."]);
    }

    #[test]
    fn pictures_cells_and_item_numbers_are_said_but_rotn_and_ornaments_are_not() {
        let body = r#"<figure><img alt="A board. Empty."/><pre class="rotn">W:Ke1;</pre></figure>
            <p>* * *</p><ol><li>One</li><li value="7"><p>Two</p></li></ol>
            <table><tr><th>Name</th><td></td><td>Tal</td></tr></table>"#;
        assert_eq!(said(body), ["A board. Empty.", "1: One", "7: Two", "Name", "Tal"]);
    }

    #[test]
    fn our_wording_keeps_its_language() {
        let script = script(r#"<p>Juga (<span lang="en">king to e2</span>), ara.</p>"#);
        let phrases = script.lines().flat_map(|line| &line.phrases);
        let got: Vec<_> = phrases.map(|said| (&said.text[..], said.language.as_deref())).collect();
        assert_eq!(got, [("Juga (", None), ("king to e2), ", Some("en")), ("ara.", None)]);
    }
}
