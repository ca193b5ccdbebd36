//! What a page has that cannot go into a book.

/// Something about a page that its reader must be told.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum SheetFault {
    Damaged,
    Overfull,
    /// This and the next four are about a page that is only a picture.
    Blank,
    /// Tesseract is not installed.
    NoRecogniser,
    /// With the cause.
    Undecodable(String),
    Unrecognised(String),
    Illegible,
    HiddenText,
    /// Text has been turned into shapes.
    OutlinedText,
    PictureBehindText,
    /// A note that is stuck on it, with its text.
    Comment(String),
    Attachment,
}
