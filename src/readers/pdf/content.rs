//! All that is drawn on a page, with where it is.

use std::sync::Arc;

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, Paint, SoftMask,
};
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::{Name, Stream};
use hayro::kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape, Vec2};

use hayro_font::Font;

use super::fonts::{PageFonts, tex_text};
use super::word::Letter;
use crate::limits::PAGE_MARKS;
use crate::readers::runs::RunLook;

#[derive(Debug, Clone)]
pub(super) struct Graphic {
    pub(super) bounds: Rect,
    pub(super) kind: GraphicKind,
    pub(super) colour: [u8; 3],
    /// How many letters were drawn before it.
    pub(super) order: usize,
}

#[derive(Debug, Clone)]
pub(super) enum GraphicKind {
    Area,
    Outline,
    /// An open line, with its start and its end.
    Stroke(Point, Point),
    Curved,
    /// With its file, if that can go into a book as it is.
    Image(Option<Arc<[u8]>>),
}

#[derive(Debug, Default)]
pub(super) struct PageContent {
    pub(super) letters: Vec<Letter>,
    pub(super) looks: Vec<Arc<RunLook>>,
    pub(super) graphics: Vec<Graphic>,
    /// How many of the letters show nothing, as when a program has recognised the text of a scan.
    pub(super) invisible: usize,
    pub(super) is_overfull: bool,
}

pub(super) struct Collector<'a> {
    pub(super) content: PageContent,
    fonts: PageFonts<'a>,
    /// The page, and then each clip that is in force.
    clips: Vec<Rect>,
}

impl<'a> Collector<'a> {
    pub(super) fn new(fonts: PageFonts<'a>, page: Rect) -> Self {
        Self { content: PageContent::default(), fonts, clips: vec![page] }
    }

    fn clip(&self) -> Rect {
        self.clips.last().copied().unwrap_or_default()
    }

    fn has_room(&mut self) -> bool {
        self.content.is_overfull |=
            self.content.letters.len() + self.content.graphics.len() > PAGE_MARKS;
        !self.content.is_overfull
    }

    fn add_graphic(&mut self, bounds: Rect, kind: GraphicKind, colour: [u8; 3]) {
        if bounds.is_finite() && bounds.overlaps(self.clip()) && self.has_room() {
            let graphic = Graphic {
                bounds: bounds.intersect(self.clip()),
                kind,
                colour,
                order: self.content.letters.len(),
            };
            self.content.graphics.push(graphic);
        }
    }

    fn look_index(&mut self, mut look: Arc<RunLook>, is_stroked: bool) -> usize {
        // Word makes bold of a font that has none by drawing its outlines too.
        if is_stroked {
            Arc::make_mut(&mut look).is_bold = true;
        }
        let looks = &mut self.content.looks;
        looks.iter().position(|known| Arc::ptr_eq(known, &look) || *known == look).unwrap_or_else(
            || {
                looks.push(look);
                looks.len() - 1
            },
        )
    }

    fn add_glyph(
        &mut self,
        glyph: &Glyph<'_>,
        transform: Affine,
        font: Option<&Font<'_>>,
        look: usize,
    ) {
        const UNITS_PER_EM: f64 = 1000.0;
        let advance = match (glyph, font) {
            // The glyph of a font that stands in for another may be narrower than its place.
            (Glyph::Outline(glyph), Some(font)) => {
                font.code_advance(glyph.char_code()).x
                    / font.glyph_stretch(glyph.glyph_id(), glyph.char_code())
            }
            (Glyph::Outline(glyph), None) => glyph.advance_width().unwrap_or(500.0).into(),
            (Glyph::Type3(glyph), _) => glyph.advance_width().unwrap_or(500.0).into(),
        };
        let [a, b, c, d, left, baseline] = transform.as_coeffs();
        let (size, width) = (Vec2::new(c, d).length() * UNITS_PER_EM, a.abs() * advance);
        let is_shown =
            Rect::new(left, baseline - size, left + width, baseline).overlaps(self.clip());
        if !(is_shown && size.is_normal() && width.is_finite()) {
            return;
        }
        let letter = Letter {
            symbol: ' ',
            left,
            right: left + width,
            baseline,
            size,
            look,
            is_sideways: b.abs() > 0.1 * a,
        };
        let text = match glyph.as_unicode() {
            Some(BfString::Char(symbol)) if let Some(letters) = ligature(symbol) => {
                letters.to_owned()
            }
            Some(BfString::Char(symbol)) if is_text(symbol) => {
                return self.content.letters.push(Letter { symbol, ..letter });
            }
            Some(BfString::String(text)) if text.chars().all(is_text) => text,
            None if self.fonts.has_tex_codes
                && matches!(glyph, Glyph::Type3(_))
                && let Some(text) = tex_text(glyph.char_code()) =>
            {
                text
            }
            // As Word has a symbol font's characters. Only the font's name can tell what they are.
            _ => char::from_u32(0xF000 + glyph.char_code().min(0x100))
                .filter(|_| glyph.char_code() < 0x100)
                .unwrap_or(char::REPLACEMENT_CHARACTER)
                .into(),
        };
        // A bitmap font need not state its size, and its glyphs may be the squares of a board.
        let is_bare_bitmap = matches!(glyph, Glyph::Type3(_))
            && text.starts_with(|first| first >= '\u{f000}')
            && width > 0.0;
        let letter = if is_bare_bitmap { Letter { size: width, ..letter } } else { letter };
        let step = width / text.chars().count() as f64;
        let part = |(index, symbol): (usize, char)| Letter {
            symbol,
            left: left + step * index as f64,
            right: left + step * (index + 1) as f64,
            ..letter
        };
        self.content.letters.extend(text.chars().enumerate().map(part));
    }
}

