//! Uses the library as another program would, so that its items cannot change unnoticed.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use crate::common::{Folder, ROOK_ENDING, picture};
use rotnbook::{
    Backlist, BacklistObserver, BookOutcome, Code, Conversion, Coverage, Destination, Diagnostic,
    Diagrams, Dialect, Engine, Error, ErrorKind, Format, Input, Migration, MoveStyle, Notation,
    Observer, Options, Pictures, Position, Report, Result, ScanMode, Scanning, Severity, Side,
    Solutions, Squares, Utterance,
};

#[derive(Default)]
struct Listener {
    diagnostics: Vec<Diagnostic>,
    progress: Vec<(u64, u64)>,
}

impl Observer for Listener {
    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.diagnostics.push(diagnostic.clone());
    }

    fn progress(&mut self, done: u64, total: u64) {
        self.progress.push((done, total));
    }
}

#[test]
fn a_book_is_built_with_every_option() -> Result<()> {
    let folder = Folder::new()
        .with("a.pgn", "1. e4 e5 *")
        .with("cover.png", picture(3, 4, "cover.png"))
        .with("own.css", "p { margin: 0 }");
    let options = Options::new()
        .moves(MoveStyle::Verbose)
        .squares(Squares::Anna)
        .perspective(Side::White)
        .year(2000)
        .rotn(Dialect::Italian)
        .notation(Notation::English)
        .diagrams(Diagrams::Marked)
        .pictures(Pictures::None)
        .strict(true)
        .jobs(NonZeroUsize::MIN)
        .title("Openings")
        .language("en-GB")
        .publisher("Harbour Press")
        .isbn("978-0-306-40615-7")
        .rights("Free to all")
        .description("One move each")
        .date("2025")
        .certified_by("Ada Wren")
        .cover(folder.path("cover.png"))
        .stylesheet(folder.path("own.css"))
        .output(folder.path("out"))
        .root(folder.path(""))
        .authors(["Bo Finch"])
        .formats([Format::Text])
        .allow([Code::IllegalPosition]);
    let mut listener = Listener::default();
    let report = rotnbook::build(&[folder.path("a.pgn")], &options, &mut listener)?;

    assert!(report.is_success() && listener.diagnostics.is_empty());
    let Report { files, games, diagrams, errors, warnings, outputs, .. } = report;
    assert_eq!([files, games, diagrams, errors, warnings], [1, 1, 0, 0, 0]);
    assert_eq!(outputs, [folder.path("out/openings.txt")]);
    assert_eq!(listener.progress.last(), Some(&(10, 10)));
    let text = folder.read("out/openings.txt");
    for expected in ["By Bo Finch", "Harbour Press", "ISBN 9780306406157", "Eva"] {
        assert!(text.to_lowercase().contains(&expected.to_lowercase()), "{expected}: {text}");
    }

    let narrated = options.narrate(Engine::Espeak).voice("en");
    let error: Error = rotnbook::build(&[folder.path("a.pgn")], &narrated, &mut ()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Settings, "only an EPUB can be narrated");
    Ok(())
}

/// The text of the book that one file makes.
fn text_of(name: &str, content: &[u8], options: Options) -> Result<String> {
    let folder = Folder::new().with(name, content);
    let options = options.title("T").output(folder.path("out")).formats([Format::Text]);
    rotnbook::build(&[folder.path(name)], &options, &mut ())?;
    Ok(folder.read("out/t.txt"))
}

