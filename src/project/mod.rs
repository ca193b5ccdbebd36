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
mod stylesheet;
mod summary;
mod threads;
mod walk;

pub(crate) use file::File;
pub use file::Input;
pub(crate) use kind::{Kind, stem};
pub(crate) use open::Project;
pub(crate) use options::RotnChoice;
pub use options::{Format, Options, Pictures, ScanMode, Solutions};
pub(crate) use protection::refuse_as_backlist_report;
pub(crate) use root::has_settings;
pub(crate) use settings::SETTINGS_FILE;
pub(crate) use threads::thread_pool;
pub(crate) use walk::Scope;
