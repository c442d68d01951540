// Made from the Rust types. After a change, run `MYLLY_WRITE_TYPES=1 cargo test --lib page_s_types`.

export type Action = { "move": string } | "undo" | "resign" | "draw" | "pause" | "continue" | { "players": [Player, Player] };

export type Advice = {
/**
 * This is the position's own value, for the side to move.
 */
worth: ShownValue | null, height: number,
/**
 * The best comes first. Moves of which nothing is known yet are left out.
 */
moves: Array<Candidate>,
/**
 * Some engines give their best line with no score.
 */
unscored: Array<string> | null, solved: boolean, depth: number | null, done: boolean, };

export type Argument = number | string | Array<Phrase>;

export type Candidate = { move: string, height: number, trap: Trap | null, pv: Array<string>, text: string, value: "win" | "draw" | "loss", exact: boolean, plies?: number,
/**
 * Only an estimate has it.
 */
cp?: number,
/**
 * Only a draw by rule that would else be won or lost has it.
 */
curse?: "cursed-win" | "blessed-loss", };

export type Catalogue = { language: string,
/**
 * Each language has its tag and its own name.
 */
languages: Array<[string, string]>, messages: { [key in string]: Array<Piece> }, };

/**
 * Times are in milliseconds.
 */
export type ClockView = { control: string, left: [number, number], running: string | null,
/**
 * The running clock waits this long before it starts.
 */
delay: number, };

/**
 * A man that can slide out of one mill into another.
 */
export type DoubleMill = { source: string | null, target: string | null,
/**
 * These are the points of the mills that it opens and closes.
 */
points: Array<string>, };

export type DrawnPoint = { name: string, x: number, y: number, };

export type Draws = { repetitions: number, repetition_limit: number | null, quiet_plies: number, quiet_limit: number | null, };

export type Frame = { label: string, side: number, men: [Array<string>, Array<string>],
/**
 * These points are barred until placing ends.
 */
marks: Array<string>, hands: [number, number], standing: string,
/**
 * This runs from -1 to 1, seen from White.
 */
height: number, line: string,
/**
 * The best comes first.
 */
options: Array<ValuedMove>, played: PlayedMove | null, };

/**
 * A game. An analysis adds the fields of `G` to it, and those of `M` to each move.
 */
export type GameJson = { version: number, white: string | null, black: string | null, tags: { [key in string]: string }, rules: string, start: string, comment?: string, moves: Array<MoveJson>, result: string, status: string, final: string, };

export type GameLine = { rules: string,
/**
 * With none, the game starts from the empty board.
 */
start: string | null,
/**
 * These are whole turns, or their parts.
 */
moves: Array<string>,
/**
 * Play goes on from the end, even if that is a draw by repetition or by the quiet limit.
 */
goes_on?: boolean, };

export type GameView = { game: number, version: number, state: Snapshot, players: [Player, Player], names: [string, string], clock: ClockView | null, pace: number, paused: boolean, result: string, ending: Phrase | null, notice: Phrase | null, trouble: Phrase | null, saved: boolean, unsaved: string | null, };

export type Geometry = { points: Array<DrawnPoint>, lines: Array<[string, string, string]>, };

export type Goal = "hold" | "win" | "finish" | "ending";

/**
 * This says how well another move does in the place of a mistake.
 */
export type Grade = "right" | "likely-right" | "unclear" | "likely-wrong" | "wrong";

export type Hello = {
/**
 * mylly itself is not among these.
 */
engines: Array<string>, presets: Array<string>, solvable: Array<string>, levels: number, rules: string, tables: boolean,
/**
 * Only an ending of which every value is known is offered.
 */
topics: Array<Topic>, imported: number, };

export type Level = "easy" | "medium" | "hard";

export type LibraryEntry = { id: string, names: [string | null, string | null], result: string, unfinished: boolean, turns: number, rules: string, origin: Phrase,
/**
 * This is the name that an analysis was given.
 */
title: string | null, };

export type Listing = { imported: Array<LibraryEntry>, games: Array<LibraryEntry>, analyses: Array<LibraryEntry>, };

