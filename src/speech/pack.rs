//! The shape of a language pack. `templates/languages/en.toml` explains each key.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{Slot, Template};
use crate::error::{Error, Result};

/// Each language's primary subtag and its pack. The first serves languages that have none.
pub(super) const SOURCES: &[(&str, &str)] = &[
    ("en", include_str!("../../templates/languages/en.toml")),
    ("it", include_str!("../../templates/languages/it.toml")),
    ("de", include_str!("../../templates/languages/de.toml")),
    ("es", include_str!("../../templates/languages/es.toml")),
    ("fr", include_str!("../../templates/languages/fr.toml")),
];

impl Pack {
    /// The pack at `index` of [`SOURCES`], parsed on first use.
    pub(super) fn load(index: usize) -> Result<&'static Self> {
        static PACKS: [OnceLock<Result<Pack, toml::de::Error>>; SOURCES.len()] =
            [const { OnceLock::new() }; SOURCES.len()];
        PACKS[index]
            .get_or_init(|| toml::from_str(SOURCES[index].1))
            .as_ref()
            .map_err(Error::internal)
    }
}

/// How a player is spoken of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Party {
    White,
    Black,
    You,
    Me,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(untagged, deny_unknown_fields)]
pub(crate) enum ByParty<T> {
    Same(T),
    Each { white: T, black: T, you: T, me: T },
}

impl<T> std::ops::Index<Party> for ByParty<T> {
    type Output = T;

    fn index(&self, party: Party) -> &T {
        match (self, party) {
            (Self::Same(value), _)
            | (Self::Each { white: value, .. }, Party::White)
            | (Self::Each { black: value, .. }, Party::Black)
            | (Self::Each { you: value, .. }, Party::You)
            | (Self::Each { me: value, .. }, Party::Me) => value,
        }
    }
}

/// Declares the tables of a pack, none of which may have a key to spare.
macro_rules! tables {
    ($($table:ident { $($key:ident: $value:ty,)+ })+) => {$(
        #[derive(Debug, Deserialize, Serialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $table {
            $(pub(crate) $key: $value,)+
        }
    )+};
}

