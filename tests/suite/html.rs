//! Books that come as HTML.

use crate::common::{Book, Folder, ROOK_ENDING, book_of, picture};
use base64::prelude::{BASE64_STANDARD, Engine};

fn page(body: &str) -> Book {
    book_of("a.html", format!("<!DOCTYPE html>\n<title>T</title><h1>T</h1>\n{body}"))
}

#[test]
fn the_head_names_the_book_in_its_own_encoding() {
    let html = r#"<html lang="ru"><meta charset="windows-1251"><title>Эндшпиль</title>
        <meta name="author" content="Анна"><p>Ладья"#;
    let book = book_of("a.htm", encoding_rs::WINDOWS_1251.encode(html).0);
    book.says(&["Эндшпиль", "Анна", "Ладья"]);
    assert!(book.package.contains("<dc:language>ru<"));
}

#[test]
fn structure_is_kept() {
    page(
        r#"<table><caption>Results</caption><tr><th>Name<th>Won<tr><th>Ada<td>3</table>
        <ol start="4" type="a"><li>four<li value="9">nine</ol><dl><dt>Pin<dd>A tie</dl>
        <p><q>Say <q>check</q></q><figure><p>Body<figcaption>Below</figcaption></figure>"#,
    )
    .reports(&[])
    .has(&[
        "<caption>Results</caption>",
        r#"<th scope="col">Name</th>"#,
        r#"<th scope="row">Ada</th>"#,
        "<ol type=\"a\">\n<li value=\"4\">four</li>\n<li value=\"9\">",
        "<dt>Pin</dt>\n<dd>A tie</dd>",
        "“Say ‘check’”",
        "<figcaption>Below</figcaption>",
    ]);
}

#[test]
fn every_way_to_write_a_diagram_works_as_in_markdown() {
    let rows = [
        "....k...", "........", "........", "........", "........", "........", "........",
        "R...K...",
    ];
    let spaced = rows.map(|row| Vec::from_iter(row.chars().map(String::from)).join(" "));
    let cells = rows.map(|row| {
        row.replace('.', "<td>").replace('k', "<td>♚").replace('R', "<td>♖").replace('K', "<td>♔")
    });
    for body in [
        format!("<p>FEN:&nbsp;{}</p>", ROOK_ENDING.replace(' ', "&nbsp;")),
        "<p><span>4k3/8/8</span><b>/8/8/</b>8/<wbr>8/R3K3\n   w - - 0 1".into(),
        format!("<pre class=\"fen\"><code>{ROOK_ENDING}</code></pre>"),
        format!("<p>See <code>{ROOK_ENDING}</code> now."),
        format!("<div data-fen=\"{ROOK_ENDING}\"></div>"),
        format!("<chess-board position=\"{ROOK_ENDING}\"/>"),
        format!("<p>{{{{&lt; fen &gt;}}}}{ROOK_ENDING}{{{{&lt; /fen &gt;}}}}"),
        format!("<p>[FEN &quot;{ROOK_ENDING}&quot;]<br>[White \"Ada\"]<ol><li>Ra7 *</ol>"),
        format!("<pgn-viewer fen=\"{ROOK_ENDING}\">1. Ra7 *</pgn-viewer>"),
        "<p><a href=\"https://example.org/editor/4k3/8/8/8/8/8/8/R3K3_w\">Try it</a>".into(),
        "<p>T:End<br>V:W;<br>W:Ke1;Ra1;<br>B:Ke8;<br>M:W;<br>P:0;".into(),
        format!("<pre>{}</pre>", spaced.join("\n")),
        format!("<table><tr>{}</table>", cells.join("<tr>")),
    ] {
        let book = page(&body);
        let fens = book.reports(&[]).never_says(&["R3K3", "{", "[", "<", "♖", "Ra7"]).fens();
        assert!(matches!(&fens[..], [fen] if fen.starts_with("4k3/8/8/8/8/8/8/R3K3")), "{body}");
        assert!(!book.markup.contains("<table"), "{body}");
    }
}

#[test]
fn a_figure_gives_its_picture_and_caption_to_the_fen_after_it() {
    let figure = "<figure id=\"f\"><a href=\"x.png\"><img src=\"x.png\"></a>\
        <figcaption>Cut off</figcaption></figure>";
    for (name, gap) in [("a.html", "<p id=\"p\">"), ("a.md", "\n\n")] {
        let folder = Folder::new().with("x.png", picture(9, 9, "x.png"));
        let book = folder.with(name, format!("{figure}{gap}{ROOK_ENDING}")).build(&[]);
        book.reports(&[]).has(&["Cut off</figcaption>\n<img src=\"pictures/x-"]);
    }
}

