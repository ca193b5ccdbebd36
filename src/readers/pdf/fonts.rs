//! The names and styles of a page's fonts. hayro hands over glyphs without them.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_interpret::font::{Glyph, PositionedGlyph};
use hayro::hayro_syntax::content::ops::TypedInstruction;
use hayro::hayro_syntax::object::{Array, Dict, Name, Object, ObjectIdentifier, Stream};
use hayro::hayro_syntax::page::{Page, Resources};
use hayro_font::{Font, FontCache, FontGlyph};
use regex::Regex;

use crate::layout::PlacedWord;
use crate::pattern::pattern;
use crate::structure::{RunFormat, RunLook, without_subset_tag};

/// Forms within forms, each with fonts of its own.
const FORM_DEPTH: usize = 4;
const UNNAMED: &str = "unnamed";

pub(super) struct PageFonts<'a> {
    fonts: Vec<(Font<'a>, Arc<RunLook>)>,
    unnamed: Arc<RunLook>,
    page: &'a Page<'a>,
    shown_codes: OnceCell<Vec<(RunLook, HashSet<u32>)>>,
    /// The forms that have been looked into, and their fonts.
    seen: HashSet<ObjectIdentifier>,
    /// Whether its Type 3 fonts are all bitmaps from TeX, whose codes are those of their letters.
    pub(super) has_tex_codes: bool,
}

impl<'a> PageFonts<'a> {
    pub(super) fn new(
        page: &'a Page<'a>,
        cache: &FontCache<'a>,
        settings: &InterpreterSettings,
    ) -> Self {
        let mut fonts = Self {
            fonts: Vec::new(),
            unnamed: Arc::new(look_by_name(UNNAMED, 0, 0.0)),
            page,
            shown_codes: OnceCell::new(),
            seen: HashSet::new(),
            has_tex_codes: true,
        };
        fonts.add(page.page_stream().unwrap_or_default(), page.resources(), 0, &|font| {
            cache.font(font, &settings.font_resolver, &settings.cmap_resolver)
        });
        fonts
    }

