//! Runs Tesseract on one page at a time, and keeps its answers for the next build.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use image::GrayImage;
use uuid::Uuid;

const PROGRAM: &str = "tesseract";
const SETTINGS: &str = "--dpi 300 -c tessedit_create_hocr=1 -c hocr_char_boxes=1";
const TIME_LIMIT: Duration = Duration::from_secs(180);
const POLL: Duration = Duration::from_millis(20);

/// Tesseract's names for the languages that have a pack.
const LANGUAGES: [(&str, &str); 5] =
    [("en", "eng"), ("it", "ita"), ("de", "deu"), ("fr", "fra"), ("es", "spa")];

/// What Tesseract is told that a picture holds.
#[derive(Debug, Clone, Copy)]
pub(super) enum Segmentation {
    Page,
    OneLine,
}

impl Segmentation {
    fn settings(self) -> String {
        match self {
            Self::Page => SETTINGS.to_owned(),
            Self::OneLine => format!("--psm 7 {SETTINGS}"),
        }
    }
}

pub(super) struct Tesseract {
    /// What it says of its version and its languages, on which its answers depend.
    description: String,
    installed: Vec<String>,
}

impl Tesseract {
    /// `None` if it is not on the `PATH`.
    pub(super) fn find() -> Option<Self> {
        let ask = |flag| {
            let answer = Command::new(PROGRAM).arg(flag).stdin(Stdio::null()).output().ok()?;
            Some(String::from_utf8_lossy(&answer.stdout).into_owned())
        };
        let installed =
            ask("--list-langs")?.lines().skip(1).map(|line| line.trim().to_owned()).collect();
        Some(Self { description: ask("--version")?.lines().next()?.to_owned(), installed })
    }

    /// Its name for the language with this tag, if it has that, or else for English or any other.
    pub(super) fn language(&self, tag: Option<&str>) -> &str {
        let has = |name: &&str| self.installed.iter().any(|own| own == name);
        let wanted = LANGUAGES.iter().find(|(own, _)| Some(*own) == tag).map(|(_, name)| *name);
        let any = self.installed.iter().map(String::as_str).find(|name| *name != "osd");
        wanted.filter(has).or(Some("eng").filter(has)).or(any).unwrap_or("eng")
    }

    /// Its report on a page in hOCR, or why there is none.
    pub(super) fn read(
        &self,
        page: &GrayImage,
        language: &str,
        segmentation: Segmentation,
    ) -> Result<String, String> {
        let settings = segmentation.settings();
        let header = format!(
            "P5\n# {} {language} {settings}\n{} {}\n255\n",
            self.description,
            page.width(),
            page.height()
        );
        let picture = [header.as_bytes(), page.as_raw()].concat();
        let name = Uuid::new_v5(&Uuid::NAMESPACE_OID, &picture).simple().to_string();
        let kept = cache_folder().map(|folder| folder.join(name));
        if let Some(report) = kept.as_ref().and_then(|path| fs::read_to_string(path).ok())
            && report.trim_end().ends_with("</html>")
        {
            return Ok(report);
        }
        let report = run(&picture, language, &settings).map_err(|cause| cause.to_string())?;
        // A report that cannot be kept is only made again.
        let _ = kept.map(|path| keep(&report, path));
        Ok(report)
    }
}

fn run(picture: &[u8], language: &str, settings: &str) -> std::io::Result<String> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("page.pgm"), picture)?;
    let mut child = Command::new(PROGRAM)
        .args(["page.pgm", "report", "-l", language])
        .args(settings.split(' '))
        .current_dir(folder.path())
        // The pages run in parallel already, and its own threads would only get in each
        // other's way.
        .env("OMP_THREAD_LIMIT", "1")
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let started = Instant::now();
    while child.try_wait()?.is_none() && started.elapsed() < TIME_LIMIT {
        thread::sleep(POLL);
    }
    match child.try_wait()? {
        Some(status) if status.success() => fs::read_to_string(folder.path().join("report.hocr")),
        Some(status) => Err(std::io::Error::other(format!("it has failed, with {status}"))),
        None => {
            child.kill()?;
            child.wait()?;
            Err(std::io::Error::other(format!(
                "it has not answered in {} seconds",
                TIME_LIMIT.as_secs()
            )))
        }
    }
}

/// Where the system keeps what a user's programs can make again.
fn cache_folder() -> Option<PathBuf> {
    let stated =
        ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().find_map(env::var_os).map(PathBuf::from);
    let folder =
        stated.filter(|own| own.is_absolute()).or_else(|| Some(env::home_dir()?.join(".cache")))?;
    Some(folder.join("rotnbook").join("recognised"))
}

/// Only its owner may read a temporary file, and so the text of the page.
fn keep(report: &str, path: PathBuf) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(report.as_bytes())?;
    file.persist(&path)?;
    Ok(())
}
