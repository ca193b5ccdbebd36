//! Word files as input.

use crate::common::{Book, Folder, book_of, picture, seeded, zipped};
use proptest::prelude::*;

const NAMESPACES: &str = r#"xmlns:w="urn:w" xmlns:r="urn:r" xmlns:mc="urn:mc" xmlns:dc="urn:dc""#;
const STYLES: &str = r#"
    <w:docDefaults>
      <w:rPrDefault><w:rPr><w:lang w:val="en-US"/></w:rPr></w:rPrDefault>
    </w:docDefaults>
    <w:style w:styleId="Titolo1">
      <w:name w:val="Capitolo"/><w:pPr><w:outlineLvl w:val="0"/></w:pPr>
    </w:style>
    <w:style w:styleId="Mine"><w:basedOn w:val="Titolo1"/></w:style>
    <w:style w:styleId="Loop"><w:basedOn w:val="Loop"/><w:rPr><w:b/></w:rPr></w:style>
    <w:style w:styleId="Board"><w:rPr><w:rFonts w:ascii="Chess Merida"/></w:rPr></w:style>"#;
const NUMBERING: &str = r#"
    <w:abstractNum w:abstractNumId="0">
      <w:lvl w:ilvl="0">
        <w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/>
      </w:lvl>
      <w:lvl w:ilvl="1">
        <w:start w:val="1"/><w:numFmt w:val="upperLetter"/><w:lvlText w:val="%1%2)"/>
      </w:lvl>
    </w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
    <w:num w:numId="2">
      <w:abstractNumId w:val="0"/>
      <w:lvlOverride w:ilvl="0"><w:startOverride w:val="17"/></w:lvlOverride>
    </w:num>"#;

