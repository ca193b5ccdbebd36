//! Word's `.docx`.

mod body;
mod drawings;
mod fields;
mod numbering;
mod package;
mod relationships;
mod styles;
mod xml;

pub(crate) use package::read_docx;