tables! {
    Pack {
        moves: Moves,
        notation: NotationWords,
        numbers: Numbers,
        position: PositionWords,
        game: GameWords,
        annotations: Annotations,
        explorer: ExplorerWords,
        site: SiteWords,
        book: BookWords,
        accessibility: Accessibility,
        eras: Option<Eras>,
    }
    Moves {
        verbose: MoveWords,
        brief: MoveWords,
        phrase: MoveWords,
        only: OnlyMoves,
    }
    Eras {
        victorian: MoveWords,
        georgian: MoveWords,
        courtly: MoveWords,
    }
    MoveWords {
        quiet: Template,
        capture: Template,
        en_passant: Template,
        origin: Template,
        promotion: [String; 4],
        check: String,
        checkmate: String,
        end: String,
        man: ByParty<[String; 6]>,
        victim: Option<ByParty<[String; 6]>>,
        verbs: Option<[String; 6]>,
        castles: ByParty<[String; 2]>,
        squares: Option<SquareNames>,
    }
    SquareNames {
        name: Template,
        files: [String; 8],
        ranks: [String; 8],
    }
    OnlyMoves {
        castles: ByParty<String>,
        captures: ByParty<String>,
        checks: ByParty<String>,
        checkmates: ByParty<String>,
    }
    NotationWords {
        capture: Template,
        from_file: Template,
        from_rank: Template,
        ranks: [String; 8],
        any_man: String,
        any_move: Template,
        any_capture: Template,
        named: Template,
        unknown_man: String,
        note_mark: Template,
        board_lost: String,
        uncertain: String,
        board_resumes: Template,
        castles: String,
        null: String,
        void: String,
        en_passant: String,
        onward: Template,
        destination: Template,
        the_square: Template,
        drop: Template,
        illegal: String,
        descriptive: DescriptiveWords,
    }
    DescriptiveWords {
        quiet: Template,
        capture: Template,
        square: Template,
        ranks: [String; 8],
        officers: [String; 8],
        pawn: Template,
        placed: Template,
        on_file: Template,
        on_rank: Template,
    }
    Numbers {
        label: Template,
        restated: ByParty<Template>,
        phrase: ByParty<Template>,
        later: Template,
        after: Template,
        black_move: ByParty<[String; 2]>,
        reply: ByParty<String>,
    }
    PositionWords {
        diagram: String,
        captioned: Template,
        below: String,
        link: Template,
        number: Template,
        turn: ByParty<String>,
        men: ByParty<String>,
        no_men: ByParty<String>,
        one: [Template; 6],
        many: [Template; 6],
        and: String,
        check: ByParty<String>,
        checkmate: ByParty<String>,
        stalemate: String,
        castling: ByParty<[String; 4]>,
        castling_unknown: String,
        chess960: Template,
        en_passant: Template,
        clock: Template,
        from_black: String,
        arrow: [Template; 5],
        marked: [Template; 5],
        drawn_on: String,
        unchecked: String,
        unreachable: String,
        contradicted: Template,
        unreadable: String,
        left_out: String,
    }
    GameWords {
        players: Template,
        untitled: Template,
        puzzle: Template,
        position: Template,
        solution: String,
        to_solution: String,
        to_puzzle: String,
        final_position: String,
        variation: Template,
        skip: String,
        variation_ends: String,
        game_resumes: Template,
        variation_resumes: Template,
        wins: ByParty<String>,
        draw: String,
        fact: Template,
        day: Template,
        month: Template,
        months: [String; 12],
        tags: BTreeMap<String, String>,
        labelled: Template,
        labelled_ends: Template,
        solutions: Template,
        solution_to: Template,
        round: Template,
    }
    Annotations {
        has: ByParty<String>,
        is: ByParty<String>,
        played: ByParty<String>,
        unknown: Template,
        nags: BTreeMap<String, Template>,
        ideas: BTreeMap<String, String>,
    }
    ExplorerWords {
        open_diagram: String,
        open_moves: String,
        board: String,
        hint: String,
        man: ByParty<[String; 6]>,
        occupied: Template,
        empty: Template,
        placed: Template,
        nobody: String,
        edge: String,
        absent: [String; 6],
        rank: Template,
        file: Template,
        diagonal: Template,
        attackers: Template,
        defenders: Template,
        from_white: String,
        start: String,
        no_earlier: String,
        no_later: String,
        variations: Template,
        variation: Template,
        no_variation: String,
        main_line: String,
        outer_line: String,
        copied: Template,
        copy_by_hand: String,
        saved: Template,
        lossy: String,
        scacchi_it_limit: String,
        no_voice: String,
        labels: ExplorerLabels,
        keys: KeyNames,
        game_lost: String,
        no_turn: String,
        closed: String,
        inferred: String,
        resumed: Template,
        entering: EnteringWords,
    }
    EnteringWords {
        letters: String,
        invitation: String,
        field: String,
        play: String,
        picked: Template,
        put_back: String,
        nothing_to_pick: String,
        promotion: String,
        unreadable: String,
        illegal: String,
        ambiguous: String,
        right: String,
        wrong: String,
        also_mate: String,
        side_line: String,
        discussed: String,
        unchanged: String,
        your_move: String,
        finished: String,
        no_moves: String,
    }
    ExplorerLabels {
        moves: String,
        questions: String,
        tools: String,
        walk: String,
        next_man: String,
        previous_man: String,
        to_rank: String,
        to_file: String,
        first: String,
        back: String,
        forward: String,
        last: String,
        enter_variation: String,
        leave_variation: String,
        square: String,
        attacks: String,
        rank: String,
        file: String,
        diagonals: String,
        last_move: String,
        position: String,
        flip: String,
        speak: String,
        copy_rotn: String,
        copy_fen: String,
        save: String,
        read_on: String,
        type_move: String,
        pick: String,
        more: String,
        help: String,
        close: String,
    }
    KeyNames {
        arrows: String,
        digits: String,
        shift: String,
        home: String,
        end: String,
        pageup: String,
        pagedown: String,
        escape: String,
        question_mark: String,
        enter: String,
        space: String,
    }
    SiteWords {
        rotn: String,
        always_rotn: String,
        solution: String,
        hide_solution: String,
        next_puzzle: String,
        resume: Template,
        query: String,
        searching: String,
        found: Template,
        found_more: Template,
    }
    BookWords {
        contents: String,
        contents_page: Template,
        landmarks: String,
        cover: String,
        cover_picture: Template,
        title_page: String,
        start: String,
        by: Template,
        volume: Template,
        continued: Template,
        previous: String,
        next: String,
        pages: String,
        skip: String,
        note: Template,
        back_to_text: String,
        done: String,
        to_do: String,
        picture: Template,
        print_page: Template,
        print_pages: String,
        undescribed_picture: String,
        fairy_board: String,
        continued_again: Template,
        players: String,
        openings: String,
        diagrams: String,
        range: Template,
        search: String,
        search_needs_scripts: String,
        no_rotn: String,
        recognised: String,
        no_pictures: String,
        no_variations: String,
        few_variations: Template,
        sentences_kept: String,
        letters: String,
    }
    Accessibility {
        summary: String,
        spoken_moves: String,
        written_moves: String,
        undescribed: Template,
        unreadable: Template,
        gaps: Template,
        losses: Template,
        raw: Template,
        unchecked: Template,
        narrated: String,
        summary_without_rotn: String,
    }
}

impl BookWords {
    pub(crate) fn volume_title(&self, title: &str, number: usize) -> String {
        self.volume.fill(&[(Slot::Title, title), (Slot::Number, &number.to_string())])
    }
}
