//! The package document of an EPUB, whose accessibility metadata must be true of the new book.

use std::ops::Range;

use regex::Regex;
use roxmltree::Node;

use super::markup::escaped;
use crate::book::Tally;
use crate::source::{Edit, line_start};
use crate::speech::Pack;

const MODE: &str = "schema:accessMode";
const SUFFICIENT: &str = "schema:accessModeSufficient";
const FEATURE: &str = "schema:accessibilityFeature";
const SUMMARY: &str = "schema:accessibilitySummary";

/// What a book holds once it is migrated.
pub(super) struct BookFacts {
    pub(super) tally: Tally,
    /// Whether some diagram is a picture or in a chess font.
    pub(super) has_visual_diagrams: bool,
    /// Whether every diagram has its ROTN, and whether its description.
    pub(super) has_rotn: bool,
    pub(super) is_described: bool,
}

/// The error says where the XML is faulty.
pub(super) fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>, roxmltree::Error> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options)
}

pub(super) fn first_named<'a>(root: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    root.descendants().find(|node| node.tag_name().name() == name)
}

pub(super) fn is_epub_2(package: &roxmltree::Document<'_>) -> bool {
    !package.root_element().attribute("version").is_some_and(|version| version.starts_with('3'))
}

/// The edits, in order. Whatever the publisher claims and rotnbook cannot judge stays.
pub(super) fn metadata_edits(
    package: &roxmltree::Document<'_>,
    facts: &BookFacts,
    pack: &Pack,
) -> Vec<Edit> {
    let holder =
        first_named(package.root(), "x-metadata").or(first_named(package.root(), "metadata"));
    let Some(holder) = holder else { return Vec::new() };
    let mut editor = MetadataEditor {
        text: package.input_text(),
        holder,
        is_epub_2: is_epub_2(package),
        edits: Vec::new(),
    };
    let Tally { undescribed, unreadable, .. } = facts.tally;
    let lacks_rotn = facts.has_visual_diagrams && !facts.has_rotn;
    if facts.has_rotn {
        editor.claim(MODE, "textual");
    }
    if facts.has_visual_diagrams || undescribed > 0 {
        editor.claim(MODE, "visual");
    }
    if undescribed + unreadable > 0 || lacks_rotn {
        editor.withdraw(SUFFICIENT, "textual");
    } else if facts.tally.is_text_complete() {
        editor.claim(SUFFICIENT, "textual");
    }
    if undescribed > 0 {
        editor.withdraw(FEATURE, "alternativeText");
    }
    if lacks_rotn {
        editor.withdraw(FEATURE, "longDescription");
    } else if facts.has_visual_diagrams && facts.is_described {
        editor.withdraw(FEATURE, "none");
        editor.withdraw(FEATURE, "unknown");
        editor.claim(FEATURE, "longDescription");
    }
    editor.summarise(facts, pack);
    editor.edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    editor.edits
}

struct MetadataEditor<'a> {
    text: &'a str,
    /// The element that holds the `meta` elements.
    holder: Node<'a, 'a>,
    is_epub_2: bool,
    edits: Vec<Edit>,
}

impl<'a> MetadataEditor<'a> {
    /// Each element for `property` with its value. EPUB 2 has both in attributes.
    fn entries(&self, property: &'static str) -> Vec<(Node<'a, 'a>, &'a str)> {
        let entry = |node: Node<'a, 'a>| {
            let value = if node.attribute("property") == Some(property)
                && !node.has_attribute("refines")
            {
                node.text().unwrap_or_default()
            } else {
                node.attribute("content").filter(|_| node.attribute("name") == Some(property))?
            };
            Some((node, value.trim()))
        };
        self.holder.children().filter_map(entry).collect()
    }

    fn claim(&mut self, property: &'static str, value: &str) {
        if self.entries(property).iter().all(|(_, own)| *own != value) {
            self.append(property, value);
        }
    }

    fn withdraw(&mut self, property: &'static str, value: &str) {
        for (node, _) in self.entries(property).into_iter().filter(|(_, own)| *own == value) {
            self.remove(node);
        }
    }

    /// Removes an element, with what refines it and with its line if it has one to itself.
    fn remove(&mut self, node: Node<'_, '_>) {
        let target = node.attribute("id").map(|id| format!("#{id}"));
        let refines = |other: &Node<'_, '_>| {
            target.is_some() && other.attribute("refines") == target.as_deref()
        };
        let ranges = self.holder.children().filter(refines).map(|other| other.range());
        for Range { start, end } in ranges.chain([node.range()]) {
            let before = self.text[..start].trim_end_matches([' ', '\t']);
            let start = before.strip_suffix('\n').map_or(start, str::len);
            self.edits.push(Edit { range: start..end, text: String::new() });
        }
    }

    /// Adds an element after the last, indented and prefixed like the others.
    fn append(&mut self, property: &str, value: &str) {
        let Some(last) = self.holder.last_element_child().map(|last| last.range()) else { return };
        let line = &self.text[line_start(self.text, last.start)..last.start];
        let indent = &line[..line.len() - line.trim_start().len()];
        let holder_name =
            self.text[self.holder.range().start + 1..].split([' ', '\t', '\n', '>']).next();
        let prefix = holder_name
            .and_then(|name| name.split_once(':'))
            .map(|(prefix, _)| format!("{prefix}:"));
        let (name, value) = (prefix.unwrap_or_default() + "meta", escaped(value));
        let element = if self.is_epub_2 {
            format!("<{name} name=\"{property}\" content=\"{value}\"/>")
        } else {
            format!("<{name} property=\"{property}\">{value}</{name}>")
        };
        self.edits.push(Edit { range: last.end..last.end, text: format!("\n{indent}{element}") });
    }

    /// Puts our sentences after the publisher's own, in the place of those of an earlier run.
    fn summarise(&mut self, facts: &BookFacts, pack: &Pack) {
        let (words, tally) = (&pack.accessibility, &facts.tally);
        let shortfalls = [
            (&words.undescribed, tally.undescribed),
            (&words.unreadable, tally.unreadable),
            (&words.unchecked, tally.unchecked),
        ];
        let (mut ours, mut patterns) = (Vec::new(), vec![regex::escape(&words.summary)]);
        if facts.has_rotn && facts.is_described && tally.unreadable == 0 {
            ours.push(words.summary.clone());
        }
        for (sentence, count) in shortfalls {
            patterns.push(regex::escape(&sentence.numbered(0)).replace('0', "[0-9]+"));
            if count > 0 && facts.has_rotn {
                ours.push(sentence.numbered(count));
            }
        }
        let Ok(earlier) = Regex::new(&format!(" ?(?:{})", patterns.join("|"))) else { return };
        let Some(&(node, old)) = self.entries(SUMMARY).first() else {
            if !ours.is_empty() {
                self.append(SUMMARY, &ours.join(" "));
            }
            return;
        };
        let new = format!("{} {}", earlier.replace_all(old, ""), ours.join(" "));
        let value = node.attribute_node("content").map(|content| content.range_value());
        let value = value.or_else(|| {
            let (element, start) = (&self.text[node.range()], node.range().start);
            Some(start + element.find('>')? + 1..start + element.rfind("</")?)
        });
        match (new.trim(), value) {
            (new, _) if new == old => {}
            ("", _) => self.remove(node),
            (new, Some(range)) => {
                self.edits.push(Edit { range, text: escaped(new).replace('\'', "&#39;") })
            }
            (new, None) => {
                self.remove(node);
                self.append(SUMMARY, new);
            }
        }
    }
}
