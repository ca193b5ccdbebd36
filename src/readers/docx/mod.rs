//! Word's `.docx`.

mod body;
mod drawings;
mod equations;
mod fields;
mod numbering;
mod package;
mod relationships;
mod styles;
mod theme;
mod xml;

pub(crate) use package::read_docx;
