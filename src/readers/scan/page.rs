//! Takes the picture of one page through every step.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use image::GrayImage;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use kurbo::Rect;

use super::boards::picture_areas;
use super::figurines::find_figurines;
use super::hocr::{SeenWord, words_in};
use super::ink::{Blot, INK, blots, whiten};
use super::leaders::find_leaders;
use super::letters::{evened, fit_to_ink, keep_true_figurines, letters_of, median};
use super::numbers::{doubtful_areas, in_one_line, numbers_in, take_number};
use super::skew::{skew_of, straightened};
use super::tesseract::{Segmentation, Tesseract};
use crate::document::{DocPicture, RECOGNISED_FONT};
use crate::language::detected_language;
use crate::layout::{Graphic, GraphicKind, Letter, Marks, Sheet, SheetFault};
use crate::source::{Drawing, Location};
use crate::structure::{RunFormat, RunLook};
use crate::vision::Network;

/// In pixels. Smaller blots are specks and dots, and larger ones are no letters.
const LETTER_HEIGHTS: std::ops::Range<u32> = 8..200;
/// A picture of a page has no size, so its longer side is taken for that of A4, in points.
const PAGE_SIDE: f64 = 842.0;
/// If Tesseract is less sure of the words of a page on the whole, out of 100, they are noise.
const LEAST_CONFIDENCE: f64 = 45.0;

/// What the pages of one book share.
pub(in crate::readers) struct PageScanner {
    /// The canonical path of the file or folder.
    path: PathBuf,
    tesseract: OnceLock<Option<Tesseract>>,
    network: OnceLock<Option<Network>>,
    /// The tag of the book's language, as far as it is known.
    language: Option<String>,
}

impl PageScanner {
    pub(in crate::readers) fn new(path: PathBuf, language: Option<&str>) -> Self {
        let language = language.map(str::to_owned);
        Self { path, tesseract: OnceLock::new(), network: OnceLock::new(), language }
    }

    /// Takes the language from the text of a page, unless it has been stated.
    pub(in crate::readers) fn learn_language(&mut self, sample: impl FnOnce(&Self) -> Sheet) {
        if self.language.is_none() {
            let words: Vec<String> = sample(self).words.into_iter().map(|word| word.text).collect();
            self.language = detected_language(&words.join(" ")).map(str::to_owned);
        }
    }

    /// The page with this `index`, which has no text of its own.
    pub(in crate::readers) fn sheet(&self, index: usize, mut page: GrayImage) -> Sheet {
        whiten(&mut page);
        if let Some(angle) = skew_of(&letters_among(&blots(&page, INK)), page.height()) {
            page = straightened(&page, angle);
        }
        let scale = PAGE_SIDE / f64::from(page.width().max(page.height()));
        let bounds =
            Rect::new(0.0, 0.0, page.width().into(), page.height().into()).scale_from_origin(scale);
        let mut marks = Marks { bounds, looks: looks(), ..Marks::default() };
        marks.graphics = cut_out_pictures(&mut page, scale);
        let fault = self.add_text(&page, scale, &mut marks).err();
        let mut sheet = self.sheet_of(index, marks);
        sheet.faults.extend(fault);
        sheet
    }

    /// The page with this `index`, whose `marks` have the text that another program has recognised.
    pub(in crate::readers) fn with_own_text(
        &self,
        index: usize,
        mut page: GrayImage,
        mut marks: Marks,
    ) -> Sheet {
        whiten(&mut page);
        let scale = marks.bounds.width() / f64::from(page.width());
        marks.graphics = cut_out_pictures(&mut page, scale);
        // What was made of a board is noise.
        let is_noise = |letter: &Letter| {
            marks.graphics.iter().any(|own| own.bounds.contains((letter.left, letter.baseline)))
        };
        marks.letters.retain(|letter| !is_noise(letter));
        marks.looks = looks();
        for letter in &mut marks.letters {
            letter.look = 0;
            letter.colour = Some([0; 3]);
        }
        let mut sizes: Vec<f64> = marks.letters.iter().map(|letter| letter.size).collect();
        let usual = median(&mut sizes);
        for letter in &mut marks.letters {
            letter.size = evened(letter.size, usual);
        }
        self.sheet_of(index, marks)
    }

    fn sheet_of(&self, index: usize, marks: Marks) -> Sheet {
        let mut sheet = Sheet::new(marks, |number, _, file| {
            let name = format!("page-{}-{number}.jpg", index + 1);
            let drawing = Drawing::new(self.path.clone(), name.clone(), move || file.clone());
            DocPicture {
                source: name,
                location: Some(Location::Drawn(Arc::new(drawing))),
                ..DocPicture::default()
            }
        });
        sheet.is_recognised = true;
        sheet
    }

    fn add_text(&self, page: &GrayImage, scale: f64, marks: &mut Marks) -> Result<(), SheetFault> {
        let mut all = blots(page, INK);
        let mut heights: Vec<f64> =
            letters_among(&all).iter().map(|blot| blot.height().into()).collect();
        if heights.is_empty() {
            return if marks.graphics.is_empty() { Err(SheetFault::Blank) } else { Ok(()) };
        }
        let tesseract =
            self.tesseract.get_or_init(Tesseract::find).as_ref().ok_or(SheetFault::NoRecogniser)?;
        // Small letters are the commonest, but a page of moves has as many digits.
        heights.sort_by(f64::total_cmp);
        let small_letter = heights[heights.len() / 4];
        all.retain(|blot| blot.width().max(blot.height()) > 2);
        let network = self.network.get_or_init(|| Network::load().ok());
        let mut figurines = network
            .as_ref()
            .map(|own| find_figurines(page, &all, small_letter, own))
            .unwrap_or_default();
        let language = tesseract.language(self.language.as_deref());
        let print = PagePrint { page, blots: all, small_letter, tesseract, language };
        marks.letters = print.letters_around(&figurines)?;
        let found = figurines.len();
        keep_true_figurines(&mut figurines, &marks.letters);
        if figurines.len() < found {
            marks.letters = print.letters_around(&figurines)?;
        }
        for letter in &mut marks.letters {
            for length in
                [&mut letter.left, &mut letter.right, &mut letter.baseline, &mut letter.size]
            {
                *length *= scale;
            }
        }
        Ok(())
    }
}

