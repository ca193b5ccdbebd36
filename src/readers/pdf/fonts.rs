//! The names and styles of a page's fonts. hayro hands over glyphs without them.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_interpret::font::{FontData, FontQuery, Glyph};
use hayro::hayro_syntax::object::{Array, Dict, Name, ObjectIdentifier, Stream};
use hayro::hayro_syntax::page::Resources;
use hayro_font::{Font, FontCache, FontGlyph};
use regex::Regex;

use crate::pattern::pattern;
use crate::readers::runs::Look;
use crate::structure::RunFormat;

/// Forms within forms, each with fonts of its own.
const FORM_DEPTH: usize = 4;

pub(super) struct PageFonts<'a> {
    fonts: Vec<(Font<'a>, Arc<Look>)>,
    unnamed: Arc<Look>,
    forms: HashSet<ObjectIdentifier>,
}

impl<'a> PageFonts<'a> {
    pub(super) fn new(resources: &Resources<'a>, cache: &FontCache<'a>, settings: &InterpreterSettings) -> Self {
        let mut fonts = Self { fonts: Vec::new(), unnamed: Arc::new(look_by_name("unnamed", 0, 0.0)), forms: HashSet::new() };
        fonts.add(resources, 0, &|font| cache.font(font, &settings.font_resolver, &settings.cmap_resolver));
        fonts
    }

    fn add(&mut self, resources: &Resources<'a>, depth: usize, load: &impl Fn(&Dict<'a>) -> Option<Font<'a>>) {
        let mut names: Vec<_> = resources.fonts.keys().collect();
        names.sort_by(|one, other| one.as_str().cmp(other.as_str()));
        for font in names.iter().filter_map(|name| resources.get_font(name)) {
            self.fonts.extend(load(&font).map(|loaded| (loaded, Arc::new(look(&font)))));
        }
        for form in resources.x_objects.keys().filter(|_| depth < FORM_DEPTH).filter_map(|name| resources.x_objects.get::<Stream<'a>>(name)) {
            if let Some(inner) = form.dict().get("Resources").filter(|_| self.forms.insert(form.obj_id())) {
                self.add(&Resources::new(inner), depth + 1, load);
            }
        }
    }

    /// The font that has this very glyph, with its look.
pub(super) fn font_of(&self, glyph: &Glyph<'_>) -> (Option<Font<'a>>, Arc<Look>) {
 let has_it = |(font, _): &&(Font<'_>, _)| match glyph {
   Glyph::Outline(glyph) => matches!(font.glyph(glyph.glyph_id(), glyph.char_code()), FontGlyph::Outline(own) if own.identifier() == glyph.identifier()),
   Glyph::Type3(_) => false,
 };
 let found = self.fonts.iter().find(has_it);
 (found.map(|(font, _)| font.clone()), Arc::clone(found.map_or(&self.unnamed, |(_, look)| look)))
}
}

/// A glyph's font is known by its program. So each font that is not embedded gets a stand-in of its
/// own, which differs from the others by a name after its end.
pub(super) fn interpreter_settings() -> InterpreterSettings {
 let stand_in = |query: &FontQuery| match query {
   FontQuery::Standard(font) => Some(font.get_font_data()),
   FontQuery::Fallback(wanted) => {
     let (program, index) = wanted.pick_standard_font().get_font_data();
     let named = [(*program).as_ref(), wanted.post_script_name.as_deref().unwrap_or_default().as_bytes()].concat();
     Some((Arc::new(named) as FontData, index))
   }
 };
 InterpreterSettings { font_resolver: Arc::new(stand_in), ..InterpreterSettings::default() }
}

fn look(font: &Dict<'_>) -> Look {
    let inner = font.get::<Array<'_>>("DescendantFonts").and_then(|fonts| fonts.iter::<Dict<'_>>().next());
    let descriptor: Dict<'_> = inner.as_ref().unwrap_or(font).get("FontDescriptor").unwrap_or_default();
    let name = font.get::<Name<'_>>("BaseFont");
    let name = name.as_ref().map_or("unnamed", Name::as_str);
    // Six letters and a plus sign mark a font of which only a part is embedded.
    let name = name.split_once('+').filter(|(prefix, _)| prefix.len() == 6).map_or(name, |(_, name)| name);
    look_by_name(name, descriptor.get("Flags").unwrap_or(0), descriptor.get("FontWeight").unwrap_or(0.0))
}

fn look_by_name(name: &str, flags: u32, weight: f32) -> Look {
    static BOLD: LazyLock<Regex> = pattern!(r"(?i-u)bold|black|heavy|demi|-medi(ital)?$|^(cm|sf|ec)(ss)?(bx|bi|sx|b[0-9])|-bd");
    static ITALIC: LazyLock<Regex> = pattern!(r"(?i-u)ital|oblique|-it$|^(cm|sf|ec)(bx)?(ti|sl|bi)");
    const ITALIC_FLAG: u32 = 1 << 6;
    Look {
        is_bold: BOLD.is_match(name) || weight >= 600.0,
        is_italic: ITALIC.is_match(name) || flags & ITALIC_FLAG != 0,
        other: None,
        format: Some(Arc::new(RunFormat { font: Some(name.to_owned()), ..RunFormat::default() })),
    }
}
