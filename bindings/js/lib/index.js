export { Engine, startWorker } from "./engine.js";
export { Game, presets } from "./game.js";

/** @typedef {import("./engine.js").EngineOptions} EngineOptions */
/** @typedef {import("./engine.js").Info} Info */
/** @typedef {import("./engine.js").Score} Score */
/** @typedef {import("./engine.js").SearchOptions} SearchOptions */
/** @typedef {import("./engine.js").SearchResult} SearchResult */
/** @typedef {import("./game.js").GameOptions} GameOptions */
/** @typedef {import("./game.js").State} State */
