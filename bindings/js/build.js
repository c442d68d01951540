// Builds the npm package and the site into `target/dist/`. Run it as `node bindings/js/build.js`.
//
// It needs Rust with the target wasm32-unknown-unknown, Binaryen's `wasm-opt`, and npm.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { constants, gunzipSync, gzipSync } from "node:zlib";

import { buildSite } from "./build-site.js";

const root = resolve(dirname(fileURLToPath(import.meta.url)), "../..");
const TARGET = "wasm32-unknown-unknown";
const TOOLS = ["typescript@7.1.2", "@types/node@20"];
const FEATURES = ["simd", "bulk-memory", "sign-ext", "mutable-globals", "nontrapping-float-to-int", "multivalue", "reference-types"];
/**
 * Asyncify slows each function that might reach `suspend`, and assumes that any indirect call
 * might. No function with one of these in its mangled name ever searches or waits,
 * which `.ci/js` checks of the engine's tables.
 */
const NEVER_SUSPEND = ["9panicking", "3fmt", "drop_in_place", "alloc_error", "4once", "serde", "3nom", "6tables", "8notation"];
const ASYNCIFY = [
  "--asyncify",
  "--pass-arg=asyncify-imports@host.suspend",
  `--pass-arg=asyncify-removelist@${NEVER_SUSPEND.map((it) => `*${it}*`).join()}`,
  // The search is cut into functions with care. Joined again, they would give each leaf a large frame.
  "--no-inline=*Portable*",
  "-O2",
];
const RUSTFLAGS = [
  "-Ctarget-feature=+simd128",
  "-Clink-arg=--export=__stack_pointer",
  // For this target LLVM makes good vector code only of loops, so it must not unroll them first.
  "-Cllvm-args=-unroll-full-max-count=8",
  "-Cno-vectorize-slp",
  // The board's module is linked with LTO.
  "-Cembed-bitcode=yes",
  // A panic's message names its source file, which must not tell where the package was built.
  `--remap-path-prefix=${root}=mylly`,
  `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`,
];

const [source, dist, tools] = ["bindings/js", "target/dist", "target/js-tools"].map((path) => join(root, path));
const [staged, built] = [join(dist, "package"), join(dist, "package/lib/built")];
const compiled = join(resolve(root, process.env.CARGO_TARGET_DIR ?? "target"), TARGET, "wasm");
const version = /^version = "(.*)"/m.exec(readFileSync(join(root, "Cargo.toml"), "utf8"))?.[1];

/** @type {(program: string, words: string[], cwd?: string) => void} */
function run(program, words, cwd = root) {
  // On Windows npm is a batch file, which only a shell starts.
  const shell = process.platform === "win32" && program === "npm";
  try {
    execFileSync(program, words, { cwd, shell, stdio: ["ignore", "inherit", "inherit"] });
  } catch (error) {
    const isMissing = /** @type {NodeJS.ErrnoException} */ (error).code === "ENOENT";
    console.error(`error: ${program} ${isMissing ? "is not on the path" : "has failed"}. docs/javascript.md says what the build needs.`);
    process.exit(1);
  }
}

/** @type {(name: string, passes: string[], options?: {features?: string, flags?: string[]}) => Buffer} */
function compile(name, passes, { features = "", flags = [] } = {}) {
  const build = ["--profile", "wasm", "--target", TARGET, "--config", `target.${TARGET}.rustflags=${JSON.stringify(RUSTFLAGS)}`];
  run("cargo", ["rustc", "--locked", "-p", "mylly-js", "--bin", name, `--features=${features}`, ...build, "--", ...flags]);
  const [input, words] = [join(compiled, `${name}.wasm`), [...FEATURES.map((it) => `--enable-${it}`), ...passes, "--strip-debug"]];
  // This takes up to a minute, so its result is kept for as long as its input stays the same.
  const output = join(compiled, `${name}-${createHash("sha256").update(readFileSync(input)).update(words.join()).digest("hex")}.wasm`);
  if (!existsSync(output)) run("wasm-opt", [input, ...words, "-o", output]);
  return readFileSync(output);
}

/**
 * Writes a file in the form that `lib/data.js` reads, and gives the code that describes it.
 * @type {(name: string, bytes: Buffer, folder?: string) => string}
 */
function pack(name, bytes, folder = built) {
  // A network's numbers are like noise, in which gzip's search for long repeats does harm.
  const packed = gzipSync(bytes, name.startsWith("networks/") ? { strategy: constants.Z_RLE, memLevel: 7 } : { level: 9 });
  // Some servers would unpack a file named `.gz` on its way.
  const file = `${name.replace(/\W/g, "-")}.bin`;
  writeFileSync(join(folder, file), packed);
  // Bundlers copy the files that are named in just this way.
  return `{ name: "${name}", url: new URL("./${file}", import.meta.url), trailer: "${packed.subarray(-8).toString("hex")}" }`;
}

