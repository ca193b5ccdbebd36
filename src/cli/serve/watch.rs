//! Waits for a change to the files of a book.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvError};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// An editor saves in several steps, with less than this between them.
const QUIET: Duration = Duration::from_millis(100);

pub(super) struct Changes {
    changes: Receiver<()>,
    watcher: RecommendedWatcher,
    folders: Vec<PathBuf>,
    /// Whether a folder is gone, so that nothing will tell of its return.
    is_folder_missing: bool,
}

impl Changes {
    /// Watches the root, and the folder of each input outside it. An editor may replace a file, so
    /// it is no use to watch the file itself.
    pub(super) fn watch(root: &Path, inputs: &[PathBuf]) -> Result<Self, String> {
        let outside = inputs
            .iter()
            .filter_map(|path| dunce::canonicalize(path).ok())
            .filter(|path| !path.starts_with(root));
        let folder_of = |path: PathBuf| {
            if path.is_dir() { Some(path) } else { path.parent().map(Path::to_owned) }
        };
        let folders: Vec<PathBuf> =
            outside.filter_map(folder_of).chain([root.to_owned()]).collect();
        let ((sender, changes), watched) = (mpsc::channel(), folders.clone());
        let handle = move |event: notify::Result<Event>| {
            // An error may mean that a change was missed.
            if event.is_err()
                || event.is_ok_and(|event| {
                    !event.kind.is_access()
                        && event.paths.iter().any(|path| is_visible(path, &watched))
                })
            {
                let _ = sender.send(());
            }
        };
        let refusal = |cause| {
            format!(
                "cannot watch {} for changes: {cause}; give the book a folder of its own",
                root.display()
            )
        };
        let mut watcher = notify::recommended_watcher(handle).map_err(refusal)?;
        folders
            .iter()
            .try_for_each(|folder| watcher.watch(folder, RecursiveMode::Recursive))
            .map_err(refusal)?;
        Ok(Self { changes, watcher, folders, is_folder_missing: false })
    }

    pub(super) fn wait(&mut self) -> Result<(), RecvError> {
        /// A file that never stops changing must not keep the others from being seen.
        const MOST_STEPS: usize = 20;
        if self.is_folder_missing {
            while !self.folders.iter().all(|folder| folder.is_dir())
                && self.changes.recv_timeout(QUIET).is_err()
            {}
        } else {
            self.changes.recv()?;
        }
        for _ in 0..MOST_STEPS {
            std::thread::sleep(QUIET);
            if self.changes.try_iter().count() == 0 {
                break;
            }
        }
        // A folder may have been replaced by another of its name. If it is gone, the build says so.
        self.is_folder_missing = !self.folders.iter().all(|folder| folder.is_dir());
        for folder in &self.folders {
            // A folder that is missing cannot be watched, and that is noted above.
            let _ = self.watcher.watch(folder, RecursiveMode::Recursive);
        }
        Ok(())
    }
}

/// Hidden files are those of version control, of editors and of builds. And a log of this
/// command's own messages would start one build after another.
fn is_visible(path: &Path, folders: &[PathBuf]) -> bool {
    let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
    let is_own = |path: &Path| {
        same_file::Handle::stderr().is_ok_and(|log| {
            path.is_file() && same_file::Handle::from_path(path).is_ok_and(|file| file == log)
        })
    };
    folders
        .iter()
        .filter_map(|folder| path.strip_prefix(folder).ok())
        .any(|inside| !inside.iter().any(is_hidden))
        && !is_own(path)
}
