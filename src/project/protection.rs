//! Keeps a command from writing over what it reads.

use std::path::Path;

use same_file::Handle;

use super::file::{File, Input};
use super::open::Project;
use super::settings::{MDBOOK_FILE, SETTINGS_FILE};
use crate::error::{Error, Result};
use crate::passes::POSITIONS_FILE;
use crate::source::{Asset, Location, display_name};
use crate::writers::own_files;

impl Project {
    /// Fails if `output` is an input, a settings file or a picture, however its path is spelt.
    pub(crate) fn refuse_as_output(&self, output: &Path) -> Result<()> {
        // Opening a pipe would wait for its writer.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let Some(target) = handle(output) else { return Ok(()) };
        let inputs = self.files.iter().filter_map(|file| match &file.input {
            Input::Path(path) => handle(path),
            Input::Stdin => Handle::stdin().ok(),
            Input::Text(_) => None,
        });
        let settings =
            [SETTINGS_FILE, MDBOOK_FILE, POSITIONS_FILE].map(|name| self.resources.root.join(name));
        let is_read = inputs
            .chain(settings.iter().filter_map(|path| handle(path)))
            .any(|input| input == target);
        let is_picture = || Asset::new(Location::File(output.to_owned()), "").is_ok();
        if is_read || is_picture() { Err(refusal(output)) } else { Ok(()) }
    }

    /// Fails if an input is among the earlier output in `folder`, which a build replaces.
    pub(crate) fn refuse_as_output_folder(&self, folder: &Path) -> Result<()> {
        let Ok(folder) = folder.canonicalize() else { return Ok(()) };
        let earlier = own_files(&folder);
        let is_earlier = |path: &&Path| {
            let name = path.canonicalize().ok().and_then(|path| {
                Some(path.strip_prefix(&folder).ok()?.to_str()?.replace('\\', "/"))
            });
            name.is_some_and(|name| earlier.contains(&name) && !name.ends_with(".epub"))
        };
        self.files
            .iter()
            .filter_map(File::path)
            .find(is_earlier)
            .map_or(Ok(()), |path| Err(refusal(path)))
    }
}

fn refusal(path: &Path) -> Error {
    Error::settings(format!(
        "{} is one of the inputs, and would be replaced; choose another output",
        display_name(path)
    ))
}
