//! Standard error: diagnostics, progress and the summary. All of it reads well aloud.

use std::io::{self, Write};
use std::time::Duration;

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rotnbook::{Diagnostic, Observer, Report, Severity};

/// Short work shows no progress at all, as a screen reader would announce each redrawing.
const PATIENCE: Duration = Duration::from_secs(1);

/// For the same reason, the bar is redrawn only this many times.
const STEPS: u64 = 20;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum MessageFormat {
    Human,
    Json,
    Github,
}

pub(super) struct Console {
    format: MessageFormat,
    is_quiet: bool,
    bar: ProgressBar,
    last_hint: String,
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub(super) fn tell(line: &str) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// `1 game` or `2 games`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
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
        Self { format, is_quiet, bar, last_hint: String::new() }
    }

    /// Ends the run with one line: what was done, and how much was wrong.
    pub(super) fn finish(self, report: &Report, done: Option<String>) -> bool {
        self.bar.finish_and_clear();
        if let Some(done) = done.filter(|_| !self.is_quiet && self.format != MessageFormat::Json) {
            let faults = [(report.errors, "error"), (report.warnings, "warning")]
                .into_iter()
                .filter(|(count, _)| *count > 0);
            let faults: Vec<String> = faults.map(|(count, noun)| counted(count, noun)).collect();
            tell(&format!(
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
        self.bar.finish_and_clear();
    }
}

impl Observer for Console {
    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        if self.is_quiet && diagnostic.code.severity() == Severity::Note {
            return;
        }
        let text = match self.format {
            MessageFormat::Human => self.human(diagnostic),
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

fn json(Diagnostic { file, line, column, code, message, hint, .. }: &Diagnostic) -> String {
    let (severity, code) = (code.severity().name(), code.name());
    serde_json::json!({ "file": file, "line": line, "column": column, "severity": severity, "code": code, "message": message, "hint": hint }).to_string()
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

/// The paths that a command has written, for its summary.
pub(super) fn outputs(report: &Report) -> String {
    let here = std::path::Path::new(".").canonicalize().unwrap_or_default();
    let names: Vec<String> = report
        .outputs
        .iter()
        .map(|path| path.strip_prefix(&here).unwrap_or(path).display().to_string())
        .collect();
    match &names[..] {
        [first, others @ .., last] if others.len() > 1 => {
            format!("{first}, {} more and {last}", others.len())
        }
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