fn is_text(symbol: char) -> bool {
    symbol.is_whitespace() || !symbol.is_control() && !('\u{fffd}'..='\u{ffff}').contains(&symbol)
}

fn ligature(symbol: char) -> Option<&'static str> {
    ["ff", "fi", "fl", "ffi", "ffl"].get((symbol as usize).checked_sub(0xFB00)?).copied()
}

/// A JPEG file that any program shows just as the page does.
fn plain_jpeg(image: &Stream<'_>) -> Option<Arc<[u8]>> {
    let is_plain = ["SMask", "Mask", "Decode"].iter().all(|key| !image.dict().contains_key(key))
        && image
            .dict()
            .get::<Name<'_>>("ColorSpace")
            .is_some_and(|space| ["DeviceRGB", "DeviceGray"].contains(&space.as_str()));
    (is_plain && image.filters()[..] == [Filter::DctDecode]).then(|| image.raw_data().into())
}

impl<'a> Device<'a> for Collector<'a> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        if !self.has_room() {
            return;
        }
        let (font, look) = self.fonts.font_of(run.glyphs());
        let (look, start) = (
            self.look_index(look, matches!(mode, DrawMode::Stroke(_))),
            self.content.letters.len(),
        );
        run.glyphs().iter().for_each(|glyph| {
            self.add_glyph(glyph, props.transform * glyph.transform(), font.as_ref(), look)
        });
        let letters = &mut self.content.letters;
        let count = letters.len() - start;
        self.content.invisible += if matches!(mode, DrawMode::Invisible) { count } else { 0 };
        // Bold and shadows are also made by drawing the same text again.
        let is_same = |(old, new): (&Letter, &Letter)| {
            old.symbol == new.symbol
                && (old.left - new.left).abs().max((old.baseline - new.baseline).abs())
                    < 0.08 * new.size
        };
        if let Some(before) = start
            .checked_sub(count)
            .filter(|&before| letters[before..start].iter().zip(&letters[start..]).all(is_same))
        {
            letters.drain(before..start);
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let elements = path.elements();
        let Some((first, last)) = elements
            .first()
            .and_then(PathEl::end_point)
            .zip(elements.iter().rfind(|element| !matches!(element, PathEl::MoveTo(_))))
        else {
            return;
        };
        let kind = match (mode, last.end_point()) {
            (DrawMode::Invisible, _) => return,
            _ if elements
                .iter()
                .any(|element| matches!(element, PathEl::CurveTo(..) | PathEl::QuadTo(..))) =>
            {
                GraphicKind::Curved
            }
            (DrawMode::Stroke(_), Some(end)) if end != first => {
                GraphicKind::Stroke(props.transform * first, props.transform * end)
            }
            (DrawMode::Stroke(_), _) => GraphicKind::Outline,
            _ => GraphicKind::Area,
        };
        self.add_graphic(
            props.transform.transform_rect_bbox(path.control_box()),
            kind,
            colour(&props.paint),
        );
    }

    fn draw_rect(&mut self, rect: &Rect, props: DrawProps<'a>, mode: &DrawMode) {
        let kind = if matches!(mode, DrawMode::Stroke(_)) {
            GraphicKind::Outline
        } else {
            GraphicKind::Area
        };
        self.add_graphic(props.transform.transform_rect_bbox(*rect), kind, colour(&props.paint));
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let bounds = props.transform.transform_rect_bbox(Rect::new(
            0.0,
            0.0,
            image.width().into(),
            image.height().into(),
        ));
        let [a, b, c, d, ..] = props.transform.as_coeffs();
        let is_whole_and_upright = a > 0.0
            && d > 0.0
            && b == 0.0
            && c == 0.0
            && self.clip().inflate(1.0, 1.0).contains_rect(bounds);
        let file = match &image {
            Image::Raster(image) if is_whole_and_upright => plain_jpeg(image.stream()),
            _ => None,
        };
        self.add_graphic(bounds, GraphicKind::Image(file), [0; 3]);
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(self.clip().intersect(clip.path.bounding_box()));
    }

    fn pop_clip(&mut self) {
        self.clips.truncate((self.clips.len() - 1).max(1));
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}

    fn pop_transparency_group(&mut self) {}
}

fn colour(paint: &Paint<'_>) -> [u8; 3] {
    match paint {
        Paint::Color(colour) => {
            let [rgb @ .., _] = colour.to_rgba().to_rgba8();
            rgb
        }
        Paint::Pattern(_) => [128; 3],
    }
}
