//! Collects all that is drawn on a page, with where it is.

use std::collections::HashMap;
use std::sync::Arc;

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, Paint, SoftMask,
};
use hayro::hayro_syntax::object::{Dict, String as PdfString};
use hayro_font::Font;
use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use super::fonts::{PageFonts, tex_text};
use super::shapes::{fills_its_bounds, has_mask, identity_of, kind_of, plain_jpeg};
use super::strings::decoded;
use crate::document::symbol_for;
use crate::layout::{Graphic, GraphicKind, Letter, Marks};
use crate::limits::PAGE_MARKS;
use crate::structure::RunLook;

/// Glyphs are measured in thousandths of their size.
const UNITS_PER_EM: f64 = 1000.0;
/// For a glyph that states no width.
const USUAL_WIDTH: f32 = 500.0;
/// Where Word keeps the characters of a symbol font, by their codes.
const SYMBOL_BASE: u32 = 0xF000;
/// In degrees. A line that slopes by less is level.
const LEVEL: f64 = 6.0;
/// In ems. The same text drawn again within this distance only makes it bold or shadowed.
const REDRAWN: f64 = 0.08;
/// A page may open this many forms and clips for each mark that it may have.
const CLIPS_PER_MARK: usize = 3;

/// What unwinds the interpreter from a page that is past the limit. It has no other way to be
/// stopped, and forms that draw each other can keep it busy for years.
pub(super) struct Overfull;

pub(super) struct Collector<'a> {
    pub(super) marks: Marks,
    /// The index of a letter, and the number of the marked content that starts with it.
    pub(super) tags: Vec<(usize, i64)>,
    /// As in a `Document`.
    pub(super) glyphs: HashMap<(String, char), BezPath>,
    fonts: PageFonts<'a>,
    /// The page, and then each clip that is in force.
    clips: Vec<Rect>,
    /// The opacity of each open group, with those around it. A blend counts as a half.
    opacities: Vec<f32>,
    /// For each open piece of marked content, its first letter and the text that stands for it.
    replacements: Vec<Option<(usize, String)>>,
    work: usize,
}

impl<'a> Collector<'a> {
    pub(super) fn new(fonts: PageFonts<'a>, page: Rect) -> Self {
        let marks = Marks { bounds: page, ..Marks::default() };
        let (tags, opacities, replacements) = Default::default();
        Self {
            marks,
            tags,
            glyphs: HashMap::new(),
            fonts,
            clips: vec![page],
            opacities,
            replacements,
            work: 0,
        }
    }

    fn clip(&self) -> Rect {
        self.clips.last().copied().unwrap_or_default()
    }

    fn count_work(&mut self) {
        self.work += 1;
        if self.marks.letters.len() + self.marks.graphics.len() > PAGE_MARKS
            || self.work > CLIPS_PER_MARK * PAGE_MARKS
        {
            std::panic::resume_unwind(Box::new(Overfull));
        }
    }

    fn group_opacity(&self) -> f32 {
        self.opacities.last().copied().unwrap_or(1.0)
    }

    /// The colour of what is drawn, and how much it hides of what is under it.
    fn ink(&self, props: &DrawProps<'_>) -> ([u8; 3], f32) {
        /// A pattern may have any colours, and gaps.
        const PATTERN: [u8; 4] = [128; 4];
        let [colour @ .., alpha] = match &props.paint {
            Paint::Color(colour) => colour.to_rgba().to_rgba8(),
            Paint::Pattern(_) => PATTERN,
        };
        let blend = blend_opacity(props.soft_mask.as_ref(), props.blend_mode);
        (colour, f32::from(alpha) / 255.0 * blend * self.group_opacity())
    }

    fn add_graphic(&mut self, graphic: Graphic) {
        self.count_work();
        if graphic.bounds.is_finite() && graphic.bounds.overlaps(self.clip()) {
            let (bounds, order) = (graphic.bounds.intersect(self.clip()), self.marks.letters.len());
            self.marks.graphics.push(Graphic { bounds, order, ..graphic });
        }
    }

    fn look_index(&mut self, mut look: Arc<RunLook>, is_stroked: bool) -> usize {
        // Word makes bold of a font that has none by drawing its outlines too.
        if is_stroked {
            Arc::make_mut(&mut look).is_bold = true;
        }
        let looks = &mut self.marks.looks;
        looks.iter().position(|known| Arc::ptr_eq(known, &look) || *known == look).unwrap_or_else(
            || {
                looks.push(look);
                looks.len() - 1
            },
        )
    }

