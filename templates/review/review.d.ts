/** What `src/writers/review.rs` tells the page. Squares count from 0 for a1 to 63 for h8. */
declare const REVIEW: {
  pictures: ReviewedPicture[];
  file: { text: string; key: string | null; caption: string | null; separator: string }[];
  /** The shapes of the men, from king to pawn. */
  drawings: string[];
};

interface ReviewedPicture {
  key: string;
  address: string;
  state: "unread" | "read" | "confirmed";
  /** The letter of each square's man as in a FEN, or nothing. */
  men: string[];
  isFromBlack: boolean;
  doubts: number[];
  cause: string;
  /** These two are the author's. */
  answer?: "right" | "other";
  description?: string;
}