fn docx(body: &str) -> Vec<u8> {
    let part = |root: &str, content: &str| {
        format!("<w:{root} {NAMESPACES}>{content}</w:{root}>").into_bytes()
    };
    let relate = |all: &[(&str, &str)]| {
        let one = |(id, target): &(&str, &str)| {
            format!(
                r#"<Relationship Id="{id}" Type="urn:x/{id}" Target="{target}" TargetMode="{}"/>"#,
                if target.contains("://") { "External" } else { "" }
            )
        };
        part("Relationships", &all.iter().map(one).collect::<String>())
    };
    zipped(&[
        (
            "_rels/.rels",
            relate(&[("officeDocument", "word/main.xml"), ("core-properties", "core.xml")]),
        ),
        (
            "core.xml",
            part("core", "<dc:title>Rook endings</dc:title><dc:creator>A. Coach</dc:creator>"),
        ),
        ("word/main.xml", part("document", &format!("<w:body>{body}</w:body>"))),
        (
            "word/_rels/main.xml.rels",
            relate(&[
                ("styles", "styles.xml"),
                ("numbering", "numbering.xml"),
                ("footnotes", "notes.xml"),
                ("web", "https://example.org/"),
                ("photo", "media/a.png"),
                ("vector", "media/b.emf"),
            ]),
        ),
        ("word/styles.xml", part("styles", STYLES)),
        ("word/numbering.xml", part("numbering", NUMBERING)),
        (
            "word/notes.xml",
            part(
                "footnotes",
                &if body.contains("footnoteReference") {
                    format!(r#"<w:footnote w:id="2">{}</w:footnote>"#, p("", "A note."))
                } else {
                    String::new()
                },
            ),
        ),
        ("word/media/a.png", picture(30, 20, "a.png")),
        ("word/media/b.emf", vec![1, 0, 0, 0]),
    ])
}

fn r(properties: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>")
}

/// `content` is text, or else runs.
fn p(properties: &str, content: &str) -> String {
    format!(
        "<w:p><w:pPr>{properties}</w:pPr>{}</w:p>",
        if content.starts_with('<') { content.to_owned() } else { r("", content) }
    )
}

fn item(list: u32, level: u32, text: &str) -> String {
    p(&format!(r#"<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list}"/></w:numPr>"#), text)
}

fn drawing(id: &str, description: &str) -> String {
    let picture = format!(r#"<w:docPr descr="{description}"/><w:blip r:embed="{id}"/>"#);
    p("", &format!("<w:r><w:drawing>{picture}</w:drawing></w:r>"))
}

fn word(blocks: &[String]) -> Book {
    book_of("a.docx", docx(&blocks.concat()))
}

#[test]
fn text_keeps_its_structure() {
    let text_box = format!("<w:txbxContent>{}</w:txbxContent>", p("", "In a box."));
    let book = word(&[
        p(r#"<w:pStyle w:val="Mine"/>"#, "The bridge"),
        p(
            "",
            &[
                r(r#"<w:rStyle w:val="Loop"/>"#, "Bo"),
                r("<w:b/>", "ld"),
                r("", " and "),
                r(r#"<w:i/><w:b w:val="0"/><w:lang w:val="de-DE"/>"#, "Zugzwang"),
            ]
            .concat(),
        ),
        p(
            "",
            &format!(
                r#"<w:ins>{}</w:ins><w:del>{}</w:del><w:r><w:footnoteReference w:id="2"/></w:r>"#,
                r("", "Kept"),
                r("", "Struck")
            ),
        ),
        p("", &format!(r#"<w:hyperlink r:id="web">{}</w:hyperlink>"#, r("", "a link"))),
        p(
            "",
            &format!(
                "<w:r><mc:AlternateContent><mc:Choice><w:drawing>{text_box}</w:drawing></mc:Choice>\
                 <mc:Fallback><w:pict>{text_box}</w:pict></mc:Fallback>\
                 </mc:AlternateContent></w:r>"
            ),
        ),
        drawing("photo", "Two players shake hands over the board"),
    ]);
    book.reports(&[]).says(&["Kept", "In a box.", "A note."]).never_says(&["Struck"]);
    book.has(&[
        "The bridge</h1>",
        "<strong>Bold</strong>",
        r#"lang="de-DE""#,
        r#"href="https://example.org/""#,
        r#"alt="Two players shake hands"#,
    ]);
    assert_eq!(book.text.matches("In a box.").count(), 1);
    assert!(book.package.contains(">Rook endings<") && book.package.contains(">A. Coach<"));
}

#[test]
fn lists_have_their_real_numbers_which_may_be_those_of_moves() {
    let book = word(&[
        item(1, 0, "e4 e5"),
        item(1, 0, "Nf3 Nc6"),
        p("", "A pause."),
        item(1, 0, "Bb5 a6"),
        item(2, 0, "Later"),
        item(2, 1, "Inner"),
    ]);
    book.plays("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6").says(&["17. Later", "17A) Inner"]);
}

#[test]
fn the_language_is_that_of_most_of_the_text() {
    let book = word(&[
        p("", "Hello"),
        p("", &r(r#"<w:lang w:val="it-IT"/>"#, "Il Bianco muove e vince in tre mosse.")),
    ]);
    assert!(book.package.contains("<dc:language>it-IT<"), "{}", book.package);
    book.has(&[r#"lang="en-US""#]);
}

#[test]
fn a_table_of_boards_gives_each_its_own_caption() {
    let board = |last: &str| {
        let rows = [
            "1222222223",
            "4 + +l+ +5",
            "4+ + + + 5",
            "4 + + + +5",
            "4+ + + + 5",
            "4 + + + +5",
            "4+ + + + 5",
            "4 + + + +5",
            last,
            "7888888889",
        ];
        let symbols = |row: &str| {
            row.chars().filter_map(|sign| char::from_u32(0xF000 + sign as u32)).collect::<String>()
        };
        rows.map(|row| p(r#"<w:pStyle w:val="Board"/>"#, &symbols(row))).concat()
    };
    let row =
        |cells: [String; 2]| format!("<w:tr><w:tc>{}</w:tc></w:tr>", cells.join("</w:tc><w:tc>"));
    let book = word(&[format!(
        "<w:tbl>{}{}</w:tbl>",
        row([board("4R + K + 5"), board("4+ +qK + 5")]),
        row([p("", "With a rook"), p("", "With a queen")])
    )]);
    book.reports(&[]).says(&["With a rook", "Rook on a1", "With a queen", "Queen on d1"]);
    assert!(!book.markup.contains("<table"));
}

#[test]
fn what_a_book_cannot_show_is_named_with_its_paragraph() {
    let book = word(&[p("", "One."), p("", "Look at this."), drawing("vector", "")]);
    assert!(
        book.run.stderr.contains(
            "a.docx:3:1: warning[missing-picture]: this EMF picture is left out, as a book cannot \
             show it, in paragraph 3 near \"One. Look at this.\""
        ),
        "{}",
        book.run.stderr
    );
    assert!(!book.package.contains("accessModeSufficient\">textual<"));
}

#[test]
fn a_picture_that_is_cropped_to_a_shape_shows_no_more_than_in_word() {
    let shaped = |geometry: &str| {
        let fill = r#"<w:blipFill><w:blip r:embed="photo"/></w:blipFill>"#;
        let picture = format!("<w:pic>{fill}<w:spPr>{geometry}</w:spPr></w:pic>");
        let drawing = format!(r#"<w:drawing><w:docPr descr="The team"/>{picture}</w:drawing>"#);
        word(&[p("", "Look."), p("", &format!("<w:r>{drawing}</w:r>"))])
    };
    for kept in ["rect", "roundRect", "ellipse"] {
        shaped(&format!(r#"<w:prstGeom prst="{kept}"/>"#)).has(&["<img"]).reports(&[]);
    }
    for geometry in [r#"<w:prstGeom prst="star5"/>"#, "<w:custGeom/>"] {
        let book = shaped(geometry);
        assert!(!book.package.contains(".png"), "{geometry}");
        assert!(book.run.stderr.contains("which is cropped to a shape, is left out"));
        book.says(&["The team"]);
    }
}

#[test]
fn a_locked_or_damaged_file_is_refused_and_none_is_migrated() {
    let whole = docx(&p("", "Text."));
    for (bytes, cause) in [
        (&[0xD0, 0xCF, 0x11, 0xE0, 0xA1, 0xB1][..], "password"),
        (&whole[..whole.len() / 2], "damaged"),
    ] {
        let folder = Folder::new().with("a.docx", bytes);
        let run = folder.run(&["build", "a.docx", "-o", "out"]);
        assert!(
            run.code != 0 && run.stderr.contains(cause) && !folder.path("out/a.epub").exists(),
            "{}",
            run.stderr
        );
    }
    let folder = Folder::new().with("a.docx", &whole);
    assert!(folder.run(&["migrate", "--write", "a.docx"]).stderr.contains("skipped-file"));
    assert_eq!(folder.snapshot(""), [("a.docx".to_owned(), whole)]);
}

const NESTING_ELEMENTS: &[&str] =
    &["p", "r", "tbl", "tr", "tc", "hyperlink", "sdt", "fldSimple", "ins"];

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn runs_may_be_cut_anywhere(cuts in prop::collection::vec(any::<bool>(), 80)) {
        let cut = |text: &str| {
            text.chars()
                .zip(&cuts)
                .map(|(sign, is_cut)| {
                    r(
                        if *is_cut { r#"<w:rFonts w:ascii="Arial"/>"# } else { "" },
                        &sign.to_string(),
                    )
                })
                .collect::<String>()
        };
        word(&[
            p("", &cut("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1")),
            p("", &cut("White wins with 1. Ra8#.")),
        ])
        .plays("a1a8")
        .reports(&[]);
    }

    #[test]
    fn any_nesting_of_elements_keeps_its_text(
        names in prop::collection::vec(prop::sample::select(NESTING_ELEMENTS), 0..12),
    ) {
        let nested = names
            .iter()
            .fold(p("", "Inside."), |inner, name| format!("<w:{name}>{inner}</w:{name}>"));
        word(&[p("", "Before."), nested, p("", "After.")]).says(&["Before.", "Inside.", "After."]);
    }
}

/// A paragraph of runs, each given as its properties and its content.
fn runs(all: &[(&str, &str)]) -> String {
    let run = |(properties, content): &(&str, &str)| {
        let content = if content.starts_with('<') {
            content.to_string()
        } else {
            format!("<w:t>{content}</w:t>")
        };
        format!("<w:r><w:rPr>{properties}</w:rPr>{content}</w:r>")
    };
    format!("<w:p>{}</w:p>", all.iter().map(run).collect::<String>())
}

#[test]
fn a_figurine_is_read_however_word_stores_it() {
    let field = concat!(
        r#"<w:fldChar w:fldCharType="begin"/>"#,
        r#"<w:instrText>SYMBOL 164 \f "FigurineCB"</w:instrText>"#,
        r#"<w:fldChar w:fldCharType="end"/>"#,
    );
    let forms = concat!(
        r#"<mc:AlternateContent><mc:Choice Requires="w16se"/>"#,
        r"<mc:Fallback><w:t>♘</w:t></mc:Fallback></mc:AlternateContent>",
    );
    let second_font = r#"<w:rFonts w:ascii="Arial" w:hAnsi="FigurineCB"/>"#;
    for knight in [("", field), ("", forms), (second_font, "¤"), ("<w:caps/>", "n")] {
        word(&[runs(&[("", "1.e4 e5 2."), knight, ("", "f3 d6")])]).plays("e2e4 e7e5 g1f3 d7d6");
    }
}

#[test]
fn what_word_does_not_show_stays_out_with_its_notes() {
    let call = r#"<w:footnoteReference w:id="2"/>"#;
    let (white, blacked_out) = (r#"<w:color w:val="FFFFFF"/>"#, r#"<w:highlight w:val="black"/>"#);
    word(&[runs(&[
        ("", "Shown."),
        (white, "SECRET"),
        (blacked_out, "SECRET"),
        ("<w:vanish/>", call),
    ])])
    .says(&["Shown."])
    .never_says(&["SECRET", "A note."]);
}

#[test]
fn an_equation_keeps_its_parts_apart() {
    let part =
        |name: &str, text: &str| format!("<w:{name}><w:r><w:t>{text}</w:t></w:r></w:{name}>");
    let power =
        format!("<w:oMath><w:sSup>{}{}</w:sSup></w:oMath>", part("e", "2"), part("sup", "64"));
    let half = format!("<w:oMath><w:f>{}{}</w:f></w:oMath>", part("num", "1"), part("den", "2"));
    word(&[format!("<w:p>{power}</w:p><w:p><w:r><w:t>7</w:t></w:r>{half}</w:p>")])
        .says(&["2^64", "7½"]);
}
