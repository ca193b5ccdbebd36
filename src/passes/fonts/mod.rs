//! Text in chess fonts, whose letters are drawn as men. The families are in
//! `templates/chess-fonts.toml`.

mod board;
mod families;
mod figurines;
mod glyphs;
mod lines;
mod pass;
mod row;
mod search;
mod usage;

pub(super) use pass::decode;
pub(super) use search::FontDiagrams;

pub(super) fn load_families() {
    std::sync::LazyLock::force(&families::FONTS);
}
