//! A book as a whole: its root, its settings and its files.

mod file;
mod kind;
mod metadata;
mod open;
mod options;
mod protection;
mod root;
mod settings;
mod strays;
mod summary;
mod walk;

pub(crate) use file::File;
pub use file::Input;
pub(crate) use kind::Kind;
pub(crate) use open::Project;
pub use options::{Format, Options, Pictures, ScanMode, Solutions};
pub(crate) use settings::SETTINGS_FILE;
pub(crate) use walk::Scope;
