//! The narrated EPUB, as the command makes it.

use std::fs;
use std::io::{Cursor, Read};
use std::process::{Command, Output};

use tempfile::TempDir;

const CHAPTER: &str = "# Mate

It is quick. Black & White *both* help, see [the end](b.md).

```fen
7K/5k2/8/8/8/8/8/6q1 b - - 0 34
```

```pgn
1. f3 e5 2. g4 (2. e4 Bc5) 2... Qh4# 0-1
```
";

struct Book(TempDir);

impl Book {
    fn new(settings: &str) -> Self {
        let book = Self(tempfile::tempdir().unwrap());
        book.write("rotnbook.toml", &format!("title = \"Short\"\n{settings}\n"));
        book.write("a.md", CHAPTER);
        book.write("b.md", "# End\n\nThat is all.\n");
        book
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// Stand-ins for both programs, and an empty Piper voice.
    #[cfg(unix)]
    fn install_dying_engines(&self, last_words: &str) {
        use std::os::unix::fs::PermissionsExt;

        for name in ["espeak-ng", "piper"] {
            self.write(name, &format!("#!/bin/sh\necho '{last_words}' >&2\nexit 1\n"));
            fs::set_permissions(self.0.path().join(name), PermissionsExt::from_mode(0o755))
                .unwrap();
        }
        self.write("voice.onnx", "");
        self.write("voice.onnx.json", "{}");
    }

    fn command(&self, flags: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rotnbook"));
        command.arg("build").arg(self.0.path()).args(flags);
        command
    }

    fn build(&self, flags: &[&str]) -> Vec<u8> {
        succeed(&mut self.command(flags));
        self.epub()
    }

    /// The message of a build that cannot run, when the only programs are those in the book.
    fn refusal(&self, flags: &[&str]) -> String {
        let output = self.command(flags).env("PATH", self.0.path()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn epub(&self) -> Vec<u8> {
        fs::read(self.0.path().join("book/short.epub")).unwrap()
    }
}

fn succeed(command: &mut Command) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&[stdout, stderr].concat()));
}

fn entry(epub: &[u8], name: &str) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(epub)).unwrap();
    let mut bytes = Vec::new();
    archive.by_name(&format!("OEBPS/{name}")).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

fn text(epub: &[u8], name: &str) -> String {
    String::from_utf8(entry(epub, name)).unwrap().replace("<!DOCTYPE html>", "")
}

fn milliseconds(clock: &str) -> usize {
    let seconds = clock.split(':').fold(0.0, |sum, part| sum * 60.0 + part.parse::<f64>().unwrap());
    (seconds * 1000.0).round() as usize
}

/// The text and the MP3 frames of each clip of the first chapter, which must fill its audio.
fn clips(epub: &[u8]) -> Vec<(String, Vec<u8>)> {
    const BYTES_A_MILLISECOND: usize = 6;
    let (page, smil, audio) = (text(epub, "a.xhtml"), text(epub, "a.smil"), entry(epub, "a.mp3"));
    let [page, smil] = [&page, &smil].map(|xml| roxmltree::Document::parse(xml).unwrap());
    let (mut clips, mut reached) = (Vec::new(), 0);
    for pair in smil.descendants().filter(|node| node.has_tag_name("par")) {
        let id = pair.first_child().unwrap().attribute("src").unwrap().strip_prefix("a.xhtml#");
        let element = page.descendants().find(|node| node.attribute("id") == id).unwrap();
        let words =
            element.descendants().filter(|node| node.is_text()).flat_map(|node| node.text());
        let [begin, end] = ["clipBegin", "clipEnd"].map(|name| {
            milliseconds(pair.last_child().unwrap().attribute(name).unwrap()) * BYTES_A_MILLISECOND
        });
        assert_eq!(std::mem::replace(&mut reached, end), begin);
        clips.push((words.collect::<String>().trim().to_owned(), audio[begin..end].to_vec()));
    }
    assert_eq!(reached, audio.len());
    clips
}

#[test]
fn a_missing_engine_is_named_and_the_earlier_book_stays() {
    let book = Book::new("voice = \"voice.onnx\"");
    let earlier = book.build(&[]);
    book.write("b.md", "# Changed\n");
    let message = book.refusal(&["--narrate", "espeak", "--voice", "en"]);
    assert!(message.contains("not found") && message.contains("install espeak-ng"), "{message}");
    assert!(book.refusal(&["--narrate", "piper"]).contains("voice.onnx\" is not a file"));
    book.write("voice.onnx", "");
    book.write("voice.onnx.json", "{}");
    let message = book.refusal(&["--narrate", "piper"]);
    assert!(message.contains("not found") && message.contains("install piper-tts"), "{message}");
    assert!(book.epub() == earlier);
}