    /// `style` has the look and the colour of the glyph.
    fn add_glyph(
        &mut self,
        glyph: &Glyph<'_>,
        transform: Affine,
        font: Option<&Font<'_>>,
        style: Letter,
    ) {
        let advance = match (glyph, font) {
            // The glyph of a font that stands in for another may be narrower than its place.
            (Glyph::Outline(glyph), Some(font)) => {
                font.code_advance(glyph.char_code()).x
                    / font.glyph_stretch(glyph.glyph_id(), glyph.char_code())
            }
            (Glyph::Outline(glyph), None) => glyph.advance_width().unwrap_or(USUAL_WIDTH).into(),
            (Glyph::Type3(glyph), _) => glyph.advance_width().unwrap_or(USUAL_WIDTH).into(),
        };
        let [a, b, c, d, x, y] = transform.as_coeffs();
        let (size, width) =
            (Vec2::new(c, d).length() * UNITS_PER_EM, Vec2::new(a, b).length() * advance);
        let is_shown = Rect::new(x, y - size, x + width, y).overlaps(self.clip());
        if !(is_shown && size.is_normal() && width.is_finite()) {
            return;
        }
        let is_level = a > 0.0 && b.abs() < a * LEVEL.to_radians();
        let degrees = if is_level { 0.0 } else { b.atan2(a).to_degrees().round() };
        let Point { x: left, y: baseline } = match is_level {
            true => Point::new(x, y),
            false => Affine::rotate(-degrees.to_radians()) * Point::new(x, y),
        };
        let mut letter =
            Letter { left, right: left + width, baseline, size, degrees: degrees as i16, ..style };
        let text = match glyph.as_unicode() {
            Some(BfString::Char(symbol)) if let Some(letters) = ligature(symbol) => {
                letters.to_owned()
            }
            Some(BfString::Char(symbol)) if is_text(symbol) => {
                return self.marks.letters.push(Letter { symbol, ..letter });
            }
            Some(BfString::String(text)) if text.chars().all(is_text) => text,
            None if self.fonts.has_tex_codes
                && matches!(glyph, Glyph::Type3(_))
                && let Some(text) = tex_text(glyph.char_code()) =>
            {
                text
            }
            _ => {
                // A bitmap font need not state its size, and its glyphs may be the
                // squares of a board.
                if matches!(glyph, Glyph::Type3(_)) && width > 0.0 {
                    letter.size = width;
                }
                without_text(glyph).into()
            }
        };
        self.add_text(&text, letter);
    }

    /// Spreads `text` over the place of `whole`.
    fn add_text(&mut self, text: &str, whole: Letter) {
        let step = (whole.right - whole.left) / text.chars().count() as f64;
        for (index, symbol) in text.chars().enumerate() {
            let left = whole.left + step * index as f64;
            self.marks.letters.push(Letter { symbol, left, right: left + step, ..whole });
        }
    }
}

/// What stands in the text for a glyph that has none. Where it has a code of one byte, the name of
/// its font may yet tell what it is.
fn without_text(glyph: &Glyph<'_>) -> char {
    match (u8::try_from(glyph.char_code()), glyph) {
        (Ok(code), _) => char::from_u32(SYMBOL_BASE + u32::from(code)).unwrap_or_default(),
        (_, Glyph::Outline(glyph)) => symbol_for(&identity_of(&glyph.outline()).to_le_bytes()),
        (_, Glyph::Type3(_)) => char::REPLACEMENT_CHARACTER,
    }
}

/// A mask or a blend lets an unknown share of what is under it show.
fn blend_opacity(mask: Option<&SoftMask<'_>>, blend: BlendMode) -> f32 {
    if mask.is_none() && blend == BlendMode::Normal { 1.0 } else { 0.5 }
}

fn is_text(symbol: char) -> bool {
    symbol.is_whitespace() || !symbol.is_control() && !('\u{fffd}'..='\u{ffff}').contains(&symbol)
}

fn ligature(symbol: char) -> Option<&'static str> {
    ["ff", "fi", "fl", "ffi", "ffl"].get((symbol as usize).checked_sub(0xFB00)?).copied()
}