#[test]
fn each_of_the_other_options_changes_a_book() -> Result<()> {
    let exercise = format!("# A\n\n{ROOK_ENDING}\n\nSolution: 1. Ra8+\n\n## Later\n\nLast words.");
    let ranks = "0Z0ZkZ0Z\n".to_owned() + &"Z0Z0Z0Z0\n0Z0Z0Z0Z\n".repeat(3) + "S0Z0J0Z0";
    let in_font = format!("<h1>A</h1><pre style=\"font-family: 'SkakNew-Diagram'\">{ranks}</pre>");
    let new = Options::new;
    let cases: [(&str, &[u8], Options); 7] = [
        ("a.html", in_font.as_bytes(), new().view(Side::Black)),
        ("a.pgn", b"1. e4 e5 (1... c5) *", new().variations(0)),
        ("a.pgn", b"1. e4 {\xd5\xee\xe4} *", new().encoding("iso-8859-7")),
        ("a.md", exercise.as_bytes(), new().with_fen(true)),
        ("a.md", exercise.as_bytes(), new().omit_rotn(true)),
        ("a.md", exercise.as_bytes(), new().solutions(Solutions::End)),
        ("a.md", "**1. e4 e5 2. \u{e041}f3**".as_bytes(), new().pieces("U+E041=N")),
    ];
    for (name, content, options) in cases {
        let usual = text_of(name, content, new())?;
        assert_ne!(text_of(name, content, options.clone())?, usual, "{options:?}");
    }
    Ok(())
}

#[test]
fn the_reading_of_pictures_can_be_turned_off() -> Result<()> {
    let board = include_bytes!("../books/pictures/back-rank.png");
    let folder = Folder::new().with("a.md", "# A\n\n![](a.png)").with("a.png", board);
    let coverage = |options: Options| -> Result<Coverage> {
        Ok(rotnbook::check(&[folder.path("a.md")], &options, &mut ())?.coverage)
    };
    assert_eq!(coverage(Options::new())?.diagrams_read, 1);
    assert_eq!(coverage(Options::new().scan(ScanMode::Off))?.diagrams_read, 0);
    Ok(())
}

#[test]
fn the_source_of_the_pages_and_the_report_are_written() -> Result<()> {
    let folder = Folder::new().with("a.md", "# A\n\n<!-- rotnbook:page 37 -->\n\n**1. e4 e5**");
    let options = Options::new()
        .page_source("The 1921 edition")
        .report(folder.path("report.json"))
        .output(folder.path("out"))
        .formats([Format::Epub]);
    let report = rotnbook::build(&[folder.path("a.md")], &options, &mut ())?;
    let mut epub = zip::ZipArchive::new(std::fs::File::open(&report.outputs[0]).unwrap()).unwrap();
    let package = std::io::read_to_string(epub.by_name("OEBPS/content.opf").unwrap()).unwrap();
    assert!(package.contains("The 1921 edition"), "{package}");
    let json: serde_json::Value = serde_json::from_str(&folder.read("report.json")).unwrap();
    assert_eq!(json["book"]["moves"]["played"], 2);
    assert_eq!(report.coverage.moves_played, 2);
    Ok(())
}

#[test]
fn each_book_of_a_folder_has_its_outcome() -> Result<()> {
    struct Heard(Vec<bool>);
    impl Observer for Heard {
        fn diagnostic(&mut self, _: &Diagnostic) {}
    }
    impl BacklistObserver for Heard {
        fn book(&mut self, outcome: &BookOutcome) {
            self.0.push(outcome.result.as_ref().is_ok_and(Report::is_success));
        }
    }
    let folder = Folder::new().with("in/a.pgn", "1. e4 *").with("in/b.pgn", "1. e4 e5 2. Ke3 *");
    let mut heard = Heard(Vec::new());
    let backlist: Backlist = rotnbook::check_each(folder.path("in"), &Options::new(), &mut heard)?;
    assert_eq!(heard.0, [true, false]);
    assert!(backlist.books[1].path.ends_with("b.pgn") && !backlist.verdict()?);
    Ok(())
}

