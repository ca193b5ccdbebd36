//! The markup that follows one diagram, in the classes that a built book has.

use crate::book::{Diagram, OriginKind, Provenance};
use crate::games::records::fen_start;
use crate::rotn::{AdditionMark, DESCRIPTION_TAG, Dialect};
use crate::source::digest;
use crate::speech::Speaker;
use crate::writers::clean;

pub(super) struct AdditionStyle<'a> {
    pub(super) speaker: &'a Speaker,
    pub(super) dialect: Dialect,
    pub(super) is_described: bool,
    /// Further attributes of the outer element, each after a space.
    pub(super) attributes: String,
}

impl AdditionStyle<'_> {
    /// `None` if there is nothing to add. `has_rotn` is whether the page has a block of its own.
    pub(super) fn addition(&self, diagram: &Diagram, has_rotn: bool, page: &str) -> Option<String> {
        let block = diagram.rotn().filter(|_| !has_rotn || self.is_described)?;
        let mut markup = format!("<div class=\"diagram\"{}>\n", self.attributes);
        if !has_rotn {
            // Reading systems clip a line that does not wrap.
            markup +=
                "<pre class=\"rotn\" style=\"white-space: pre-wrap; font-family: monospace\">";
            markup += &escaped(&block.to_text(self.dialect));
            markup += "</pre>\n";
        }
        let paragraphs = self.words(diagram)?;
        if !paragraphs.is_empty() {
            markup += &format!("{DESCRIPTION_TAG}>\n");
            for paragraph in paragraphs {
                markup += &format!("<p>{}</p>\n", escaped(&paragraph));
            }
            markup += "</div>\n";
        }
        markup += "</div>";
        let mark = AdditionMark {
            dialect: Some(self.dialect),
            is_described: self.is_described,
            picture: picture_to_name(diagram, page)
                .filter(|_| !has_rotn)
                .map(|address| (digest(address.as_bytes()), block.position.clone())),
        };
        Some(mark.around(&markup))
    }

    /// The description, or without one only what a reader of the ROTN must be warned of.
    fn words(&self, diagram: &Diagram) -> Option<Vec<String>> {
        let (position, words) = (diagram.position()?, &self.speaker.pack.position);
        let mut warnings = Vec::new();
        if diagram.verdict().is_some_and(|verdict| verdict.is_drawn_on()) {
            warnings.push(words.drawn_on.clone());
        }
        if diagram.provenance.is_unchecked() {
            warnings.push(words.unchecked.clone());
        }
        if diagram.is_unreachable {
            warnings.push(words.unreachable.clone());
        }
        if diagram.contradicted.any() {
            warnings.push(self.speaker.squares_in(&words.contradicted, diagram.contradicted));
        }
        if self.is_described {
            let mut description = self.speaker.describe(position, diagram.view, &diagram.marks);
            description.notes.append(&mut warnings);
            return Some(description.lines());
        }
        if !position.castling_known {
            warnings.insert(0, words.castling_unknown.clone());
        } else if position.has_chess960_rights() {
            warnings.insert(0, self.speaker.squares_in(&words.chess960, position.usable_rights()));
        }
        Some(Vec::from_iter((!warnings.is_empty()).then(|| warnings.join(" "))))
    }
}

/// The address of the picture, if a person has given its position somewhere outside the page. One
/// that was only read is read again by each build, and so never passes for confirmed.
fn picture_to_name<'a>(diagram: &'a Diagram, page: &str) -> Option<&'a str> {
    // The key of one board among several ends in `#` and its area. The address names them all.
    let picture = diagram.picture.as_ref().filter(|picture| !picture.key.contains('#'))?;
    let is_in_page = diagram.is_from_moves
        || diagram
            .origins
            .iter()
            .any(|own| !matches!(own.kind, OriginKind::Picture | OriginKind::Rotn))
        || page.get(picture.span.range()).and_then(fen_start).is_some();
    (diagram.provenance == Provenance::Given && !is_in_page).then_some(&picture.source)
}

/// `text` as markup in ASCII, which is right whatever encoding the page declares.
pub(super) fn escaped(text: &str) -> String {
    let mut markup = String::new();
    for symbol in clean(text).chars() {
        match symbol {
            '&' => markup += "&amp;",
            '<' => markup += "&lt;",
            '>' => markup += "&gt;",
            '"' => markup += "&quot;",
            _ if symbol.is_ascii() => markup.push(symbol),
            _ => markup += &format!("&#{};", u32::from(symbol)),
        }
    }
    markup
}
