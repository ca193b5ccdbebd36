//! Standard error: diagnostics, progress and the summary. All of it reads well aloud.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rotnbook::{BacklistObserver, BookOutcome, Code, Diagnostic, Observer, Report, Severity};

use super::summary::{counted, coverage_sentence};

/// Short work shows no progress at all, as a screen reader would announce each redrawing.
const PATIENCE: Duration = Duration::from_secs(1);

/// For the same reason, the bar is redrawn only this many times.
const STEPS: u64 = 20;

/// Of one kind of diagnostic, a listener has heard enough after so many.
const MOST_OF_A_KIND: usize = 10;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum MessageFormat {
    /// For people, with at most ten of one kind
    Human,
    /// For people, with all of them
    Full,
    /// One JSON object a line
    Json,
    /// Annotations for GitHub Actions
    Github,
}

pub(super) struct Console {
    format: MessageFormat,
    is_quiet: bool,
    bar: ProgressBar,
    last_hint: String,
    counts: BTreeMap<Code, usize>,
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub(super) fn tell(line: &str) {
    // The name of a file may hold anything, and must not be able to steer the terminal.
    let line = line.replace(|sign: char| sign.is_control() && sign != '\n', " ");
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

impl Console {
    pub(super) fn new(format: MessageFormat, is_quiet: bool) -> Self {
        // indicatif draws only on a terminal.
        let target = if is_quiet {
            ProgressDrawTarget::hidden()
        } else {
            ProgressDrawTarget::stderr_with_hz(1)
        };
        let style = ProgressStyle::with_template("{percent}% {bar:30}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar =
            ProgressBar::with_draw_target(None, target).with_style(style.progress_chars("= "));
        Self { format, is_quiet, bar, last_hint: String::new(), counts: BTreeMap::new() }
    }

    /// Says something about the run as a whole, unless only diagnostics are wanted.
    pub(super) fn announce(&self, line: &str) {
        if !self.is_quiet && self.format != MessageFormat::Json {
            tell(line);
        }
    }

    /// Makes it ready for another run.
    #[cfg(feature = "serve")]
    pub(super) fn restart(&mut self) {
        *self = Self::new(self.format, self.is_quiet);
    }

    /// Clears the progress bar, and says how many diagnostics were held back.
    fn end_diagnostics(&mut self) {
        self.bar.finish_and_clear();
        for (code, count) in std::mem::take(&mut self.counts)
            .into_iter()
            .filter(|(_, count)| *count > MOST_OF_A_KIND)
        {
            tell(&format!(
                "And {} more of the kind {code}; --message-format full lists them all.",
                count - MOST_OF_A_KIND
            ));
        }
    }

    /// Ends a run over a book as `finish` does, and then says how good the book is.
    pub(super) fn finish_book(&mut self, report: &Report, done: String) -> bool {
        let is_success = self.finish(report, Some(done));
        if let Some(sentence) = coverage_sentence(&report.coverage) {
            self.announce(&sentence);
        }
        is_success
    }

    /// Ends the run with one line: what was done, and how much was wrong.
    pub(super) fn finish(&mut self, report: &Report, done: Option<String>) -> bool {
        self.end_diagnostics();
        if let Some(done) = done {
            let faults = [(report.errors, "error"), (report.warnings, "warning")]
                .into_iter()
                .filter(|(count, _)| *count > 0);
            let faults: Vec<String> = faults.map(|(count, noun)| counted(count, noun)).collect();
            self.announce(&format!(
                "{done}. {}.",
                if faults.is_empty() {
                    "No errors or warnings".into()
                } else {
                    faults.join(" and ")
                }
            ));
        }
        report.is_success()
    }

    fn human(&mut self, diagnostic: &Diagnostic) -> String {
        // Hearing the same hint a hundred times helps nobody.
        if std::mem::replace(&mut self.last_hint, diagnostic.hint.clone()) == diagnostic.hint {
            return diagnostic.to_string();
        }
        format!("{diagnostic}\n  hint: {}", diagnostic.hint)
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.end_diagnostics();
    }
}

impl Observer for Console {
    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        if self.is_quiet && diagnostic.code.severity() == Severity::Note {
            return;
        }
        if self.format == MessageFormat::Human {
            let count = self.counts.entry(diagnostic.code).or_default();
            *count += 1;
            if *count > MOST_OF_A_KIND {
                return;
            }
        }
        let text = match self.format {
            MessageFormat::Human | MessageFormat::Full => self.human(diagnostic),
            MessageFormat::Json => json(diagnostic),
            MessageFormat::Github => github(diagnostic),
        };
        if self.bar.length().is_some() { self.bar.suspend(|| tell(&text)) } else { tell(&text) }
    }

    fn progress(&mut self, done: u64, total: u64) {
        let step = |done: u64| done.saturating_mul(STEPS) / total.max(1);
        if self.bar.elapsed() > PATIENCE && done < total && step(done) != step(self.bar.position())
        {
            self.bar.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
        }
    }
}

/// Ends each book of a folder with one line. Those lines are the only sign of progress.
pub(super) struct BacklistConsole {
    console: Console,
    /// Says what was done for one book.
    done: fn(&Report) -> String,
}

impl BacklistConsole {
    pub(super) fn new(console: Console, done: fn(&Report) -> String) -> Self {
        Self { console, done }
    }
}

impl Observer for BacklistConsole {
    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.console.diagnostic(diagnostic);
    }
}

impl BacklistObserver for BacklistConsole {
    fn book(&mut self, outcome: &BookOutcome) {
        let name = outcome.path.display();
        match &outcome.result {
            Ok(report) => {
                self.console.finish(report, Some(format!("{name}: {}", (self.done)(report))));
            }
            Err(error) => {
                self.console.end_diagnostics();
                tell(&format!("{name}: error: {error}"));
            }
        }
    }
}

fn json(Diagnostic { file, line, column, code, message, hint, .. }: &Diagnostic) -> String {
    let (severity, code) = (code.severity().name(), code.name());
    let object = serde_json::json!({
        "file": file,
        "line": line,
        "column": column,
        "severity": severity,
        "code": code,
        "message": message,
        "hint": hint,
    });
    object.to_string()
}

/// A workflow command, which GitHub Actions shows at the line that it names.
fn github(Diagnostic { file, line, column, code, message, hint, .. }: &Diagnostic) -> String {
    let level = if code.severity() == Severity::Note { "notice" } else { code.severity().name() };
    let escape = |text: &str| text.replace('%', "%25");
    let file = escape(&file.replace('\\', "/")).replace(':', "%3A").replace(',', "%2C");
    format!(
        "::{level} file={file},line={line},col={column},title={code}::{}%0AHint: {}",
        escape(message),
        escape(hint)
    )
}