#[test]
fn an_error_says_its_kind_and_its_place() {
    struct ClosedPipe;
    impl std::io::Write for ClosedPipe {
        fn write(&mut self, _: &[u8]) -> std::io::Result<usize> {
            Err(std::io::ErrorKind::BrokenPipe.into())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let said = rotnbook::say(None, &Utterance::Position, &mut ClosedPipe, &Options::new(), &mut ());
    assert_eq!(said.unwrap_err().kind(), ErrorKind::ClosedPipe);

    let folder = Folder::new().with("a.md", "# A").with("rotnbook.toml", "\nmoves = \"loud\"");
    let error = rotnbook::check(&[folder.path("")], &Options::new(), &mut ()).unwrap_err();
    assert!(matches!(error.place(), Some((file, 2)) if file.ends_with("rotnbook.toml")), "{error}");
}

#[test]
fn a_check_hands_over_its_diagnostics() -> Result<()> {
    let folder = Folder::new().with("a.pgn", "1. e4 e5\n2. Ke3 *");
    let mut found: Vec<Diagnostic> = Vec::new();
    assert!(!rotnbook::check(&[folder.path("a.pgn")], &Options::new(), &mut found)?.is_success());
    let Diagnostic { file, line, column, code, message, hint, .. } = &found[0];
    assert!(file.ends_with("a.pgn") && message.contains("Ke3") && !hint.is_empty());
    assert_eq!((*line, *column, *code), (2, 4, Code::IllegalMove));
    assert_eq!(code.severity(), Severity::Error);
    assert!(found[0].to_string().contains(":2:4: error[illegal-move]: "));

    let mut lines = Vec::new();
    folder.write("a.md", "1. e4 e5");
    rotnbook::explain(&[folder.path("a.md")], &mut lines, &Options::new(), &mut ())?;
    assert!(String::from_utf8_lossy(&lines).contains("2 of 2 played"));
    let missing = rotnbook::check(&[folder.path("b.pgn")], &Options::new(), &mut ());
    assert_eq!(missing.unwrap_err().kind(), ErrorKind::Io);
    Ok(())
}

#[test]
fn positions_are_converted_to_each_destination() -> Result<()> {
    let folder = Folder::new().with("a.fen", ROOK_ENDING);
    let inputs = [Input::Path(folder.path("a.fen")), Input::Text(ROOK_ENDING.into())];
    let convert = |to, destination| {
        rotnbook::convert(&inputs, to, destination, &Options::new(), &mut ()).map(drop)
    };
    let (mut words, file, split) = (Vec::new(), folder.path("all"), folder.path("each"));
    convert(Conversion::Speech, Destination::Writer(&mut words))?;
    convert(Conversion::Fen, Destination::File(&file))?;
    convert(Conversion::Rotn, Destination::Folder(&split))?;
    assert!(String::from_utf8(words).unwrap().contains("Rook on a1"));
    assert_eq!(folder.read("all"), format!("{ROOK_ENDING}\n").repeat(2));
    assert_eq!(folder.snapshot("each").len(), 2);
    Ok(())
}

#[test]
fn a_new_book_is_migrated_and_scanned() -> Result<()> {
    let folder = Folder::new();
    let written: Vec<PathBuf> = rotnbook::init(folder.path(""))?;
    assert!(written.contains(&folder.path("rotnbook.toml")));
    folder.write("b.md", format!("FEN: {ROOK_ENDING}\n"));
    let (paths, mut diff, mut entries) = ([folder.path("b.md")], Vec::new(), Vec::new());
    let options = Options::new().describe(true).review(folder.path("review.html"));
    for migration in [Migration::Diff(&mut diff), Migration::Check, Migration::Write] {
        assert_eq!(rotnbook::migrate(&paths, migration, &options, &mut ())?.outputs, paths);
    }
    assert!(String::from_utf8(diff).unwrap().contains("+```rotn"));
    assert!(folder.read("b.md").contains("Rook on a1"));
    for scanning in [Scanning::Print(&mut entries), Scanning::Write] {
        let report = rotnbook::scan(&paths, scanning, &options, &mut ())?;
        assert_eq!(report.outputs, [folder.path("review.html")]);
    }
    rotnbook::migrate_to_fen(&paths, Migration::Write, &options, &mut ())?;
    assert!(!folder.read("b.md").contains("```rotn"));
    Ok(())
}

#[test]
fn one_position_is_spoken_and_converted() -> Result<()> {
    let said = |utterance| {
        let mut words = Vec::new();
        rotnbook::say(None, &utterance, &mut words, &Options::new(), &mut ()).unwrap();
        String::from_utf8(words).unwrap()
    };
    assert_eq!(said(Utterance::LegalMoves).lines().count(), 20);
    assert!(said(Utterance::Moves("Nf3".into())).contains("knight"));
    assert!(said(Utterance::Position).contains("White to move"));

    let position: Position = Position::from_fen(ROOK_ENDING)?.to_fen().parse()?;
    let read_back = Position::from_rotn(&position.to_rotn(Dialect::English))?;
    assert_eq!(read_back.to_fen(), ROOK_ENDING);
    assert!(read_back.describe(&Options::new())?.contains("King on e8"));
    assert_eq!(Position::from_fen("9").unwrap_err().kind(), ErrorKind::Input);
    Ok(())
}

#[test]
fn released_keywords_keep_their_meaning() -> Result<()> {
    macro_rules! keywords {
        ($($kind:ident: $($variant:ident $word:literal)+;)+) => {$($(
            assert_eq!($word.parse::<$kind>()?, $kind::$variant);
            assert_eq!([$kind::$variant.name(), &$kind::$variant.to_string()], [$word; 2]);
            assert!($kind::ALL.contains(&$kind::$variant));
        )+
            assert_eq!($kind::ALL.len(), [$($word),+].len(), "{}", stringify!($kind));
        )+};
    }
    keywords! {
        Conversion: Rotn "rotn" Fen "fen" Speech "speech";
        Severity: Note "note" Warning "warning" Error "error";
        Code: MalformedPosition "malformed-position" IllegalMove "illegal-move"
            MalformedPgn "malformed-pgn" LimitExceeded "limit-exceeded"
            UnreadableFile "unreadable-file" UnwritableFile "unwritable-file"
            IllegalPosition "illegal-position" PictureWithoutPosition "picture-without-position"
            PositionMismatch "position-mismatch" UnresolvedMove "unresolved-move"
            ResultMismatch "result-mismatch" MissingPicture "missing-picture" DeadLink "dead-link"
            MalformedFrontMatter "malformed-front-matter" StrayText "stray-text"
            UnsupportedVariant "unsupported-variant" LossyRotn "lossy-rotn"
            UncheckedPosition "unchecked-position" UnreadPicture "unread-picture"
            DroppedContent "dropped-content" SkippedFile "skipped-file"
            NoLanguagePack "no-language-pack" ScacchiItLimit "scacchi-it-limit"
            OutsideRoot "outside-root" LegacyEncoding "legacy-encoding"
            UndecodableText "undecodable-text" PrivateContent "private-content"
            SkippedBook "skipped-book" UnusedSetting "unused-setting" PartOfBook "part-of-book"
            LearntNotation "learnt-notation" RunningHead "running-head";
        Format: Epub "epub" Html "html" Text "txt" Pgn "pgn";
        Solutions: Inline "inline" End "end";
        ScanMode: Auto "auto" Off "off";
        Pictures: Svg "svg" None "none";
        Notation: Auto "auto" English "en" Italian "it" German "de" Spanish "es" French "fr"
            Descriptive "descriptive" Dutch "nl" Portuguese "pt" Polish "pl" Czech "cs"
            Hungarian "hu" Russian "ru" Finnish "fi" Icelandic "is";
        Dialect: English "en" Italian "it";
        MoveStyle: Verbose "verbose" Abridged "abridged" Brief "brief" San "san";
        Squares: Letters "letters" Anna "anna" Nato "nato" Cities "cities";
        Side: White "white" Black "black";
        Engine: Espeak "espeak" Piper "piper";
    }
    let every = Diagrams::Every(NonZeroU32::MIN);
    for diagrams in [Diagrams::Auto, Diagrams::Marked, Diagrams::Comments, every] {
        assert_eq!(diagrams.to_string().parse::<Diagrams>()?, diagrams);
    }
    assert_eq!("mobi".parse::<Format>().unwrap_err().kind(), ErrorKind::Settings);
    Ok(())
}