export type Mistake = { blame: Phrase, why: Array<Phrase>, best_line: Array<string>,
/**
 * This begins with the mistake, and shows how it is punished.
 */
played_line: Array<string>,
/**
 * Every legal move is here.
 */
grades: { [key in string]: Grade }, };

export type MoveJson = { move: string,
/**
 * The move's number, such as `12...`. Only the board's page gets it, which has no rules.
 */
label?: string, glyphs?: Array<number>, comment?: string, variations?: Array<Array<MoveJson>>,
/**
 * This opens the variation that the move begins.
 */
intro?: string,
/**
 * This stands between the move's number and the move.
 */
lead?: string,
/**
 * This follows the variation that the move begins.
 */
outro?: string, };

export type NewGame = { line: GameLine, players: [Player, Player], clock: string | null,
/**
 * An engine waits this many milliseconds before it thinks, so that people see each move.
 */
pace: number, };

export type OwnPuzzle = { title: string, rules: string, start: string,
/**
 * Each of these solves it.
 */
lines: Array<Array<string>>, };

/**
 * This is the name of a message, with its arguments. Its `Display` is the English text.
 */
export type Phrase = { id: string, args: { [key in string]: Argument }, };

/**
 * This is a part of a message.
 */
export type Piece = string | { argument: string, } | { by: string, variants: { [key in string]: Array<Piece> }, usual: string, };

export type Played = { side: "white" | "black", call: string | null, move: string, source: string | null, target: string | null, captures: Array<string>, };

export type PlayedMove = { move: string, sign: string, blame: string | null, comment: string, text: string, value: "win" | "draw" | "loss", exact: boolean, plies?: number,
/**
 * Only an estimate has it.
 */
cp?: number,
/**
 * Only a draw by rule that would else be won or lost has it.
 */
curse?: "cursed-win" | "blessed-loss", };

export type Player = "person" | { "level": number } | { "engine": string };

export type Puzzle = { topic: Topic, level: Level, goal: Goal, position: string, moves: number | null, solution: { [key in string]: Sequel | null }, };

export type PuzzleChoice = { topic: Topic, level: Level,
/**
 * The page counts up, so that the shipped puzzles come round in turn.
 */
number: number, };

export type Question = { line: GameLine,
/**
 * This engine searches instead of mylly. Exact values always come from mylly.
 */
engine: string | null,
/**
 * A hint or a verdict needs only a short search, one reply, and no traps.
 */
brief: boolean, };

/**
 * This is what a file or a paste holds.
 */
export type Reading = { games: Array<RecordJson>,
/**
 * Each game has its place in the text, where those that could not be read count too.
 */
numbers: Array<number>,
/**
 * This says of each game whether it is a puzzle, whose moves are its solution.
 */
puzzles: Array<boolean>,
/**
 * Only the first few faults and notes are kept.
 */
faults: Array<Phrase>, fault_count: number, notes: Array<Phrase>, };

/**
 * The page may leave out all but the moves and what they need.
 */
export type RecordJson = Pick<GameJson, "version" | "rules" | "start" | "moves"> & Partial<GameJson>;

export type Removals = { count: number, cause: "step" | "board" | "own" | "block", };

/**
 * Where a request has several replies, each replaces the one before, so a driver may skip some.
 */
export type Reply = Hello | Catalogue | [Phrase, Array<Phrase>] | Snapshot | Advice | GameView | Listing | RecordJson | null | Reading | string | null | ReviewUpdate | Puzzle | SolveStatus | { error: string, phrase: Phrase | null, };

/**
 * This is all that the page can ask. No request names a program, a file or an engine's option.
 */
export type Request = { "name": "hello" } | { "name": "words", "body": Array<string> } | { "name": "rules", "body": string } | { "name": "state", "body": GameLine } | { "name": "advise", "body": Question } | { "name": "follow" } | { "name": "act", "body": { version: number, action: Action, } } | { "name": "begin", "body": NewGame } | { "name": "resume", "body": string } | { "name": "played" } | { "name": "library" } | { "name": "open", "body": string } | { "name": "upload", "body": Blob } | { "name": "paste", "body": { text: string, rules: string, } } | { "name": "pgn", "body": RecordJson } | { "name": "study" } | { "name": "save", "body": { replaces: RecordJson | null, record: RecordJson, } } | { "name": "delete", "body": string } | { "name": "review", "body": RecordJson } | { "name": "puzzle", "body": PuzzleChoice } | { "name": "pack", "body": Array<OwnPuzzle> } | { "name": "solve", "body": SolveOrder };