#[cfg(unix)]
#[test]
fn a_failing_engine_is_quoted_and_the_earlier_book_stays() {
    let book = Book::new("");
    let earlier = book.build(&[]);
    book.install_dying_engines("out of breath");
    let model = book.0.path().join("voice.onnx");
    for (engine, voice) in [("espeak", "en"), ("piper", model.to_str().unwrap())] {
        let message = book.refusal(&["--narrate", engine, "--voice", voice]);
        assert!(message.contains("(out of breath)") && message.contains("install"), "{message}");
    }
    assert!(book.epub() == earlier);
}

#[cfg(unix)]
#[test]
fn a_line_that_piper_has_no_sound_for_is_a_pause() {
    let book = Book::new("narrate = \"piper\"\nvoice = \"voice.onnx\"");
    book.install_dying_engines("wave.Error: # channels not specified");
    succeed(book.command(&[]).env("PATH", book.0.path()));
    assert!(clips(&book.epub()).iter().all(|(_, frames)| !frames.is_empty()));
}

#[cfg(unix)]
#[test]
fn sentences_are_cut_inside_styles_and_moves_stand_alone_only_in_a_score() {
    let book = Book::new("narrate = \"piper\"\nvoice = \"voice.onnx\"");
    book.install_dying_engines("wave.Error: # channels not specified");
    book.write(
        "a.md",
        "# É\n\nGo *on. Now* stop.\\\nA & b.\n\n\\* \\*\n\n**1. e4 e5**\n\nOr 1... c5 here.\n\n\
         | Tal | |\n|-|-|",
    );
    succeed(book.command(&["--moves", "brief"]).env("PATH", book.0.path()));
    let said: Vec<String> = clips(&book.epub()).into_iter().map(|(text, _)| text).collect();
    assert_eq!(said[..6], ["É", "Go", "on.", "Now", "stop.", "A & b."]);
    assert!(said.contains(&"Pawn to e4.".to_owned()), "{said:?}");
    assert!(
        matches!(&said[..], [.., sentence, cell]
            if sentence.starts_with("Or") && sentence.ends_with("here.") && cell == "Tal"),
        "{said:?}"
    );
    assert!(!book.0.path().join("book/short.cues").exists());
}

#[test]
fn choices_that_do_not_combine_are_refused() {
    let book = Book::new("");
    assert!(book.refusal(&["--narrate", "espeak", "--format", "html"]).contains("only an EPUB"));
    assert!(book.refusal(&["--narrate", "piper"]).contains("needs --voice"));
    assert!(book.refusal(&["--voice", "en"]).contains("needs --narrate"));
    let book = Book::new("narrate = \"espeak\"\nvoice = \"--help\"");
    assert!(book.refusal(&[]).contains("not the name of an espeak voice"));
    succeed(&mut book.command(&["--format", "html"]));
}

#[test]
fn a_silent_book_claims_no_narration() {
    let package = text(&Book::new("").build(&[]), "content.opf");
    assert!(!["auditory", "Audio", "media:", "narrated"].iter().any(|word| package.contains(word)));
}

#[test]
#[ignore = "needs espeak-ng"]
fn every_sentence_and_move_has_its_clip() {
    let epub = Book::new("narrate = \"espeak\"").build(&[]);
    let said: Vec<String> = clips(&epub).into_iter().map(|(text, _)| text).collect();
    assert_eq!(said[..3], ["Mate", "It is quick.", "Black & White both help, see the end."]);
    for line in ["King on h8.", "The white pawn at square f2 moves to square f3."] {
        assert!(said.iter().any(|text| text == line), "{line} is not in {said:?}");
    }
    assert!(!said.concat().contains("Kh8"));
    assert!(text(&epub, "a.smil").contains("epub:type=\"sidebar aside\""));
    assert!(text(&epub, "content.opf").contains("synchronizedAudioText"));
    assert!(text(&epub, "stylesheet.css").contains(".-epub-media-overlay-active"));
}

#[test]
#[ignore = "needs espeak-ng"]
fn the_bytes_depend_on_neither_threads_nor_cache() {
    let settings = "narrate = \"espeak\"";
    let book = Book::new(settings);
    let cold = book.build(&["--jobs", "1"]);
    assert!(cold == book.build(&["--jobs", "2"]));
    assert!(cold == Book::new(settings).build(&["--jobs", "3"]));
    assert!(cold != book.build(&["--voice", "en-us"]));
}

#[test]
#[ignore = "needs espeak-ng"]
fn english_wording_in_a_dutch_book_has_the_english_voice() {
    let [english, dutch] = ["en", "nl"]
        .map(|tag| clips(&Book::new("").build(&["--narrate", "espeak", "--lang", tag])));
    let is_shared = |line: &str| dutch.iter().any(|clip| clip.0 == line && english.contains(clip));
    assert!(is_shared("King on h8.") && !is_shared("It is quick."));
}