#[test]
fn a_stylesheet_makes_the_main_line_and_hides_text() {
    let html = r#"<link rel="stylesheet" href="s.css"><p><span class="m">1. e4 e5</span> is usual.
<p>Or 1... c5. <span class="m">2. Nf3</span> follows.<p class="no">Secret"#;
    let folder = Folder::new().with("s.css", ".m { font-weight: 700 } p.no { display: none }");
    let book = folder.with("a.html", html).build(&[]);
    book.plays("e2e4 e7e5 c7c5 g1f3")
        .never_says(&["Secret"])
        .has(&["<strong>"])
        .reports(&["2:54 dropped-content"]);
}

#[test]
fn print_pages_leave_the_sentence_and_make_a_list() {
    for (name, marker) in [
        ("a.html", r#"<span class="pagenum"><a name="Page_37"></a>[Pg 37]</span>"#),
        ("a.xhtml", r#"<span epub:type="pagebreak" title="37"/>"#),
        ("a.md", r#"<span role="doc-pagebreak" aria-label="37">37</span>"#),
        ("a.md", "<!-- rotnbook:page 37 -->"),
        ("a.txt", "{37} "),
    ] {
        let folder = Folder::new().with(name, format!("It began 1. e4 {marker}e5 and went on."));
        folder.write("rotnbook.toml", "page-source = \"The 1921 edition\"");
        let book = folder.build(&["--format", "epub,html,txt", "--title", "T"]);
        book.plays("e2e4 e7e5")
            .never_says(&["37"])
            .has(&[r#"epub:type="pagebreak" aria-label="37""#]);
        assert!(book.nav.contains("doc-pagelist") && book.nav.contains("#page-37\">37<"), "{name}");
        assert!(
            book.package.contains(">The 1921 edition</dc:source>")
                && book.package.contains("pageNavigation")
        );
        assert!(folder.read("out/t.txt").contains("went on.\nPage 37\n"));
        assert!(folder.read("out/html/print.pages.html").contains("a.html#page-37"));
    }
}

#[test]
fn footnotes_are_called_in_words() {
    page(
        r##"<p>Play 1. e4<a href="#n" id="c" role="doc-noteref"><sup>1</sup></a> e5.
        <section class="footnotes"><ol><li id="n">
        <p>Best.<a href="#c" role="doc-backlink">↩</a></ol></section>"##,
    )
    .reports(&[])
    .plays("e2e4 e7e5")
    .says(&["Note 1", "Note 1", "Best.", "Back to the text"])
    .never_says(&["↩"]);
}

#[test]
fn languages_and_directions_are_kept() {
    page(r#"<p>A <i lang="de">Zugzwang</i>.<p lang="he">שלום"#)
        .has(&[r#"<span lang="de" xml:lang="de">Zugzwang"#, r#"<p dir="rtl"><span lang="he""#]);
    let chapters = Folder::new().with("1.md", "# A").with("2.md", "---\nlang: it\n---\nScacco");
    chapters.build(&[]).has(&[r#"lang="it">Scacco"#]);
    let book = book_of("a.md", "---\nlang: ar\n---\nشطرنج 1. e4");
    book.has(&[r#"xml:lang="ar" dir="rtl">"#, r#"xml:lang="en" dir="ltr""#]);
    assert!(book.package.contains(r#"page-progression-direction="rtl""#));
}

#[test]
fn pictures_may_be_embedded_or_decorative() {
    let address =
        format!("data:image/png;base64,{}", BASE64_STANDARD.encode(picture(90, 9, "x.png")));
    let book = page(&format!(
        r#"<img src="{address}" alt="" role="presentation"><img src="{address}" alt="A long wall">
        <svg><title>The path that a knight takes to the corner</title><path d="M0 0"/></svg>"#
    ));
    book.reports(&[]).has(&[
        r#".png" alt="" role="presentation""#,
        "A long wall",
        r#".svg" alt="The path"#,
    ]);
    page(&format!("<img src=\"{address}\" alt=\"\">")).reports(&["3:1 picture-without-position"]);
}

#[test]
fn no_markup_runs_or_is_spoken() {
    let book = page(
        "<p onclick=\"go()\">Safe<o:p></o:p> &lt;b&gt;\n<script>go()</script>\n\
         <a href=\"javascript:go()\">link</a><iframe src=\"x\"/>after",
    );
    book.says(&["Safe <b>", "link", "after"])
        .reports(&["4:1 dropped-content", "5:35 dropped-content"]);
    assert!(!book.markup.contains("go()") && !book.markup.contains("o:p"));
}

#[test]
fn a_fault_is_located_after_entities() {
    page("<p><b>1.&nbsp;e4&nbsp;e5\n   2.&nbsp;Nf3&nbsp;Ke5</b>")
        .reports(&["4:21 unresolved-move"]);
}

#[test]
fn a_saved_page_loses_its_menus_with_a_warning() {
    book_of("a.html", "<nav>Home</nav>\n<main><h1>Pins</h1></main><footer>Shop</footer>")
        .says(&["Pins"])
        .never_says(&["Home", "Shop"])
        .reports(&["2:1 dropped-content"]);
}

#[test]
fn text_in_a_chess_font_is_reported() {
    page("<p style=\"font-family: 'Chess Merida', serif\">4 + +l+ +5")
        .reports(&["3:47 dropped-content"]);
}

#[test]
fn pages_in_a_folder_are_read_like_its_other_files() {
    let folder = Folder::new()
        .with("1.html", r#"<h1>One</h1><a href="2.html#end">On</a>"#)
        .with("2.html", r#"<h1>Two</h1><p id="end">Last"#);
    folder.build(&[]).reports(&[]).says(&["One", "Two"]).has(&["2.xhtml#end"]);
    folder.write("3.md", "# Three");
    folder.build(&[]).says(&["One", "Two", "Three"]).reports(&[]);
    folder.write("rotnbook.toml", r#"files = ["2.html", "3.md", "1.html"]"#);
    folder.build(&[]).reports(&[]).says(&["Two", "Three", "One"]);

    let own = folder.run(&["build", "out/html/3.html", "-o", "again"]);
    assert!(own.code == 1 && own.stderr.contains("rotnbook made this book"), "{}", own.stderr);
}

#[test]
fn endless_nesting_is_refused() {
    for tag in ["<div>", "<blockquote>", "<table><tr><td>"] {
        assert!(page(&tag.repeat(100_000)).run.stderr.contains("limit-exceeded"), "{tag}");
    }
}

#[test]
fn a_long_manuscript_keeps_its_links_and_its_order() {
    let filler = "Some words that only fill the page. ".repeat(100);
    let chapters: String =
        (0..300).map(|number| format!("## Part {number}\n\n{filler}\n\n")).collect();
    let book = book_of(
        "a.md",
        format!("# Start\n\n[On](#end)\n\n{chapters}## End\n\n[Back](#start) [Lost](#x)"),
    );
    book.says(&["Part 0", "Part 150", "Part 299", "End"])
        .has(&["xhtml#end\">On", "a.xhtml#start\">Back"]);
    book.reports(&["1207:16 dead-link"]);
}

/// `1.e4 e5 2.Nf3 d6`, with `knight` for the man.
fn with_knight(style: &str, knight: &str) -> Book {
    page(&format!("<style>{style}</style><div class=game><p>1.e4 e5 2.{knight}f3 d6</div>"))
}

#[test]
fn a_figurine_may_come_from_a_stylesheet() {
    for (style, knight) in [
        (".game p > b { font: bold 12pt/14pt 'FigurineCB TimeSP', serif }", "<b>¤</b>"),
        ("@media screen { .n::before { content: '\\2658' } }", "<i class=n></i>"),
        (
            "@font-face { font-family: f; src: url(FigurineCB.ttf) } b { font-family: f }",
            "<b>¤</b>",
        ),
        ("", "<span data-figurine=N></span>"),
        ("", "<img src=n.png alt=Knight>"),
        ("b { text-transform: uppercase }", "<b>n</b>"),
    ] {
        with_knight(style, knight).plays("e2e4 e7e5 g1f3 d7d6");
    }
}

#[test]
fn an_icon_before_a_square_makes_no_pawn_move() {
    for knight in ["<span class='icon n'></span>", "<img src=n.png>"] {
        with_knight("", knight).plays("e2e4 e7e5 d7d6").never_says(&["pawn to f3"]);
    }
}

#[test]
fn the_cascade_decides_what_is_hidden() {
    let style =
        "<style>.a { display: none } #b.a { display: block } .c { display: none !important }
        .d { font-size: 0 } .d b { font-size: 1rem } @media print { .e { display: none } }
        .f { background: #000 } .f, .g { color: white }
        li:nth-child(2) { visibility: hidden }</style>";
    let body = "<p class=a>SECRET<p class=a id=b>One<p class=c style='display: block'>SECRET
        <p class=d>SECRET<b>Two</b><p class=e>Three<p class=f>Four<p class=g>SECRET\
        <ul><li>Five<li>SECRET</ul>";
    page(&format!("{style}{body}"))
        .says(&["One", "Two", "Three", "Four", "Five"])
        .never_says(&["SECRET"]);
}

#[test]
fn stylesheets_may_import_each_other_in_a_circle() {
    let folder = Folder::new()
        .with("a.html", "<!DOCTYPE html><link rel=stylesheet href=a.css><p>Shown<p class=x>SECRET")
        .with("a.css", "@import 'b.css';")
        .with("b.css", "@import url(a.css); .x { display: none }");
    folder.build(&[]).says(&["Shown"]).never_says(&["SECRET"]);
}
