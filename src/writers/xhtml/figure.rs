//! A diagram: caption, picture, description and ROTN.

use super::renderer::{Flavour, Renderer};
use crate::script::Figure;
use crate::source::Asset;
use crate::structure::Role;
use crate::writers::svg;

impl Renderer<'_> {
    pub(super) fn figure(&mut self, figure: &Figure) {
        self.put(["<figure class=\"diagram\""]);
        if let Some(fen) = figure.fen.as_ref().filter(|_| self.flavour == Flavour::Site) {
            self.attribute("data-fen", fen);
            self.put([figure.view.fold_wb("", " data-view=\"black\"")]);
        }
        self.put([">\n<figcaption>"]);
        self.inlines(&figure.caption);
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
            self.element("p", label);
            if !men.is_empty() {
                self.put(["<ul>\n"]);
                men.iter().for_each(|kind| self.element("li", kind));
                self.put(["</ul>\n"]);
            }
        }
        self.element("p", &description.notes.join(" "));
        figure
            .link
            .iter()
            .for_each(|link| self.paragraph(Role::Signpost, std::slice::from_ref(link)));
        let direction = if self.edition.metadata.is_right_to_left { " dir=\"ltr\"" } else { "" };
        self.put(["</div>\n<pre class=\"rotn\"", direction, ">"]);
        self.text(&figure.rotn);
        self.put(["</pre>\n</figure>\n"]);
    }

    fn element(&mut self, tag: &str, text: &str) {
        if !text.is_empty() {
            self.put(["<", tag, ">"]);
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
        self.attribute("alt", &self.edition.speaker.pack.position.picture);
        self.tag_language();
        self.put(["/>\n"]);
    }

    pub(super) fn asset(&mut self, asset: &Asset) {
        self.attribute("src", &asset.name);
        self.body.assets.push(asset.clone());
    }
}
