//! What the styles of a Word file, and the properties set directly, make of a paragraph or a run.

use foldhash::HashMap;

use super::theme::ThemeFonts;
use super::xml::{Element, attribute, child, children, is_on, name, number, value};
use crate::language::language_tag;
use crate::structure::Style;

/// Styles that are based on each other in a circle would never end.
const MOST_ANCESTORS: usize = 20;

const WHITE: [u8; 3] = [255; 3];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum ParagraphKind {
    #[default]
    Prose,
    Title,
    Heading(u8),
    Quote,
    Caption,
}

#[derive(Debug, Clone, Default)]
pub(super) struct ParagraphProperties<'a> {
    pub(super) kind: ParagraphKind,
    /// Its list in `numbering.xml`, or 0, and its level there.
    pub(super) list: u32,
    pub(super) level: u32,
    /// The id of its style, by which a list may know its level.
    pub(super) style: Option<&'a str>,
    pub(super) states_level: bool,
    pub(super) run: RunProperties<'a>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct RunProperties<'a> {
    pub(super) is_bold: bool,
    pub(super) is_italic: bool,
    is_vanished: bool,
    pub(super) is_in_capitals: bool,
    pub(super) is_right_to_left: bool,
    pub(super) other: Option<Style>,
    /// The font of the characters of ASCII, and that of the others.
    pub(super) font: Option<&'a str>,
    pub(super) high_font: Option<&'a str>,
    /// `None` is automatic, which Word makes black or white as the shading needs.
    colour: Option<[u8; 3]>,
    is_blacked_out: bool,
    /// Whether nothing but the paper, or the run's own shading, is behind it.
    pub(super) is_on_paper: bool,
    pub(super) shade: Option<[u8; 3]>,
    language: Option<&'a str>,
    right_to_left_language: Option<&'a str>,
}

#[derive(Debug, Default)]
pub(super) struct WordStyles<'a> {
    by_id: HashMap<&'a str, Element<'a>>,
    /// For a paragraph that names no style.
    usual: Option<&'a str>,
    defaults: RunProperties<'a>,
    theme: ThemeFonts<'a>,
}

impl<'a> WordStyles<'a> {
    pub(super) fn new(root: Element<'a>, theme: ThemeFonts<'a>) -> Self {
        let all = || children(root, "style");
        let is_usual = |style: &Element<'_>| {
            attribute(*style, "type") == Some("paragraph")
                && matches!(attribute(*style, "default"), Some("1" | "true"))
        };
        let mut defaults = RunProperties { is_on_paper: true, ..RunProperties::default() };
        defaults.apply(
            child(root, "docDefaults").and_then(|all| child(child(all, "rPrDefault")?, "rPr")),
            theme,
        );
        Self {
            by_id: all().filter_map(|style| Some((attribute(style, "styleId")?, style))).collect(),
            usual: all().find(is_usual).and_then(|style| attribute(style, "styleId")),
            defaults,
            theme,
        }
    }

    /// A style and those that it is based on, the most basic first.
    fn ancestry(&self, id: Option<&str>) -> impl Iterator<Item = Element<'a>> {
        let base = |style: &Element<'a>| self.by_id.get(value(*style, "basedOn")?).copied();
        let own = id.and_then(|id| self.by_id.get(id).copied());
        std::iter::successors(own, base).take(MOST_ANCESTORS).collect::<Vec<_>>().into_iter().rev()
    }

    pub(super) fn paragraph(&self, paragraph: Element<'a>) -> ParagraphProperties<'a> {
        let own = child(paragraph, "pPr");
        let mut properties =
            ParagraphProperties { run: self.defaults, ..ParagraphProperties::default() };
        properties.style = own.and_then(|own| value(own, "pStyle")).or(self.usual);
        for style in self.ancestry(properties.style) {
            properties.kind =
                value(style, "name").and_then(kind_by_name).unwrap_or(properties.kind);
            properties.apply(child(style, "pPr"));
            properties.run.apply(child(style, "rPr"), self.theme);
        }
        properties.apply(own);
        properties
    }

    pub(super) fn run(
        &self,
        run: Element<'a>,
        mut properties: RunProperties<'a>,
    ) -> RunProperties<'a> {
        let own = child(run, "rPr");
        for style in self.ancestry(own.and_then(|own| value(own, "rStyle"))) {
            properties.apply(child(style, "rPr"), self.theme);
        }
        properties.apply(own, self.theme);
        properties
    }
}

