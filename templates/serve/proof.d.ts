/** What `src/cli/serve` tells a page. */
interface ProofStatus {
  version: string;
  isBuilding: boolean;
  failure: string[];
}

interface ProofFault {
  severity: "error" | "warning" | "unplayed";
  code: string | null;
  message: string;
  hint: string;
  /** Its file, line and column, and the source on either side of that. */
  place: string;
  source: [string, string];
  cost: number;
  /** The id of its anchor, and the path of the page that has it. */
  anchor: string | null;
  page: string | null;
  /** Its key in the review of pictures. */
  picture: string | null;
  printed: ProofSheet | null;
}

interface ProofSheet {
  input: number;
  sheet: number;
}

interface ProofData {
  faults: ProofFault[];
  /** The id of the anchor at which each sheet of a PDF starts. */
  sheets: [string, ProofSheet][];
}
