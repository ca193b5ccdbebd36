//! The names and styles of a page's fonts. hayro hands over glyphs without them.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_interpret::font::{Glyph, PositionedGlyph};
use hayro::hayro_syntax::object::{Array, Dict, Name, Object, ObjectIdentifier, Stream};
use hayro::hayro_syntax::page::Resources;
use hayro_font::{Font, FontCache, FontGlyph};
use regex::Regex;

use crate::pattern::pattern;
use crate::readers::runs::RunLook;
use crate::structure::RunFormat;

/// Forms within forms, each with fonts of its own.
const FORM_DEPTH: usize = 4;

pub(super) struct PageFonts<'a> {
    fonts: Vec<(Font<'a>, Arc<RunLook>)>,
    unnamed: Arc<RunLook>,
    forms: HashSet<ObjectIdentifier>,
    /// Whether its Type 3 fonts are all bitmaps from TeX, whose codes are those of their letters.
    pub(super) has_tex_codes: bool,
}

impl<'a> PageFonts<'a> {
    pub(super) fn new(
        resources: &Resources<'a>,
        cache: &FontCache<'a>,
        settings: &InterpreterSettings,
    ) -> Self {
        let mut fonts = Self {
            fonts: Vec::new(),
            unnamed: Arc::new(look_by_name("unnamed", 0, 0.0)),
            forms: HashSet::new(),
            has_tex_codes: true,
        };
        fonts.add(resources, 0, &|font| {
            cache.font(font, &settings.font_resolver, &settings.cmap_resolver)
        });
        fonts
    }

    fn add(
        &mut self,
        resources: &Resources<'a>,
        depth: usize,
        load: &impl Fn(&Dict<'a>) -> Option<Font<'a>>,
    ) {
        let mut names: Vec<_> = resources.fonts.keys().collect();
        names.sort_by(|one, other| one.as_str().cmp(other.as_str()));
        for font in names.iter().filter_map(|name| resources.get_font(name)) {
            self.has_tex_codes &= font.get::<Dict<'_>>("CharProcs").is_none() || is_from_tex(&font);
            self.fonts.extend(load(&font).map(|loaded| (loaded, Arc::new(look(&font)))));
        }
        for form in resources
            .x_objects
            .keys()
            .filter(|_| depth < FORM_DEPTH)
            .filter_map(|name| resources.x_objects.get::<Stream<'a>>(name))
        {
            if let Some(inner) =
                form.dict().get("Resources").filter(|_| self.forms.insert(form.obj_id()))
            {
                self.add(&Resources::new(inner), depth + 1, load);
            }
        }
    }

    /// The font that a run is in, with its look.
    pub(super) fn font_of(&self, run: &[PositionedGlyph<'_>]) -> (Option<Font<'a>>, Arc<RunLook>) {
        let Some(Glyph::Outline(glyph)) = run.first().map(|first| &**first) else {
            return (None, Arc::clone(&self.unnamed));
        };
        let (id, code, identifier) = (glyph.glyph_id(), glyph.char_code(), glyph.identifier());
        let has_it = |(font, _): &&(Font<'_>, _)| matches!(font.glyph(id, code), FontGlyph::Outline(own) if own.identifier() == identifier);
        let mut found: Vec<_> = self.fonts.iter().filter(has_it).collect();
        // Fonts that are not embedded share the program that stands in for them, but keep their widths.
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

/// What a code means in both of TeX's usual encodings, or in the one that has a letter there.
pub(super) fn tex_text(code: u32) -> Option<String> {
    Some(match code {
        11..=15 | 27..=31 => ["ff", "fi", "fl", "ffi", "ffl"][(code as usize - 11) % 16].to_owned(),
        16 | 92 => "“".to_owned(),
        17 => "”".to_owned(),
        21 | 123 => "–".to_owned(),
        22 | 124 => "—".to_owned(),
        33..=122 | 192..=254 => char::from_u32(code)?.into(),
        _ => return None,
    })
}

fn look(font: &Dict<'_>) -> RunLook {
    let inner =
        font.get::<Array<'_>>("DescendantFonts").and_then(|fonts| fonts.iter::<Dict<'_>>().next());
    let descriptor: Dict<'_> =
        inner.as_ref().unwrap_or(font).get("FontDescriptor").unwrap_or_default();
    let name = font.get::<Name<'_>>("BaseFont");
    let name = name.as_ref().map_or("unnamed", Name::as_str);
    // Six letters and a plus sign mark a font of which only a part is embedded.
    let name =
        name.split_once('+').filter(|(prefix, _)| prefix.len() == 6).map_or(name, |(_, name)| name);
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
    RunLook {
        is_bold: BOLD.is_match(name) || weight >= 600.0,
        is_italic: ITALIC.is_match(name) || flags & ITALIC_FLAG != 0,
        other: None,
        format: Some(Arc::new(RunFormat { font: Some(name.to_owned()), ..RunFormat::default() })),
    }
}