    /// Adds the fonts that `content` uses. All pages may share one list of thousands.
    fn add(
        &mut self,
        content: &[u8],
        resources: &Resources<'a>,
        depth: usize,
        load: &impl Fn(&Dict<'a>) -> Option<Font<'a>>,
    ) {
        for font in
            operands(content, "Tf").iter().filter_map(|name| resources.fonts.get::<Dict<'a>>(name))
        {
            if font.obj_id().is_some_and(|id| depth > 0 && !self.seen.insert(id)) {
                continue;
            }
            self.has_tex_codes &= font.get::<Dict<'_>>("CharProcs").is_none() || is_from_tex(&font);
            self.fonts.extend(load(&font).map(|loaded| (loaded, Arc::new(look(&font)))));
        }
        for object in operands(content, "Do")
            .iter()
            .filter_map(|name| resources.x_objects.get::<Stream<'a>>(name))
        {
            let is_form =
                object.dict().get::<Name<'_>>("Subtype").is_some_and(|own| own.as_str() == "Form");
            if is_form && depth < FORM_DEPTH && self.seen.insert(object.obj_id()) {
                let own = object.dict().get("Resources").map(Resources::new);
                self.add(
                    &object.decoded().unwrap_or_default(),
                    own.as_ref().unwrap_or(resources),
                    depth + 1,
                    load,
                );
            }
        }
    }

    /// The font that a run is in, with its look.
    pub(super) fn font_of(&self, run: &[PositionedGlyph<'_>]) -> (Option<Font<'a>>, Arc<RunLook>) {
        let Some(Glyph::Outline(glyph)) = run.first().map(|first| &**first) else {
            return (None, Arc::clone(&self.unnamed));
        };
        let (id, code, identifier) = (glyph.glyph_id(), glyph.char_code(), glyph.identifier());
        let has_it = |(font, _): &&(Font<'_>, _)| match font.glyph(id, code) {
            FontGlyph::Outline(own) => own.identifier() == identifier,
            _ => false,
        };
        let mut found: Vec<_> = self.fonts.iter().filter(has_it).collect();
        // Fonts that are not embedded share the program that stands in for them. The codes that
        // each is used for, and their widths, still tell them apart.
        if found.len() > 1 {
            let shown = self.shown_codes.get_or_init(|| shown_codes(self.page));
            let shows_run = |(_, look): &&(Font<'_>, Arc<RunLook>)| {
                let codes = shown.iter().filter(|(own, _)| own == &**look);
                let has = |code: u32| codes.clone().any(|(_, own)| own.contains(&code));
                run.iter().all(|glyph| has(glyph.char_code()))
            };
            if found.iter().any(shows_run) {
                found.retain(shows_run);
            }
        }
        if let ([_, _, ..], [first, next, ..]) = (&found[..], run) {
            let step = (next.transform().translation() - first.transform().translation()).length()
                / first.transform().as_coeffs()[0].abs();
            let error = |font: &Font<'_>| {
                (font.code_advance(code).x / font.glyph_stretch(id, code) - step).abs()
            };
            let least = found.iter().map(|(font, _)| error(font)).fold(f64::MAX, f64::min);
            found.retain(|(font, _)| error(font) <= least + 1.0);
        }
        match found[..] {
            [] => (None, Arc::clone(&self.unnamed)),
            [(font, look), ref others @ ..] if others.iter().all(|other| other.1 == *look) => {
                (Some(font.clone()), Arc::clone(look))
            }
            [(font, look), ..] => (
                Some(font.clone()),
                Arc::new(RunLook { format: self.unnamed.format.clone(), ..(**look).clone() }),
            ),
        }
    }
}

/// pdfTeX names the glyph with code 65 `a65`.
fn is_from_tex(font: &Dict<'_>) -> bool {
    let mut code = 0;
    let Some(names) =
        font.get::<Dict<'_>>("Encoding").and_then(|own| own.get::<Array<'_>>("Differences"))
    else {
        return false;
    };
    for entry in names.iter::<Object<'_>>() {
        match entry {
            Object::Number(next) => code = next.as_i64(),
            Object::Name(name)
                if name.as_str() == ".notdef" || name.as_str() == format!("a{code}") =>
            {
                code = code.saturating_add(1)
            }
            _ => return false,
        }
    }
    true
}

/// The look of each font that a page selects, with the codes of one byte that it shows in it.
fn shown_codes(page: &Page<'_>) -> Vec<(RunLook, HashSet<u32>)> {
    let mut by_name: HashMap<Vec<u8>, HashSet<u32>> = HashMap::new();
    let (mut operations, mut font) = (page.typed_operations(), Vec::new());
    while let Some(operation) = operations.next() {
        let mut add = |text: &[u8]| {
            by_name.entry(font.clone()).or_default().extend(text.iter().copied().map(u32::from));
        };
        match operation {
            TypedInstruction::TextFont(selected) => font = selected.0.as_ref().to_vec(),
            TypedInstruction::ShowText(text) => add(text.0.as_bytes()),
            TypedInstruction::ShowTexts(parts) => {
                for part in parts.0.iter::<Object<'_>>() {
                    if let Object::String(text) = part {
                        add(text.as_bytes());
                    }
                }
            }
            _ => {}
        }
    }
    let with_look = |(name, codes)| Some((look(&page.resources().fonts.get(name)?), codes));
    by_name.into_iter().filter_map(with_look).collect()
}

/// The names that stand before an operator, as `F1` does in `/F1 12 Tf`.
fn operands(content: &[u8], operator: &str) -> BTreeSet<Vec<u8>> {
    const LONGEST_OPERANDS: usize = 160;
    let written = |at: usize| {
        let before = &content[at.saturating_sub(LONGEST_OPERANDS)..at];
        let name = &before[memchr::memrchr(b'/', before)? + 1..];
        name.split(u8::is_ascii_whitespace).next()
    };
    let distinct: BTreeSet<&[u8]> =
        memchr::memmem::find_iter(content, operator).filter_map(written).collect();
    // A name escapes its bytes as an address does, but with `#`.
    let unescaped = |name: &[u8]| {
        let escaped: Vec<u8> =
            name.iter().map(|&byte| if byte == b'#' { b'%' } else { byte }).collect();
        percent_encoding::percent_decode(&escaped).collect()
    };
    distinct.into_iter().map(unescaped).collect()
}