impl<'a> Device<'a> for Collector<'a> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        self.count_work();
        let (font, look) = self.fonts.font_of(run.glyphs());
        let (colour, opacity) = self.ink(&props);
        let style = Letter {
            symbol: ' ',
            left: 0.0,
            right: 0.0,
            baseline: 0.0,
            size: 0.0,
            look: self.look_index(look, matches!(mode, DrawMode::Stroke(_))),
            degrees: 0,
            colour: (opacity > 0.0 && !matches!(mode, DrawMode::Invisible)).then_some(colour),
        };
        let start = self.marks.letters.len();
        for glyph in run.glyphs() {
            self.add_glyph(glyph, props.transform * glyph.transform(), font.as_ref(), style);
        }
        if let ([only], [letter]) = (run.glyphs(), &self.marks.letters[start..])
            && let Glyph::Outline(glyph) = &**only
            && !letter.symbol.is_ascii_digit()
            && let Some(font) =
                self.marks.looks[letter.look].format.as_ref().and_then(|own| own.font.clone())
        {
            self.glyphs.entry((font, letter.symbol)).or_insert_with(|| glyph.outline());
        }
        let letters = &mut self.marks.letters;
        let is_same = |(old, new): (&Letter, &Letter)| {
            old.symbol == new.symbol
                && (old.left - new.left).abs().max((old.baseline - new.baseline).abs())
                    < REDRAWN * new.size
        };
        if let Some(before) = start.checked_sub(letters.len() - start)
            && letters[before..start].iter().zip(&letters[start..]).all(is_same)
        {
            // White letters show by their dark shadow or outline.
            for index in before..start {
                let again = letters[index + start - before];
                let darker = [letters[index].colour, again.colour].into_iter().flatten().min();
                letters[index] = Letter { colour: darker, ..again };
            }
            letters.truncate(start);
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let (colour, opacity) = self.ink(&props);
        let Some(kind) = kind_of(path, props.transform, mode).filter(|_| opacity > 0.0) else {
            return;
        };
        let [a, b, c, d, ..] = props.transform.as_coeffs();
        let is_square_to_page = b == 0.0 && c == 0.0 || a == 0.0 && d == 0.0;
        let is_filled = !matches!(mode, DrawMode::Stroke(_));
        self.add_graphic(Graphic {
            bounds: props.transform.transform_rect_bbox(path.control_box()),
            kind,
            colour,
            is_opaque: opacity >= 1.0 && is_filled && is_square_to_page && fills_its_bounds(path),
            segments: path.elements().len() - 1,
            identity: identity_of(path),
            order: 0,
        });
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        /// In points.
        const SLACK: f64 = 1.0;
        /// A larger image is no letter, so nothing asks whether it is like another.
        const LARGEST_LETTER: f64 = 40.0;
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let bounds = props.transform.transform_rect_bbox(pixels);
        let [a, b, c, d, ..] = props.transform.as_coeffs();
        let is_upright = a > 0.0 && d > 0.0 && b == 0.0 && c == 0.0;
        let is_whole = self.clip().inflate(SLACK, SLACK).contains_rect(bounds);
        let opacity =
            blend_opacity(props.soft_mask.as_ref(), props.blend_mode) * self.group_opacity();
        let stream = match &image {
            Image::Raster(image) => image.stream(),
            Image::Stencil(image) => image.stream(),
        };
        let is_raster = matches!(image, Image::Raster(_));
        let is_small = bounds.size().max_side() < LARGEST_LETTER;
        self.add_graphic(Graphic {
            bounds,
            kind: GraphicKind::Image(if is_upright && is_whole {
                plain_jpeg(stream)
            } else {
                None
            }),
            colour: [0; 3],
            is_opaque: opacity >= 1.0 && is_upright && is_raster && !has_mask(stream),
            segments: 0,
            identity: if is_small { crc32fast::hash(&stream.raw_data()) } else { 0 },
            order: 0,
        });
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.count_work();
        self.clips.push(self.clip().intersect(clip.path.bounding_box()));
        // A fill shows only inside its clip, which may be a mere frame.
        let is_plain = fills_its_bounds(&clip.path);
        self.opacities.push(self.group_opacity() * if is_plain { 1.0 } else { 0.5 });
    }

    fn pop_clip(&mut self) {
        self.clips.truncate((self.clips.len() - 1).max(1));
        self.opacities.pop();
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
    ) {
        self.count_work();
        self.opacities.push(self.group_opacity() * opacity * blend_opacity(mask.as_ref(), blend));
    }

    fn pop_transparency_group(&mut self) {
        self.opacities.pop();
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        self.count_work();
        let start = self.marks.letters.len();
        self.tags.extend(properties.and_then(|own| own.get("MCID")).map(|mark| (start, mark)));
        let text = properties.and_then(|own| own.get::<PdfString<'_>>("ActualText"));
        self.replacements.push(text.map(|text| (start, decoded(text.as_bytes()))));
    }

    /// `ActualText` says what its glyphs mean, where they are on one line.
    fn end_marked_content(&mut self) {
        let Some((start, text)) = self.replacements.pop().flatten() else { return };
        let Some(glyphs @ &[first, ..]) = self.marks.letters.get(start..) else { return };
        let is_one_line =
            glyphs.iter().all(|own| (own.baseline - first.baseline).abs() < first.size / 2.0);
        if is_one_line && text.chars().all(is_text) && !text.is_empty() {
            let left = glyphs.iter().map(|own| own.left).fold(first.left, f64::min);
            let right = glyphs.iter().map(|own| own.right).fold(first.right, f64::max);
            self.marks.letters.truncate(start);
            self.add_text(&text, Letter { left, right, ..first });
        }
    }
}