/** @type {(file: string, name: string, value: string, folder?: string) => void} */
const define = (file, name, value, folder = built) => writeFileSync(join(folder, file), `export const ${name} = ${value};\n`);

function packData() {
  const folders = [
    ["data-networks", "networks"],
    ["data-diagonal-networks", "networks"],
    ["data-books", "books"],
    ["data-variant-books", "books"],
    ["data-books", "endings"],
  ];
  return folders.flatMap(([crate, folder]) => {
    const path = join(root, "crates", crate, folder);
    return readdirSync(path).toSorted().map((name) => {
      const bytes = readFileSync(join(path, name));
      return pack(`${folder}/${basename(name, ".gz")}`, name.endsWith(".gz") ? gunzipSync(bytes) : bytes);
    });
  });
}

function stagePackage() {
  const [game, worker] = [compile("game", ["-Os"]), compile("worker", ASYNCIFY)];
  for (const old of [staged, join(dist, "site")]) rmSync(old, { recursive: true, force: true });
  mkdirSync(built, { recursive: true });
  for (const path of ["lib", "example.html"]) cpSync(join(source, path), join(staged, path), { recursive: true });
  const shared = ["LICENSE", "protocol.md", "web/board/board.js", "web/board/dom.js", "web/board/moves.js", "web/page/points.js", "web/page/types.d.ts"];
  for (const path of shared) cpSync(join(root, path), join(staged, path));
  cpSync(join(source, "point-words.js"), join(staged, "web/page/words.js"));
  cpSync(join(root, "docs/javascript.md"), join(staged, "README.md"));
  const manifest = JSON.parse(readFileSync(join(source, "package.json"), "utf8"));
  writeFileSync(join(staged, "package.json"), JSON.stringify({ ...manifest, version }, null, 2));
  define("game.js", "GAME", pack("game.wasm", game));
  define("worker.js", "WORKER", pack("worker.wasm", worker));
  define("data.js", "DATA", `[\n  ${packData().join(",\n  ")},\n]`);
  const styles = ["web/board/board.css", "web/page/stage.css"].map((path) => readFileSync(join(root, path), "utf8"));
  define("style.js", "STYLE", `String(${JSON.stringify(styles.join(""))})`);
}

/** @type {(words: string[], cwd: string) => void} */
function tsc(words, cwd) {
  const checks = ["--allowJs", "--checkJs", "--strict", "--target", "es2024"];
  run(process.execPath, [join(tools, "node_modules/typescript/bin/tsc"), ...checks, ...words], cwd);
}

function stageSite() {
  const release = join(dist, "site/release");
  const folder = join(release, "lib/built");
  mkdirSync(folder, { recursive: true });
  /** @type {(name: string, bytes: Buffer) => string} */
  const entry = (name, bytes) => `${name}: ${pack(`${name}.wasm`, bytes, folder)}`;
  const modules = [entry("app", compile("app", ["-Os"], { flags: ["-Clto"] })), entry("reader", compile("reader", ["-Os"]))];
  const engines = [entry("play", compile("worker", ASYNCIFY, { features: "site" })), entry("review", compile("worker", ASYNCIFY, { features: "review" }))];
  // Each Worker loads the module of its own name.
  for (const [file, name, entries] of /** @type {const} */ ([["module.js", "MODULE", modules], ["worker.js", "WORKER", engines]])) {
    define(file, name, `Reflect.get({ ${entries.join()} }, self.name)`, folder);
  }
  buildSite(root, join(staged, "lib"), release, () => {
    // Comments are a quarter of the scripts' download, so the checked scripts are written again without them.
    const bare = join(dist, "bare");
    tsc(["--removeComments", "--rootDir", ".", "--outDir", bare, "--moduleDetection", "force", "site/main.js", "site/module-worker.js", "lib/worker.js"], release);
    cpSync(bare, release, { recursive: true });
    rmSync(bare, { recursive: true });
    tsc(["--noEmit", "--moduleDetection", "force", "--lib", "es2024,webworker", "site/service-worker.js"], release);
  });
}

mkdirSync(tools, { recursive: true });
run("npm", ["install", "--silent", "--no-audit", "--prefer-offline", "--prefix", ".", ...TOOLS], tools);
stagePackage();
// This also checks the types of all that is in the package.
const forNode = ["--module", "nodenext", "--types", "node", "--typeRoots", join(tools, "node_modules/@types")];
tsc([...forNode, "--declaration", "--emitDeclarationOnly", ...["index", "board", "worker", "cli"].map((name) => `lib/${name}.js`)], staged);
run("npm", ["pack", "--silent", "--pack-destination", ".."], staged);
stageSite();
