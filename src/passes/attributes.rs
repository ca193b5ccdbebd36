//! What stands beside a position: caption, viewpoint, arrows. Every site and plugin has its own
//! names for these, and this is the one table of them.

use std::sync::LazyLock;

use regex::Regex;
use shakmaty::Color;

use crate::book::{Diagram, Provenance};
use crate::chess::{Mark, looks_like_pgn, placement_length};
use crate::pattern::pattern;

#[derive(Debug, Clone, Default)]
pub(super) struct Attributes {
    pub(super) captions: Vec<String>,
    pub(super) view: Option<Color>,
    pub(super) marks: Vec<Mark>,
    /// After how many half-moves of a game to show its diagram.
    pub(super) ply: Option<usize>,
    turn: Option<Color>,
    /// Whether a person has compared the position with its picture, if that is stated.
    pub(super) is_checked: Option<bool>,
    /// Whether something is given that ROTN would not keep.
    pub(super) has_others: bool,
    /// Each `key=value` that means nothing here, or of which only a part does.
    pub(super) unread: Vec<String>,
}

static PAIR: LazyLock<Regex> = pattern!(concat!(
    // A key.
    r"([A-Za-z][-A-Za-z_]*) ?= ?",
    // Its value, in quotes or braces.
    r#"(?:"([^"]*)"|'([^']*)'|\{([^{}]*)\}"#,
    // Or a bare value, which may list squares: `e2e4, Gd4`.
    r"|([^ \n,\]>}]+(?:, ?[A-Z]?[a-h][1-8][^ \n,\]>}=]*)*))",
    // Or words in quotes, with no key.
    r#"|"([^"]*)""#,
));

impl Attributes {
    /// The `key=value` pairs in a tag, shortcode or info string.
    pub(super) fn of(text: &str) -> Self {
        let mut attributes = Self::default();
        for pair in PAIR.captures_iter(text) {
            let value = pair.iter().skip(2).flatten().next().map_or("", |value| value.as_str());
            match pair.get(1).map(|key| key.as_str()) {
                Some("moves") if !looks_like_pgn(value) => attributes.set("caption", value),
                None if placement_length(value).is_some() => {}
                key => attributes.set(key.unwrap_or_default(), value),
            }
        }
        attributes
    }

    /// The attributes after the language of a fence, where a word such as `flip` may stand alone.
    pub(super) fn of_fence(info: &str) -> Self {
        let mut attributes = Self::of(info);
        let rest = PAIR.replace_all(info, " ");
        let words = rest.split([' ', ',', '{', '}']).filter(|word| !word.is_empty()).skip(1);
        for word in words.filter(|word| !word.starts_with(['.', '#'])) {
            attributes.set(word, "");
        }
        attributes
    }

    pub(super) fn set(&mut self, written_key: &str, value: &str) {
        if !self.read(written_key, value) {
            let pair = format!("{written_key}={value}");
            self.unread.push(pair.trim_matches('=').to_owned());
        }
    }

    /// Returns whether all of the key and the value is understood.
    fn read(&mut self, key: &str, value: &str) -> bool {
        let key = key.to_ascii_lowercase().replace(['-', '_'], "");
        let value = unquoted(value.trim());
        let is_any = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
        let colour = || Color::from_black(is_any(&["black", "b"]));
        match key.strip_prefix("data").unwrap_or(&key) {
            "caption" | "title" | "desc" | "description" | "label" | "comment" | "note"
            | "text" => self.captions.push(value.to_owned()),
            "orientation" | "color" | "colour" | "pov" | "view" | "perspective" => {
                self.view = Some(colour());
                return is_any(&["white", "w", "black", "b"]);
            }
            "flip" | "flipped" | "flipboard" | "inverse" | "reverse" | "reversed" => {
                self.view = Some(Color::from_black(is_any(&["", "true", "1", "yes", "on"])));
                return is_any(&["", "true", "1", "yes", "on", "false", "0", "no", "off"]);
            }
            "turn" | "tomove" | "mover" if is_any(&["white", "w", "black", "b"]) => {
                self.turn = Some(colour())
            }
            "arrows" | "arrow" | "lines" | "squares" | "highlights" | "highlight"
            | "annotations" | "cal" | "csl" | "markfields" | "markmoves" | "lastmove" => {
                self.marks.extend(Mark::list(value));
                return Mark::is_list(value);
            }
            // What the moves have confirmed counts as checked only for as long as they still do.
            "checked" if is_any(&["true", "false", "moves"]) => {
                self.is_checked = Some(is_any(&["true"]));
                self.has_others = true;
            }
            "ply" => {
                self.ply = value.parse().ok();
                return self.ply.is_some();
            }
            "fen" | "position" | "setfen" | "board" | "load" => {}
            "pgn" | "game" | "moves" | "save" | "class" | "style" | "id" | "size" | "width" => {
                self.has_others = true
            }
            // Whatever its key, a few words are the author's text.
            _ if value
                .split(' ')
                .filter(|word| word.len() > 1 && word.chars().all(char::is_alphabetic))
                .count()
                > 1 =>
            {
                self.captions.push(value.to_owned());
                return key.is_empty();
            }
            _ => {
                self.has_others = true;
                return false;
            }
        }
        true
    }

    pub(super) fn apply(&self, diagram: &mut Diagram) {
        for caption in &self.captions {
            diagram.add_caption(caption);
        }
        diagram.view = self.view.unwrap_or(diagram.view);
        diagram.marks.extend(&self.marks);
        match self.is_checked {
            Some(true) => diagram.is_vouched_for = true,
            Some(false) => diagram.provenance = Provenance::Listed,
            None => {}
        }
        if let (Some(side), Some(position)) = (self.turn, diagram.position_mut())
            && !position.turn_known
        {
            position.set_turn(side);
        }
    }

    pub(super) fn applied(&self, mut diagram: Diagram) -> Diagram {
        self.apply(&mut diagram);
        diagram
    }
}

/// A value without the quotation marks around it. A caption may well end with one of its own.
fn unquoted(value: &str) -> &str {
    let inside = |mark: char| {
        let inner = value.strip_prefix(mark)?.strip_suffix(mark)?;
        (!inner.contains(mark) || mark == '\'').then_some(inner)
    };
    inside('"').or_else(|| inside('\'')).unwrap_or(value)
}
