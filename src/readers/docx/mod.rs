//! Word's `.docx`.

mod relationships;
mod body;
mod drawings;
mod fields;
mod numbering;
mod package;
mod styles;
mod xml;

pub(crate) use package::read_docx;
