// What the server sends. Pairs are White, Black. `State` is the protocol's `state`, with three more fields.

export type Colour = "white" | "black";

export interface Side {
  men: string[];
  hand: number;
  phase: "placing" | "sliding" | "flying";
  mills: string[][];
}

export interface State {
  position: string;
  turn: Colour;
  removals: { count: number; cause: "step" | "board" | "own" | "block" } | null;
  moves: { move: string }[];
  parts: string[];
  start: string;
  history: { move: string; target: string | null; side: Colour; call: string | null }[];
  white: Side;
  black: Side;
  marks: string[];
  draws: { repetitions: number; repetition_limit: number | null; quiet_plies: number; quiet_limit: number | null };
  rules: { text: string };
  board: { points: { name: string }[]; lines: string[][] };
  status: string;
  open: boolean;
  ending: string | null;
  labels: string[];
}

export interface Line {
  rules: string;
  start: string | null;
  moves: string[];
}

export interface Hello {
  engines: string[];
  presets: string[];
  solvable: string[];
  levels: number;
  rules: string;
  tables: boolean;
  given: number;
}

export type Player = "person" | { level: number } | { guest: number };

export interface Clock {
  control: string;
  left: number[];
  running: Colour | null;
  delay: number;
}

export interface Table {
  game: number;
  version: number;
  state: State;
  players: Player[];
  names: string[];
  clock: Clock | null;
  pace: number;
  paused: boolean;
  result: string;
  ending: string | null;
  trouble: string | null;
  saved: boolean;
  unsaved: string | null;
}

export type Verdict = "win" | "draw" | "loss";

/** Seen from the side to move. */
export interface Worth {
  value: string;
  verdict: Verdict;
  exact: boolean;
  plies: number | null;
  cp: number | null;
  height: number;
}

export interface Candidate extends Worth {
  move: string;
  trap: { replies: number; losing: number; unknown: number } | null;
  pv: string[];
}

export interface Advice {
  worth: Worth | null;
  moves: Candidate[];
  unscored: string[] | null;
  solved: boolean;
  depth: number | null;
  done: boolean;
}

export interface SheetMove {
  move: string;
  label?: string;
  glyphs?: number[];
  comment?: string;
  variations?: SheetMove[][];
}

/** A record, as `mylly convert` writes JSON. */
export interface Sheet {
  version: number;
  white?: string | null;
  black?: string | null;
  tags?: Record<string, string>;
  rules: string;
  start: string;
  comment?: string;
  moves: SheetMove[];
  result?: string;
}

export interface Reading {
  games: Sheet[];
  faults: string[];
  fault_count: number;
  notes: string[];
}

export interface Entry {
  id: string;
  names: (string | null | undefined)[];
  result: string;
  unfinished: boolean;
  turns: number;
  rules: string;
  origin: string;
}

export interface Library {
  given: Entry[];
  games: Entry[];
  analyses: Entry[];
}

/** A position of a reviewed game, with the move that was played in it. */
export interface Frame {
  label: string;
  side: number;
  standing: string;
  height: number;
  options: { move: string; value: string; verdict: Verdict }[];
  played: { move: string; value: string; sign: string; blame: string | null; comment: string } | null;
}

export interface Reviewed {
  review: { decision: string; decisive: number | null; summary: string[]; frames: Frame[] };
  annotated: Sheet;
  faults: string[];
}

export type Solution = Record<string, { reply: string; then: Solution } | null>;

export interface Puzzle {
  goal: "hold" | "win" | "finish" | "ending";
  position: string;
  moves: number | null;
  solution: Solution;
}

/** One of the page's screens. Each has the element `#NAME-panel`. */
export interface Mode {
  enter(): void | Promise<void>;
  leave(): void;
  /** Moves by so many turns, as the arrow keys do. */
  step?(turns: number): unknown;
  /** Moves to the next variation, or the one before. */
  sidestep?(by: number): unknown;
  /** Takes a game that was pasted or dropped. */
  open?(sheet: Sheet): unknown;
}