/// Word stores the English names of its own styles, whatever it shows.
fn kind_by_name(name: &str) -> Option<ParagraphKind> {
    Some(match name.to_lowercase().as_str() {
        "title" => ParagraphKind::Title,
        "subtitle" | "author" | "date" => ParagraphKind::Prose,
        "quote" | "intense quote" | "block text" | "quotations" | "block quotation" => {
            ParagraphKind::Quote
        }
        "caption" => ParagraphKind::Caption,
        other => ParagraphKind::Heading(other.strip_prefix("heading ")?.parse().ok()?),
    })
}

impl ParagraphProperties<'_> {
    fn apply(&mut self, properties: Option<Element<'_>>) {
        let Some(properties) = properties else { return };
        match (number(properties, "outlineLvl"), self.kind) {
            (_, ParagraphKind::Title) => {}
            (Some(level @ 0..9), _) => self.kind = ParagraphKind::Heading(level as u8 + 1),
            (Some(_), ParagraphKind::Heading(_)) => self.kind = ParagraphKind::Prose,
            _ => {}
        }
        if let Some(numbering) = child(properties, "numPr") {
            self.list = number(numbering, "numId").unwrap_or(self.list);
            self.level = number(numbering, "ilvl").unwrap_or(self.level);
            self.states_level |= child(numbering, "ilvl").is_some();
        }
        self.run.is_on_paper &= child(properties, "shd").is_none();
    }
}

impl<'a> RunProperties<'a> {
    fn apply(&mut self, properties: Option<Element<'a>>, theme: ThemeFonts<'a>) {
        for property in properties.iter().flat_map(Element::children) {
            let stated = attribute(property, "val");
            match name(property) {
                "b" => self.is_bold = is_on(property),
                "i" => self.is_italic = is_on(property),
                "vanish" => self.is_vanished = is_on(property),
                "caps" => self.is_in_capitals = is_on(property),
                "color" => self.colour = stated.and_then(colour),
                "rtl" => self.is_right_to_left = is_on(property),
                "strike" | "dstrike" => self.set(Style::Deleted, is_on(property)),
                "highlight" => {
                    self.set(Style::Marked, is_on(property));
                    self.shade = stated.and_then(highlighter_colour);
                    self.is_blacked_out = stated == Some("black");
                }
                "vertAlign" => {
                    self.set(Style::Superscript, stated == Some("superscript"));
                    self.set(Style::Subscript, stated == Some("subscript"));
                }
                "shd" => {
                    let fill = attribute(property, "fill").and_then(colour);
                    self.shade = fill.filter(|fill| *fill != WHITE).or(self.shade);
                }
                "rFonts" => {
                    let font = |own, of_theme, inherited| match attribute(property, of_theme) {
                        Some(part) => theme.named(part),
                        None => attribute(property, own).or(inherited),
                    };
                    self.font = font("ascii", "asciiTheme", self.font);
                    self.high_font = font("hAnsi", "hAnsiTheme", self.high_font);
                }
                "lang" => {
                    self.language = stated.or(self.language);
                    self.right_to_left_language =
                        attribute(property, "bidi").or(self.right_to_left_language);
                }
                _ => {}
            }
        }
    }

    /// Whether nobody can read it: it is hidden, white on white, or under a black highlighter.
    pub(super) fn is_hidden(&self) -> bool {
        let ground = self.shade.or(self.is_on_paper.then_some(WHITE));
        self.is_vanished
            || self.is_blacked_out && self.colour.is_none_or(|own| own == [0; 3])
            || self.colour.is_some() && self.colour == ground
    }

    fn set(&mut self, style: Style, is_on: bool) {
        self.other = if is_on { Some(style) } else { self.other.filter(|&own| own != style) };
    }

    pub(super) fn language(&self) -> Option<String> {
        let tag = if self.is_right_to_left { self.right_to_left_language } else { self.language };
        language_tag(tag.filter(|tag| !tag.starts_with("x-") && *tag != "zxx")?)
    }
}

fn colour(hex: &str) -> Option<[u8; 3]> {
    let [_, rgb @ ..] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
    Some(rgb)
}

fn highlighter_colour(name: &str) -> Option<[u8; 3]> {
    match name {
        "none" | "white" => None,
        "yellow" => Some([255, 255, 0]),
        "green" => Some([0, 255, 0]),
        "red" => Some([255, 0, 0]),
        "blue" => Some([0, 0, 255]),
        _ => Some([128; 3]),
    }
}
