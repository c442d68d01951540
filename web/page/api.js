// Talks to the server. Every answer is lines of JSON, and most are one line.

import { post } from "./transport.js";

/** @import {Advice, Catalogue, GameLine, GameView, Hello, Listing, Phrase, Puzzle, Reading, RecordJson, Request, ReviewUpdate, Snapshot, SolveStatus} from "./types.js" */
/** @template Name @typedef {Extract<Request, {name: Name}> extends {body: infer Body} ? Body : null} BodyOf */
/**
 * What each request is answered with.
 * @typedef {{
 *   hello: Hello, words: Catalogue, rules: [Phrase, Phrase[]], state: Snapshot, advise: Advice,
 *   follow: GameView, act: GameView, begin: GameView, resume: GameView,
 *   played: RecordJson, library: Listing, open: RecordJson, study: RecordJson | null,
 *   upload: Reading, paste: Reading, pgn: string, save: null, delete: null,
 *   review: ReviewUpdate, puzzle: Puzzle, pack: string, solve: SolveStatus,
 * }} Replies
 */

const GONE = "mylly does not answer at this address. If it has stopped, start it again.";

/** It has an `answer` event for each answer, which shows that mylly is there after all. */
export const contact = new EventTarget();

/** The server cannot be reached, or is another run's. */
export class Gone extends Error {}

/** @type {<Name extends Request["name"]>(name: Name, body: BodyOf<Name> | undefined, signal?: AbortSignal) => AsyncGenerator<Replies[Name]>} */
export async function* stream(name, body, signal) {
  /** @type {(cause: unknown) => never} */
  const lost = (cause) => {
    throw signal?.aborted ? cause : new Gone(GONE);
  };
  const request = { body: body instanceof Blob ? body : JSON.stringify(body), signal };
  const response = await post(name, request).catch(lost);
  if (response.status === 403 || !response.body) throw new Gone(GONE);
  if (response.status === 503) throw new Error(await response.text());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { done, value } = await reader.read().catch(lost);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const answer of lines.map((line) => JSON.parse(line))) {
      signal?.throwIfAborted();
      contact.dispatchEvent(new Event("answer"));
      if (answer?.error) throw new Error(answer.error, { cause: answer });
      yield answer;
    }
  }
}

/**
 * Gives the last answer.
 * @type {<Name extends Request["name"]>(name: Name, body?: BodyOf<Name>, signal?: AbortSignal) => Promise<Replies[Name]>}
 */
export async function ask(name, body, signal) {
  let last;
  for await (const answer of stream(name, body, signal)) last = answer;
  signal?.throwIfAborted();
  return /** @type {Replies[typeof name]} */ (last);
}

/** @type {Hello} */
export const hello = await ask("hello");

/** @type {(state: Snapshot, turns?: number) => GameLine} */
export const lineOf = ({ rules, start, history }, turns = history.length) => ({
  rules: rules.text,
  start,
  moves: history.slice(0, turns).map(({ move }) => move),
});

/** @type {(line: GameLine, signal?: AbortSignal) => Promise<Snapshot>} */
export const stateOf = (line, signal) => ask("state", line, signal);

/** @type {(state: Snapshot, part: string, signal?: AbortSignal) => Promise<Snapshot>} */
export function stateAfter(state, part, signal) {
  const line = lineOf(state);
  return stateOf({ ...line, moves: [...line.moves, part] }, signal);
}

/** @type {(line: GameLine, signal?: AbortSignal) => Promise<Advice>} */
export const briefAdvice = (line, signal) => ask("advise", { line, engine: null, brief: true }, signal);

/** Work of which only the latest is wanted. */
export class Latest {
  #controller = new AbortController();

  /** Calls off the work so far, and gives the signal for the next. */
  next() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