/// No language has whole words of accented letters, such as `Áåëûå`. A font that gives those has
/// some other alphabet at the codes of Latin-1. In TeX's bitmap fonts that is Cyrillic, and in any
/// other it stays unread.
pub(super) fn mend_nonsense(words: &mut [PlacedWord]) {
    const FEWEST_LETTERS: usize = 4;
    const FEWEST_WORDS: usize = 3;
    let is_accented = |symbol: char| ('À'..='ÿ').contains(&symbol);
    let font_of =
        |word: &PlacedWord| word.look.format.as_ref().and_then(|format| format.font.clone());
    let mut nonsense: HashMap<Option<String>, HashSet<&str>> = HashMap::new();
    for word in words.iter().filter(|word| !word.text.is_ascii()) {
        let letters = || word.text.chars().filter(|symbol| symbol.is_alphabetic());
        if letters().count() >= FEWEST_LETTERS && letters().all(is_accented) {
            nonsense.entry(font_of(word)).or_default().insert(&word.text);
        }
    }
    let fonts: Vec<_> = nonsense
        .into_iter()
        .filter(|(_, own)| own.len() >= FEWEST_WORDS)
        .map(|(font, _)| font)
        .collect();
    for word in words.iter_mut().filter(|word| !fonts.is_empty() && fonts.contains(&font_of(word)))
    {
        let is_bitmap = font_of(word).as_deref() == Some(UNNAMED);
        let mended = |symbol: char| match is_accented(symbol) {
            true if is_bitmap => {
                char::from_u32(u32::from(symbol) - u32::from('À') + u32::from('А'))
            }
            true => None,
            false => Some(symbol),
        };
        word.text = word
            .text
            .chars()
            .map(|own| mended(own).unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect();
    }
}

/// What a code means in both of TeX's usual encodings, or in the one that has a letter there.
pub(super) fn tex_text(code: u32) -> Option<String> {
    Some(match code {
        11..=15 | 27..=31 => ["ff", "fi", "fl", "ffi", "ffl"][(code as usize - 11) % 16].to_owned(),
        16 | 92 => "“".to_owned(),
        17 => "”".to_owned(),
        21 | 123 => "–".to_owned(),
        22 | 124 => "—".to_owned(),
        33..=122 | 192..=255 => char::from_u32(code)?.into(),
        _ => return None,
    })
}

fn look(font: &Dict<'_>) -> RunLook {
    let inner =
        font.get::<Array<'_>>("DescendantFonts").and_then(|fonts| fonts.iter::<Dict<'_>>().next());
    let descriptor: Dict<'_> =
        inner.as_ref().unwrap_or(font).get("FontDescriptor").unwrap_or_default();
    let name = font.get::<Name<'_>>("BaseFont");
    let name = name.as_ref().map_or(UNNAMED, Name::as_str);
    look_by_name(
        name,
        descriptor.get("Flags").unwrap_or(0),
        descriptor.get("FontWeight").unwrap_or(0.0),
    )
}

fn look_by_name(name: &str, flags: u32, weight: f32) -> RunLook {
    static BOLD: LazyLock<Regex> = pattern!(
        r"(?i-u)bold|black|heavy|demi|-medi(ital)?$|^(cm|sf|ec)(ss)?(bx|bi|sx|b[0-9])|-bd"
    );
    static ITALIC: LazyLock<Regex> =
        pattern!(r"(?i-u)ital|oblique|-it$|^(cm|sf|ec)(bx)?(ti|sl|bi)");
    const ITALIC_FLAG: u32 = 1 << 6;
    let bare = without_subset_tag(name);
    RunLook {
        is_bold: BOLD.is_match(bare) || weight >= 600.0,
        is_italic: ITALIC.is_match(bare) || flags & ITALIC_FLAG != 0,
        other: None,
        format: Some(Arc::new(RunFormat { font: Some(name.to_owned()), ..RunFormat::default() })),
    }
}
