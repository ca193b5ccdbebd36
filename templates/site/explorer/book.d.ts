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

type Label =
  | "moves" | "questions" | "tools" | "walk" | "next_man" | "previous_man" | "to_rank" | "to_file"
  | "first" | "back" | "forward" | "last" | "enter_variation" | "leave_variation" | "square"
  | "attacks" | "rank" | "file" | "diagonals" | "last_move" | "position" | "flip" | "speak"
  | "copy_rotn" | "copy_fen" | "save" | "read_on" | "help" | "close";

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
  site: Record<"rotn" | "always_rotn" | "solution" | "next_puzzle" | "resume" | "query" | "searching" | "found" | "found_more", string>;
  position: Record<"number" | "and" | "stalemate" | "chess960" | "en_passant" | "clock" | "from_black" | "castling_unknown", string>
    & Record<"turn" | "men" | "no_men" | "check" | "checkmate", ByParty<string>>
    & { one: string[]; many: string[]; castling: ByParty<string[]> };
  explorer: Record<Phrase, string> & {
    man: ByParty<string[]>;
    absent: string[];
    labels: Record<Label, string>;
    keys: Record<string, string>;
  };
};
