//! What Obsidian, pandoc, Hugo, Jekyll, MDX and mdBook add to Markdown.

use crate::common::{Folder, ROOK_ENDING, book_of, picture};

#[test]
fn a_comment_that_never_ends_loses_nothing() {
    book_of("a.md", "One.\n\n<!-- check ->\n\nTwo.\n\n<!-- gone -->\n\nThree %% four.")
        .says(&["One.", "Two.", "Three %% four."])
        .never_says(&["gone"])
        .reports(&["3:1 stray-text", "9:7 stray-text"]);
    book_of("a.html", "<p>One.</p><!-- check -><p>Two.</p>").reports(&["1:12 dropped-content"]);
}

#[test]
fn private_text_stays_private_but_code_stays_as_typed() {
    let book = book_of(
        "a.md",
        format!(
            "One %%aside%% two.\n\n%%\n{ROOK_ENDING}\n\nsecret\n%%\n\n`%%a%%` `==b==`\n\n\
             [x](nowhere.md)"
        ),
    );
    book.says(&["One two.", "%%a%% ==b=="]).never_says(&["aside", "secret", "Rook"]).reports(&[
        "1:5 dropped-content",
        "3:1 dropped-content",
        "11:1 dead-link",
    ]);
}

#[test]
fn callouts_marks_and_block_ids() {
    book_of(
        "a.md",
        "> [!tip]- Look *here*\n> It ==matters==. ^idea\n\n> [!warning]\n> Slow down.\n\n\
         See [[a#^idea|above]].",
    )
    .says(&["Look here It matters. Warning Slow down. See above."])
    .has(&["<mark>matters</mark>", "href=\"#idea\""])
    .reports(&[]);
}

#[test]
fn a_note_or_a_part_of_it_is_embedded() {
    let folder = Folder::new()
        .with("a.md", "One.\n\n![[Ideas#Pins]]\n\n![[Ideas#^last]]\n\n![[Short note]]\n\nEnd.");
    folder.write(
        "notes/Ideas.md",
        "# Forks\n\nNot this.\n\n# Pins\n\n1. e4 e5\n\n# More\n\nThe last. ^last",
    );
    folder.write("notes/Short note.md", "---\ntags: x\n---\nBrief.");
    let book = folder.build(&["a.md"]);
    book.says(&["One. Pins", "The last. Brief. End."])
        .never_says(&["Not this", "More", "tags"])
        .plays("e2e4 e7e5")
        .reports(&[]);
}

#[test]
fn includes_have_ranges_and_anchors_and_keep_their_places() {
    let folder =
        Folder::new().with("game.pgn", "\n1. d4 Ke3 *\n").with("fen_of_it.txt", ROOK_ENDING);
    folder.write(
        "words.md",
        "First.\nSecond.\n<!-- ANCHOR: part -->\nThird.\n<!-- ANCHOR_END: part -->\n",
    );
    folder.write(
        "a.md",
        "{{#title Tab}}\n{{#include words.md:2}}\n{{#include words.md:part}}\n\n\
         Say {{#include words.md::1}} and \\{{#include x}}.\n\n```pgn\n{{#include game.pgn}}\n\
         ```\n\n{{#include fen_of_it.txt}}",
    );
    let book = folder.build(&["a.md"]);
    book.says(&["Second. Third. Say First. and {{#include x}}.", "Rook on a1"])
        .never_says(&["Tab", "ANCHOR"])
        .plays("d2d4");
    assert!(book.run.stderr.contains("game.pgn:2:7: error[illegal-move]"), "{}", book.run.stderr);
}

#[test]
fn an_include_stays_inside_the_root_and_ends() {
    let folder =
        Folder::new().with("secret.md", "Private.").with("book/b.md", "Two.\n\n{{#include a.md}}");
    folder.write(
        "book/a.md",
        "One.\n\n{{#include ../secret.md}}\n\n{{#include none.md}}\n\n{{#include b.md}}",
    );
    folder.build(&["book/a.md"]).says(&["One. Two."]).never_says(&["Private"]).reports(&[
        "3:1 outside-root",
        "5:1 dead-link",
        "3:1 dead-link",
    ]);
}

#[test]
fn parts_and_drafts_are_in_the_contents() {
    let folder = Folder::new().with("book.toml", "").with("src/a.md", "# Pins\n\nText.");
    folder.write("src/SUMMARY.md", "# Summary\n\n# Tactics\n\n- [Pins](a.md)\n- [Forks]()\n");
    let book = folder.build(&[]);
    book.says(&["Tactics Pins Text. Forks"])
        .never_says(&["Summary"])
        .reports(&["6:3 skipped-file"]);
    assert!(book.nav.contains("Tactics") && book.nav.contains("Forks"));
}

#[test]
fn pandocs_extensions() {
    let text = "% Endings\n% Ann; Ben\n\n# Rooks {.unnumbered #rook}\n\n\
        Text.^[A [linked](#rook) note.]\n\n::: {.aside #box}\n[Zugzwang]{lang=de .x}\n:::\n\nPin\n\
        : A man may not move.\n\n![Two people at play](a.png){width=70%}";
    let book = Folder::new().with("a.md", text).with("a.png", picture(8, 8, "a.png")).build(&[]);
    book.says(&["Endings", "Rooks", "Zugzwang", "A linked note."])
        .never_says(&["{", ":::", "^[", "%"])
        .reports(&[]);
    book.has(&["id=\"rook\"", "id=\"box\"", "lang=\"de\"", "<dt>"]);
    assert!(book.package.contains(">Ben<"));
}

#[test]
fn hugos_figures_and_references() {
    let text = "{{< figure src=\"a.png\" alt=\"Two people at play\" caption=\"The club\" >}}\n\
        See [the next]({{< ref \"b.md#end\" >}}).";
    let folder = Folder::new()
        .with("a.md", text)
        .with("b.md", "# End")
        .with("a.png", picture(8, 8, "a.png"));
    folder
        .build(&[])
        .says(&["The club", "See the next."])
        .has(&["<figcaption>", "b.xhtml#end"])
        .reports(&[]);
}

#[test]
fn jekylls_addresses_start_at_the_root() {
    let text = "![The club's hall]({{ site.baseurl }}/assets/p.png)\n\n\
        <img src=\"{{ '/assets/p.png' | relative_url }}\" alt=\"The club's door\">";
    let folder = Folder::new()
        .with("_posts/a.md", text)
        .with("rotnbook.toml", "")
        .with("assets/p.png", picture(8, 8, "p.png"));
    folder.build(&["_posts/a.md"]).never_says(&["{{"]).reports(&[]);
}

#[test]
fn the_imports_and_comments_of_mdx_are_no_text() {
    book_of(
        "a.mdx",
        "import Board from \"react-board\";\n\nOne {/* aside */}two.\n\nimport duties rose",
    )
    .says(&["One two.", "import duties rose"])
    .never_says(&["react", "aside"]);
}

#[test]
fn a_hard_space_may_follow_the_marks_of_a_heading() {
    book_of("a.md", "# A\n\n##\u{a0}Rooks\n\nText.").has(&["Rooks</h2>"]);
}
