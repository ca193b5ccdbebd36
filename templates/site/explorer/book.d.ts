// What `src/writers/site/script.rs` writes to explorer-words.js. The English pack explains each phrase.

type Side = "white" | "black";
type Party = Side | "you" | "me";
type ByParty<T> = T | Record<Party, T>;

type Phrase =
  | "open_diagram" | "open_moves" | "board" | "hint" | "occupied" | "empty" | "placed" | "nobody"
  | "edge" | "rank" | "file" | "diagonal" | "attackers" | "defenders" | "from_white" | "start"
  | "no_earlier" | "no_later" | "variations" | "variation" | "no_variation" | "main_line"
  | "outer_line" | "copied" | "copy_by_hand" | "saved" | "lossy" | "scacchi_it_limit" | "no_voice"
  | "game_lost" | "no_turn" | "closed";

type EnteringPhrase =
  | "letters" | "invitation" | "field" | "play" | "picked" | "put_back" | "nothing_to_pick" | "promotion"
  | "unreadable" | "illegal" | "ambiguous" | "right" | "wrong" | "also_mate" | "side_line" | "discussed"
  | "unchanged" | "your_move" | "finished" | "no_moves";

/** These two are what `src/writers/site/plan.rs` writes, and are explained there. */
interface GamePlan {
  start: string;
  parents: number[];
  ranks: string;
  result?: string;
  isLost?: boolean;
  texts?: ({ fen: string; uci: string; words: string; href?: string } | null)[];
}

interface PageGame {
  plan?: GamePlan;
  file?: [script: string, key: number];
  opens?: number;
  moves: [index: number, stop: number][];
  diagrams: [index: number, stop: number][];
}

type Label =
  | "moves" | "questions" | "tools" | "walk" | "next_man" | "previous_man" | "to_rank" | "to_file"
  | "first" | "back" | "forward" | "last" | "enter_variation" | "leave_variation" | "square"
  | "attacks" | "rank" | "file" | "diagonals" | "last_move" | "position" | "flip" | "speak"
  | "copy_rotn" | "copy_fen" | "save" | "read_on" | "help" | "close" | "type_move" | "pick" | "more";

declare const BOOK: {
  language: string;
  dialect: "en" | "it";
  parties: Record<Side, Party>;
  /** From a1, b1 and so on to h8. */
  squares: string[];
  files: string[];
  /** SVG on a square of 100 units, from king to pawn. */
  drawings: string[];
  moveNumber: ByParty<string>;
  variationEnds: string;
  search: string;
  searchFiles: number;
  /** The index of players, if the book has one. */
  players: [href: string, title: string] | null;
  site: Record<"rotn" | "always_rotn" | "solution" | "hide_solution" | "next_puzzle" | "resume" | "query" | "searching" | "found" | "found_more", string>;
  position: Record<"number" | "and" | "stalemate" | "chess960" | "en_passant" | "clock" | "from_black" | "castling_unknown", string>
    & Record<"turn" | "men" | "no_men" | "check" | "checkmate", ByParty<string>>
    & { one: string[]; many: string[]; castling: ByParty<string[]> };
  explorer: Record<Phrase, string> & {
    man: ByParty<string[]>;
    absent: string[];
    entering: Record<EnteringPhrase, string>;
    labels: Record<Label, string>;
    keys: Record<string, string>;
  };
};
