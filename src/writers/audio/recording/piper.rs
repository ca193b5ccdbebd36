//! Piper. Loading a voice takes seconds, so a process is kept and given one line at a time.

use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStderr, ChildStdin, Command, Stdio};
use std::sync::Mutex;

use tempfile::TempDir;

use super::cache::digest;
use super::sound::Sound;
use crate::error::{Doing, Error, ErrorKind, Result, in_words};
use crate::writers::audio::Engine;

const ENGINE: Engine = Engine::Piper;

/// Each holds the model in memory and uses several cores by itself.
const MOST_PROCESSES: usize = 4;

/// Piper dies with these words when a line has no sound at all, as with a lone foreign letter.
const NOTHING_TO_SAY: &str = "# channels not specified";

pub(super) struct Piper {
    model: PathBuf,
    /// Changes whenever the model or its configuration does.
    pub(super) fingerprint: String,
    processes: [Mutex<Option<Process>>; MOST_PROCESSES],
}

impl Piper {
    pub(super) fn new(model: Option<&str>) -> Result<Self> {
        let model = model.ok_or_else(|| {
            Error::settings(format!("piper needs --voice with the path of a model; {GET_VOICE}"))
        })?;
        Ok(Self {
            fingerprint: digest_of(model)? + &digest_of(&format!("{model}.json"))?,
            model: std::path::absolute(model).doing("find", Path::new(model))?,
            processes: Default::default(),
        })
    }

    pub(super) fn speak(&self, text: &str) -> Result<Sound> {
        let slot = rayon::current_thread_index().unwrap_or(0) % MOST_PROCESSES;
        let mut slot = self.processes[slot].lock().map_err(Error::internal)?;
        let mut process = slot.take().map_or_else(|| Process::start(&self.model), Ok)?;
        match process.speak(text)? {
            Ok(sound) => {
                *slot = Some(process);
                Ok(sound)
            }
            Err(complaint) if complaint.contains(NOTHING_TO_SAY) => Ok(Sound::empty()),
            Err(complaint) => Err(ENGINE.failed(&self.model.display().to_string(), &complaint)),
        }
    }
}

const GET_VOICE: &str = "after \"pip install piper-tts\", \"python3 -m piper.download_voices \
    en_US-ljspeech-medium\" fetches en_US-ljspeech-medium.onnx";

fn digest_of(path: &str) -> Result<String> {
    let refuse = |cause: &str| {
        let message = format!("cannot narrate: the Piper voice {path:?} {cause}; {GET_VOICE}");
        Error::new(ErrorKind::Narration, message)
    };
    if !Path::new(path).is_file() {
        return Err(refuse("is not a file"));
    }
    let bytes =
        fs::read(path).map_err(|cause| refuse(&format!("is unreadable ({})", in_words(&cause))))?;
    Ok(digest(&bytes))
}

struct Process {
    child: Child,
    /// Absent only while a line is being spoken.
    pipes: Option<(ChildStdin, BufReader<ChildStderr>)>,
    /// Where it writes a WAV file for each line.
    folder: TempDir,
}

impl Process {
    fn start(model: &Path) -> Result<Self> {
        let folder = tempfile::tempdir().doing("write in", &std::env::temp_dir())?;
        // As one argument, a value cannot be taken for an option.
        let option =
            |name: &str, path: &Path| OsString::from_iter([name.as_ref(), path.as_os_str()]);
        let mut child = Command::new(ENGINE.program())
            .args([option("--model=", model), option("--output-dir=", folder.path())])
            // Without noise the same text gives the same sound.
            .args(["--noise-scale=0", "--noise-w-scale=0"])
            .env("PYTHONIOENCODING", "utf-8")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|cause| ENGINE.cannot_start(&cause))?;
        let pipes = child.stdin.take().zip(child.stderr.take().map(BufReader::new));
        Ok(Self { child, pipes, folder })
    }

    /// `text` is one line. The inner error is the last thing that Piper said.
    fn speak(&mut self, text: &str) -> Result<Result<Sound, String>> {
        let (mut input, mut log) =
            self.pipes.take().ok_or_else(|| Error::internal("piper has no pipe"))?;
        let line = format!("{text}\n");
        let (answer, pipes) =
            ENGINE.await_answer(&mut self.child, ENGINE.timeout(), move || {
                // If it has died, its log ends too, and says why.
                let _ = input.write_all(line.as_bytes());
                (await_file(&mut log), (input, log))
            })?;
        self.pipes = Some(pipes);
        Ok(answer
            .and_then(|()| self.take_sound().ok_or_else(|| "it wrote no usable sound".to_owned())))
    }

    fn take_sound(&self) -> Option<Sound> {
        let path = fs::read_dir(self.folder.path()).ok()?.next()?.ok()?.path();
        let wav = fs::read(&path).ok()?;
        fs::remove_file(&path).ok()?;
        Sound::from_wav(&wav)
    }
}

/// Reads the log until it says that a file is written. The error is its last line.
fn await_file(log: impl BufRead) -> Result<(), String> {
    let mut complaint = String::new();
    for line in log.split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line).trim().to_owned();
        if line.contains("Wrote ") && line.ends_with(".wav") {
            return Ok(());
        }
        if !line.is_empty() {
            complaint = line;
        }
    }
    Err(complaint)
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
