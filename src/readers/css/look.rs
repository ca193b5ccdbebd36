//! The properties that change what a text says, and how their values are read.

use super::values::{Ink, Value};
use crate::structure::Style;

/// What the styles state of one element. Whatever is `None` is inherited, or has its default.
#[derive(Debug, Clone, Default, PartialEq)]
pub(in crate::readers) struct Look {
    pub(in crate::readers) is_bold: Option<bool>,
    pub(in crate::readers) is_italic: Option<bool>,
    pub(in crate::readers) is_struck: Option<bool>,
    pub(in crate::readers) is_in_capitals: Option<bool>,
    /// Raised or lowered.
    pub(in crate::readers) shift: Option<Option<Style>>,
    pub(in crate::readers) font: Option<String>,
    /// `display: none` and `opacity: 0`, which nothing inside the element can undo.
    pub(in crate::readers) is_removed: Option<bool>,
    pub(in crate::readers) is_transparent: Option<bool>,
    /// `visibility: hidden` and `font-size: 0`, which an inner element can undo.
    pub(in crate::readers) is_invisible: Option<bool>,
    pub(in crate::readers) has_no_size: Option<bool>,
    pub(in crate::readers) colour: Option<Ink>,
    pub(in crate::readers) background: Option<Ink>,
    pub(in crate::readers) is_block: Option<bool>,
    /// Whether it is taken out of the flow, and so may lie over something else.
    pub(in crate::readers) is_positioned: Option<bool>,
    pub(in crate::readers) keeps_lines: Option<bool>,
    /// The first label of a list that counts in letters or Roman numerals.
    pub(in crate::readers) counter: Option<Option<char>>,
    /// What `::before` or `::after` shows.
    pub(in crate::readers) content: Option<Vec<Generated>>,
}

#[derive(Debug, Clone, PartialEq)]
pub(in crate::readers) enum Generated {
    Text(String),
    /// The value of the attribute with this name.
    Attribute(String),
    /// With its address.
    Picture(String),
    Counter,
}

impl Look {
    /// Takes over all that `later` states.
    pub(in crate::readers) fn override_with(&mut self, later: &Self) {
        macro_rules! take {
            ($($property:ident),*) => {
                $(if later.$property.is_some() {
                    self.$property.clone_from(&later.$property);
                })*
            };
        }
        take!(is_bold, is_italic, is_struck, is_in_capitals, shift, font, content, counter);
        take!(is_removed, is_transparent, is_invisible, has_no_size, colour, background);
        take!(is_block, is_positioned, keeps_lines);
    }

    /// `property` is in lower case. One that does not matter here is ignored.
    pub(super) fn declare(&mut self, property: &str, value: &[Value]) {
        let Some(first) = value.first().filter(|first| !first.is_any(&["inherit", "unset"])) else {
            return;
        };
        let has = |words: &[&str]| value.iter().any(|part| part.is_any(words));
        match property {
            "font" => self.declare_font(value),
            "font-weight" => self.is_bold = Some(is_bold(first)),
            "font-style" => self.is_italic = Some(has(&["italic", "oblique"])),
            "font-family" => self.font = first_family(value),
            "font-size" => self.declare_size(first),
            "text-decoration" | "text-decoration-line" => {
                self.is_struck = Some(has(&["line-through"]));
            }
            "text-transform" => self.is_in_capitals = Some(has(&["uppercase"])),
            "vertical-align" if has(&["super"]) => self.shift = Some(Some(Style::Superscript)),
            "vertical-align" if has(&["sub"]) => self.shift = Some(Some(Style::Subscript)),
            "vertical-align" => self.shift = Some(None),
            "display" => {
                self.is_removed = Some(has(&["none"]));
                self.is_block = Some(!has(&["inline", "inline-block", "inline-flex", "contents"]));
            }
            "position" => self.is_positioned = Some(has(&["absolute"])),
            "opacity" => self.is_transparent = Some(first.is_zero()),
            "visibility" => self.is_invisible = Some(has(&["hidden", "collapse"])),
            "color" => self.colour = Some(Ink::of(first).unwrap_or(Ink::Unknown)),
            "background" | "background-color" | "background-image" => {
                let mut layers = value.iter().filter_map(Ink::of);
                let has_picture = layers.clone().any(|layer| layer == Ink::Unknown);
                if has_picture || self.background == Some(Ink::Unknown) {
                    self.background = Some(Ink::Unknown);
                } else {
                    self.background = layers.next().or(self.background);
                }
            }
            "white-space" => {
                self.keeps_lines = Some(has(&["pre", "pre-wrap", "pre-line", "break-spaces"]));
            }
            "list-style" | "list-style-type" => self.counter = Some(value.iter().find_map(counter)),
            "content" => {
                // What follows a slash is an alternative for screen readers, and is not shown.
                let shown = value.iter().take_while(|part| **part != Value::Sign('/'));
                self.content = Some(shown.filter_map(generated).collect());
            }
            _ => {}
        }
    }

    /// As in `font: italic bold 12pt/14pt "Chess Merida", serif`.
    fn declare_font(&mut self, value: &[Value]) {
        const SIZES: [&str; 7] =
            ["x-small", "small", "smaller", "medium", "large", "larger", "x-large"];
        let is_size = |part: &Value| match part {
            Value::Number(number, unit) => !unit.is_empty() || *number == 0.0,
            _ => part.is_any(&SIZES),
        };
        let Some(size) = value.iter().position(is_size) else { return };
        self.is_bold = Some(value[..size].iter().any(is_bold));
        self.is_italic = Some(value[..size].iter().any(|part| part.is_any(&["italic", "oblique"])));
        self.declare_size(&value[size]);
        self.font = match &value[size + 1..] {
            [Value::Sign('/'), _line_height, families @ ..] => first_family(families),
            families => first_family(families),
        };
    }

    fn declare_size(&mut self, size: &Value) {
        // Half of no size is still none.
        let is_relative = matches!(size, Value::Number(_, unit) if unit == "em" || unit == "%");
        if size.is_zero() || !is_relative {
            self.has_no_size = Some(size.is_zero());
        }
    }
}

fn is_bold(weight: &Value) -> bool {
    weight.is_any(&["bold", "bolder"]) || matches!(weight, Value::Number(own, _) if *own >= 600.0)
}

pub(super) fn first_family(families: &[Value]) -> Option<String> {
    let words = families.iter().map_while(|part| match part {
        Value::Word(word) | Value::Quoted(word) => Some(word.as_str()),
        _ => None,
    });
    Some(words.collect::<Vec<_>>().join(" ")).filter(|name| !name.is_empty())
}

fn counter(kind: &Value) -> Option<char> {
    let kinds = [
        (["lower-alpha", "lower-latin"], 'a'),
        (["upper-alpha", "upper-latin"], 'A'),
        (["lower-roman"; 2], 'i'),
        (["upper-roman"; 2], 'I'),
    ];
    kinds.into_iter().find(|(names, _)| kind.is_any(names)).map(|(_, first)| first)
}

fn generated(part: &Value) -> Option<Generated> {
    match part {
        Value::Quoted(text) => Some(Generated::Text(text.clone())),
        Value::Address(address) => Some(Generated::Picture(address.clone())),
        Value::Function(name, arguments) => match (name.as_str(), arguments.first()) {
            ("attr", Some(Value::Word(name))) => Some(Generated::Attribute(name.to_lowercase())),
            ("counter" | "counters", _) => Some(Generated::Counter),
            _ => None,
        },
        _ => None,
    }
}
