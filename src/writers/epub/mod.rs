//! EPUB 3. Pages are compressed on the threads that render them, and appended in order.

mod archive;
mod claims;
mod contents;
mod frame;
mod mend;
mod part;
mod skeleton;
mod volume;
mod writer;

pub(crate) use writer::EpubWriter;