/// A page that has nothing but text left on it, and what reads that.
struct PagePrint<'a> {
    page: &'a GrayImage,
    blots: Vec<Blot>,
    /// The height of a small letter, in pixels.
    small_letter: f64,
    tesseract: &'a Tesseract,
    language: &'a str,
}

impl PagePrint<'_> {
    /// Its letters, in pixels, as Tesseract reads them with the figurines blanked.
    fn letters_around(&self, figurines: &[(Blot, char)]) -> Result<Vec<Letter>, SheetFault> {
        let mut page = self.page.clone();
        for (blot, _) in figurines {
            blot.widened(1, &page).erase_from(&mut page);
        }
        let leaders = find_leaders(&self.blots, self.small_letter);
        let dots = leaders.concat();
        let mut without_dots = page.clone();
        for dot in &dots {
            dot.widened(2, &page).erase_from(&mut without_dots);
        }
        let mut words = self.words(&without_dots, Segmentation::Page)?;
        let sure = words.iter().filter(|word| word.is_upright).map(|word| word.confidence);
        if sure.sum::<f64>() < LEAST_CONFIDENCE * words.len() as f64 {
            return Err(SheetFault::Illegible);
        }
        let size = median(&mut words.iter().map(|word| word.size).collect::<Vec<_>>());
        let mut blots = self.blots.clone();
        blots.retain(|blot| !dots.contains(blot));
        for number in self.missed_numbers(&without_dots, &blots, &words, size) {
            take_number(&mut words, number);
        }
        for row in leaders {
            let area = row[0].union(row[row.len() - 1]);
            SeenWord::new(&".".repeat(row.len()), area, size).insert_into(&mut words);
        }
        fit_to_ink(&mut words, &page);
        Ok(letters_of(&words, figurines, &page))
    }

    /// The numbers among the `blots` of `page` that Tesseract's `words` lack, or have wrong.
    fn missed_numbers(
        &self,
        page: &GrayImage,
        blots: &[Blot],
        words: &[SeenWord],
        size: f64,
    ) -> Vec<SeenWord> {
        let areas = doubtful_areas(blots, words, self.small_letter);
        if areas.is_empty() || words.is_empty() {
            return Vec::new();
        }
        // If the second reading fails, the first still stands.
        let line = self.words(&in_one_line(&areas, page), Segmentation::OneLine);
        numbers_in(&line.unwrap_or_default(), &areas, size)
    }

    fn words(
        &self,
        picture: &GrayImage,
        segmentation: Segmentation,
    ) -> Result<Vec<SeenWord>, SheetFault> {
        let report = self.tesseract.read(picture, self.language, segmentation);
        words_in(&report.map_err(SheetFault::Unrecognised)?)
            .ok_or_else(|| SheetFault::Unrecognised("its report is not sound".to_owned()))
    }
}

fn letters_among(blots: &[Blot]) -> Vec<&Blot> {
    blots
        .iter()
        .filter(|blot| LETTER_HEIGHTS.contains(&blot.height()) && blot.width() < 3 * blot.height())
        .collect()
}

/// Plain type, and then bold.
fn looks() -> Vec<Arc<RunLook>> {
    let format = Some(Arc::new(RunFormat {
        font: Some(RECOGNISED_FONT.to_owned()),
        ..RunFormat::default()
    }));
    [false, true]
        .map(|is_bold| Arc::new(RunLook { is_bold, format: format.clone(), ..RunLook::default() }))
        .into()
}

/// Blanks the boards and other pictures, and returns them. `scale` turns pixels into points.
fn cut_out_pictures(page: &mut GrayImage, scale: f64) -> Vec<Graphic> {
    let areas = picture_areas(page);
    let graphic = |area: &Blot| Graphic {
        // Margins may overlap, and boards that touch would be taken for one picture.
        bounds: Rect::new(area.left.into(), area.top.into(), area.right.into(), area.bottom.into())
            .inset(-f64::from(area.width().min(area.height())) / 16.0)
            .scale_from_origin(scale),
        kind: GraphicKind::Image(small_file(area.cut_from(page))),
        colour: [0; 3],
        is_opaque: false,
        segments: 0,
        identity: 0,
        order: 0,
    };
    let graphics = areas.iter().map(graphic).collect();
    for area in areas {
        area.erase_from(page);
    }
    graphics
}

/// The pictures of a whole book are held in memory, so each is no larger than reading it needs.
fn small_file(mut picture: GrayImage) -> Option<Arc<[u8]>> {
    const SHORTER_SIDE: u32 = 560;
    const QUALITY: u8 = 85;
    let (width, height) = picture.dimensions();
    if width.min(height) > SHORTER_SIDE {
        let [width, height] = [width, height].map(|side| side * SHORTER_SIDE / width.min(height));
        picture = resize(&picture, width, height, FilterType::Triangle);
    }
    let mut file = Cursor::new(Vec::new());
    picture.write_with_encoder(JpegEncoder::new_with_quality(&mut file, QUALITY)).ok()?;
    Some(file.into_inner().into())
}