export type ReviewUpdate = { done: number, total: number, } | Reviewed;

export type ReviewView = { title: string, subtitle: string, names: [string, string], comment: string, decision: string, decisive: number | null, summary: Array<string>, lines: Array<[string, string, string]>, frames: Array<Frame>, };

export type Reviewed = { review: ReviewView, annotated: RecordJson, faults: Array<string>,
/**
 * There is one for each frame.
 */
verdicts: Array<Verdict>,
/**
 * Some mistakes are known only to lie within a span of moves. These are their likeliest moves.
 */
spans: Array<number>, decision: Phrase, summary: Array<Phrase>,
/**
 * Games that have this in common began alike, but for the board's symmetries.
 */
opening: string | null, };

export type RulesInForce = { preset: string | null, text: string, switches: { [key in string]: string | null }, sentences: Array<string>, };

export type RunningSolve = {
/**
 * This runs from 0 to 1.
 */
share: number, preset: string,
/**
 * Only the endings with up to this many men a side are wanted, and not the whole game.
 */
men: number | null, };

export type Sequel = { reply: string, then: { [key in string]: Sequel | null }, };

/**
 * This adds a value's words for people, such as `win in 3` or `+0.35`.
 */
export type ShownValue = { text: string, value: "win" | "draw" | "loss", exact: boolean, plies?: number,
/**
 * Only an estimate has it.
 */
cp?: number,
/**
 * Only a draw by rule that would else be won or lost has it.
 */
curse?: "cursed-win" | "blessed-loss", };

export type Side = { men: Array<string>, hand: number, phase: string, mills: Array<[string, string, string]>, double_mills: Array<DoubleMill>, };

/**
 * This is the protocol's `state`, with the words that people read.
 */
export type Snapshot = {
/**
 * This says whether the last turn has yet to take a man.
 */
open: boolean, ending: Phrase | null,
/**
 * These are the numbers of each turn and of the next, such as `12...`.
 */
labels: Array<string>, version: number, position: string, status: string, turn: "white" | "black", removals: Removals | null, moves: Array<Turn>, parts: Array<string>, start: string, history: Array<Played>, white: Side, black: Side, marks: Array<string>, draws: Draws, rules: RulesInForce, board: Geometry, };

/**
 * This is what is still needed. Memory and disk space are in bytes.
 */
export type SolveCost = { seconds: number, memory: number, disk: number, short_of_memory: boolean, short_of_disk: boolean, };

export type SolveExtent = { preset: string,
/**
 * Only the endings with up to this many men a side are wanted, and not the whole game.
 */
men: number | null, };

export type SolveOrder = { "estimate": SolveExtent } | { "start": SolveExtent } | "stop" | "status";

export type SolveStatus = { running: RunningSolve | null,
/**
 * Only an estimate has it.
 */
cost: SolveCost | null,
/**
 * This says why the last solve failed.
 */
failure: Phrase | null,
/**
 * The last solve ran to its end.
 */
finished: boolean, };

/**
 * A phase of the game, or an ending that is played out.
 */
export type Topic = "placing" | "sliding" | "flying" | "3-3" | "4-3" | "6-4" | "7-4";

/**
 * This tells how the opponent fares after a drawn move.
 */
export type Trap = { replies: number, losing: number,
/**
 * This many replies have no known value, and so may lose too.
 */
unknown: number, };

export type Turn = { move: string, source: string | null, target: string | null, captures: Array<string>, };

export type ValuedMove = { move: string, text: string, value: "win" | "draw" | "loss", exact: boolean, plies?: number,
/**
 * Only an estimate has it.
 */
cp?: number,
/**
 * Only a draw by rule that would else be won or lost has it.
 */
curse?: "cursed-win" | "blessed-loss", };

export type Verdict = { position: string, phase: string, standing: Phrase,
/**
 * This is about the move that was played here.
 */
mistake: Mistake | null, };
