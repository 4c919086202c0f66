// The JSON of the routes in docs/routes.md.

/** `black` always moves first, whatever the colour of its stones. */
export type Side = "black" | "white";
export type Result = Side | "draw" | "ongoing";
export type Proof = "win" | "loss" | "draw" | null;

export interface Line {
  rules: string;
  position: string;
  moves: string;
}

export interface ModelChoice {
  run?: string;
  generation?: number;
}

export interface Position {
  rules: string;
  size: number;
  pairs_to_win: number;
  white_starts: boolean;
  position: string;
  moves: string[];
  to_move: Side;
  stones: Record<Side, string[]>;
  pairs: Record<Side, number>;
  captured: string[];
  legal: string[];
  forbidden: Record<string, string[]>;
  five: string[];
  overline: string[];
  result: Result;
  reason: string | null;
}

export interface Verdict {
  value: number | null;
  proof: Proof;
  proof_plies: number | null;
  guess?: true;
}

export interface Candidate extends Verdict {
  move: string;
  visits: number;
  prior: number | null;
  pv: string[];
}

export interface Analysis extends Verdict {
  to_move: Side;
  best: string | null;
  visits: number;
  moves: Candidate[];
}

export interface ReviewedMove extends Analysis {
  played_value: number;
  judgement: string | null;
  lost_here: boolean;
}

export interface BookMove extends Candidate {
  in_book: boolean;
  resists?: number;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  mark: string;
  note: string;
}

export interface BookPage extends Analysis {
  moves: BookMove[];
  positions: number;
  games: number;
  matching_games?: number;
}

export interface FlatNode {
  parent: number | null;
  move: string | null;
  comment: string;
  judgement: string;
  properties: Record<string, string[]>;
  /** Only the browser keeps these two. */
  result?: Result;
  review?: { value?: number; judgement: string; advice: string };
}

export interface Facts {
  black?: string;
  white?: string;
  black_rating?: number | null;
  white_rating?: number | null;
  date?: string;
  result?: Result;
  tags?: [string, string][];
}

export interface GameRecord extends Facts {
  rules: string;
  position: string;
  nodes: FlatNode[];
}

export interface Imported {
  record: GameRecord;
  game: number;
  games: (Facts & { plies: number; error: string | null })[];
}

export interface Run {
  name: string;
  generations: number[];
  rules?: string;
  error?: string;
}

export interface Site {
  rules: string;
  levels: string[];
  steps: string[];
  training_ended?: boolean;
  is_static?: true;
  runs: Run[];
  book: { name: string; rules: string } | null;
}

export interface CurvePoint {
  generation: number;
  seconds: number;
  cpu_seconds: number;
  games: number;
  games_per_s: number | null;
  positions_per_s: number | null;
  policy_loss: number | null;
  value_loss: number | null;
  train_policy_loss: number | null;
  train_value_loss: number | null;
  favourite_said: number | null;
  favourite_won: number | null;
  policy_entropy: number | null;
  dead_units: number | null;
  game_length: number | null;
  black_wins: number | null;
  white_wins: number | null;
  wins_by_captures: number | null;
}

export interface Curves {
  stamp: string;
  points: CurvePoint[];
  ratings: {
    generation: number;
    cpu_seconds: number;
    elo: number;
    elo_low: number;
    elo_high: number;
  }[];
}

export interface SelfPlayGame {
  number: number;
  rules: string;
  position: string;
  moves: string[];
  opening_plies: number;
  result: Result;
  reason: string;
}

export interface Note {
  mark: string;
  note: string;
}

export interface Score {
  games: number;
  wins: number;
  draws: number;
  losses: number;
}

export interface Report extends Score, Record<Side, Score> {
  player: string;
  moves: number;
  records: {
    opponent: string;
    rules: string;
    white_starts: boolean;
    position: string;
    moves: string[];
  }[];
  openings: (Score & { color: Side; moves: string[]; records: number[] })[];
  mistakes: { kind: string; record: number; ply: number; played: Candidate; better: Candidate }[];
}

export interface Answers {
  "position/keys": { keys: Record<string, string> };
  "book/notes": { notes: (Note & { moves: string[] })[] };
  "book/players": { players: { name: string; games: number }[] };
  "book/games": { count: number; games: (Facts & { sgf: string })[] };
  "load/model": { rules: string };
  site: Site;
  position: Position;
  policy: { value: number; policy: Record<string, number> };
  import: Imported;
  export: { sgf: string };
  book: BookPage;
  "book/note": Note;
  "run/curves": Curves | { stamp: string };
  "run/games": { games: SelfPlayGame[] };
}

export interface Streams {
  move: { move: string; value: number };
  analyze: Analysis;
  puzzle: Candidate;
  report: { done: number; of: number; report?: Report; left_out?: string[] };
  review: { done: number; moves?: ReviewedMove[] };
  "book/deepen": { positions: number; searches: number; exhausted: boolean };
}

// The pages' own.

/** A server, or workers in the browser. It gives the lines of JSON that a route answers with. */
export interface Backend {
  lines(
    route: string,
    request: Record<string, any>,
    signal?: AbortSignal,
    file?: Blob,
  ): AsyncGenerator<string>;
}

export interface Opponent {
  /** The user's, or `both`. */
  side: string;
  /** `step:N` or `level:N`. */
  level: string;
  model: ModelChoice;
  has_begun?: boolean;
}

export interface StoredWork {
  content: { rules: string; start: string; nodes: FlatNode[]; facts: Facts; opponent?: Opponent };
  current: number;
  address: string;
  origin: string;
  time: number;
}

export type NoteChange = Partial<Note> & { old_note?: string };

/** A line's last move is the one that a note is on. */
export interface Notebook {
  name: string;
  /** With an empty change it only reads. */
  change(line: Line, change: NoteChange, signal?: AbortSignal): Promise<Note>;
  addTo(moves: BookMove[], line: Line, signal: AbortSignal): Promise<void>;
  all(rules: string, signal: AbortSignal): Promise<(Note & { line: Line })[]>;
}

export interface Puzzle {
  line: Line;
  wins: string[];
  plies: number;
  grade: number;
}

/** A page keeps its state while another is shown. */
export interface Page {
  element: HTMLElement;
  /** With an empty address, it carries on where it was left. */
  enter(site: Site, address: URLSearchParams, signal: AbortSignal): Promise<void>;
  /** Stops all that it has asked of the server. */
  leave(): void;
  /** By `KeyboardEvent.key`. */
  keys: Record<string, () => void>;
}
