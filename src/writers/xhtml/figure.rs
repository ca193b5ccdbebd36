//! A diagram: caption, picture, description and ROTN.

use super::renderer::{BodyDiagram, Flavour, Renderer, ShownFigure};
use crate::chess::Mark;
use crate::script::{Figure, ScriptInline};
use crate::source::Asset;
use crate::structure::ParagraphRole;
use crate::writers::svg;

impl Renderer<'_> {
    pub(super) fn figure(&mut self, figure: &Figure) {
        self.put(["<figure class=\"diagram\""]);
        if let Some(fen) = figure.fen.as_ref().filter(|_| self.flavour == Flavour::Site) {
            self.attribute("data-fen", fen);
            self.put([figure.view.fold_wb("", " data-view=\"black\"")]);
            if !figure.marks.is_empty() {
                let mark =
                    |mark: &Mark| format!("{}{}{}", mark.from, mark.to, svg::colour(mark.hue));
                self.attribute(
                    "data-marks",
                    &Vec::from_iter(figure.marks.iter().map(mark)).join(" "),
                );
            }
        }
        if self.flavour == Flavour::Site {
            if figure.is_exercise {
                self.put([" data-exercise=\"\""]);
            }
            self.body
                .figures
                .push(figure.tie.map(|tie| ShownFigure { tie, board: figure.board.clone() }));
        }
        self.enter("figure");
        self.put([">\n<figcaption"]);
        self.id(&figure.id);
        self.put([">"]);
        if figure.is_listed {
            let (name, section) = (figure.listed_name(), self.body.headings.len());
            self.body.diagrams.push(BodyDiagram { id: figure.id.clone(), name, section });
        } else if figure.caption.iter().any(|inline| matches!(inline, ScriptInline::Text(..))) {
            self.searchable_line(&figure.caption);
        }
        self.passage(&figure.caption, false);
        self.put(["</figcaption>\n"]);
        if self.edition.with_pictures {
            self.board_picture(figure);
        }
        self.put(["<div class=\"description\""]);
        self.tag_language();
        self.put([">\n"]);
        let description = &figure.description;
        self.element("p", &description.status);
        for (label, men) in &description.sides {
            // A screen reader stops at each item, and says "bullet". A narrator pauses there,
            // as it should.
            if self.flavour == Flavour::Site {
                self.element("p", format!("{label} {}", men.join(" ")).trim_end());
                continue;
            }
            self.element("p", label);
            if !men.is_empty() {
                self.put(["<ul"]);
                self.enter("list");
                self.put([">\n"]);
                men.iter().for_each(|kind| self.element("li", kind));
                self.put(["</ul>\n"]);
                self.leave();
            }
        }
        self.element("p", &description.notes.join(" "));
        figure
            .link
            .iter()
            .for_each(|link| self.paragraph(ParagraphRole::Signpost, std::slice::from_ref(link)));
        let direction = if self.edition.metadata.is_right_to_left { " dir=\"ltr\"" } else { "" };
        self.put(["</div>\n"]);
        if let Some(rotn) = &figure.rotn {
            self.put(["<pre class=\"rotn\"", direction, ">"]);
            self.text(rotn);
            self.put(["</pre>\n"]);
        }
        if let Some(fen) = &figure.printed_fen {
            self.put(["<pre class=\"fen\"", direction, ">", fen, "</pre>\n"]);
        }
        self.put(["</figure>\n"]);
        self.leave();
    }

    fn element(&mut self, tag: &str, text: &str) {
        if !text.is_empty() {
            self.put(["<", tag]);
            self.say_for_element(text);
            self.put([">"]);
            self.text(text);
            self.put(["</", tag, ">\n"]);
        }
    }

    fn board_picture(&mut self, figure: &Figure) {
        self.put(["<img"]);
        if let Some(asset) = &figure.picture {
            self.asset(asset);
        } else {
            let name = format!("boards/{}.{}.svg", self.name, self.body.drawings.len() + 1);
            self.attribute("src", &name);
            self.body.drawings.push((name, svg::draw(&figure.board, figure.view, &figure.marks)));
        }
        let name = figure.name();
        self.attribute("alt", &name);
        self.say_for_element(&name);
        self.tag_language();
        self.put(["/>\n"]);
    }

    pub(super) fn asset(&mut self, asset: &Asset) {
        self.attribute("src", &asset.name);
        self.body.assets.push(asset.clone());
    }
}
