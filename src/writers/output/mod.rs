//! The output folder, which several books and the user's own files may share.

mod commit;
mod fingerprint;
mod first_version;
mod manifest;

pub(crate) use commit::Output;
pub(crate) use manifest::own_files;
