/** What `src/writers/review.rs` tells the page. Squares count from 0 for a1 to 63 for h8. */
declare const REVIEW: {
  pictures: ReviewedPicture[];
  /** Where positions.toml belongs, and what it held when the page was made. */
  path: string;
  file: FilePiece[];
  /** What lets the page save, if a server shows it. */
  secret: string | null;
  /** The shapes of the men, from king to pawn. */
  drawings: string[];
};

interface ReviewedPicture {
  key: string;
  digest: string;
  address: string;
  state: "unread" | "read" | "listed" | "confirmed" | "answered";
  /** The letter of each square's man as in a FEN, or nothing. */
  men: string[];
  fen: string;
  isFromBlack: boolean;
  marks: string[];
  isDrawnOn: boolean;
  doubts: number[];
  cause: string;
  description: string | null;
  caption: string;
  before: string;
  after: string;
}

/** One field of an entry if it has a key, and else text that never changes. */
interface FilePiece {
  key: string | null;
  name: string;
  head: string;
  value: string;
  tail: string;
  text: string | null;
  separator: string;
}

/** What the author makes of a picture. */
interface ReviewAnswer {
  verdict: "undecided" | "right" | "other" | "decoration";
  men: string[];
  /** The side to move as in a FEN, or nothing. */
  turn: string;
  isFromBlack: boolean;
  marks: string[];
  isDrawnOn: boolean;
  doubts: number[];
  description: string;
}
