// Gives the module's fibers their turns. `src/bin/worker/fibers.rs` is the other side of this file.

import { deferred } from "./host.js";

/** Messages wait for at most this many milliseconds of work. */
const SLICE = 5;
/** A fiber has as much stack as a native thread, and above it the room for Asyncify's copy of its locals. */
const STACK_BYTES = 2 << 20;
const LOCALS_BYTES = 1 << 20;
const [UNWINDING, REWINDING] = [1, 2];

/**
 * @typedef {object} Fiber
 * @property {number} work
 * @property {number} top The stack grows down from here, and the copy of the locals grows up.
 * @property {number} pointer The stack pointer, as it was when the fiber was left.
 * @property {boolean} hasBegun
 */

export class Scheduler {
  /** @type {any} */
  exports;
  /** Fibers that were woken go before busy ones, so that a message passes through them all at once. @type {Fiber[]} */
  #woken = [];
  /** @type {Fiber[]} */
  #busy = [];
  /** @type {Fiber[]} */
  #idle = [];
  /** @type {number[]} */
  #spareStacks = [];
  /** @type {Fiber | undefined} */
  #current;
  #deadline = 0;
  #isDue = false;
  #runSoon;

  /** @param {(error: unknown) => void} onTrap No fiber runs after it. */
  constructor(onTrap) {
    this.#runSoon = deferred(() => {
      try {
        this.#runSlice();
      } catch (error) {
        onTrap(error);
      }
    });
  }

  /** @type {WebAssembly.ModuleImports} */
  imports = {
    milliseconds: () => performance.now(),
    spawn: (/** @type {number} */ work) => this.#ready([{ work, top: 0, pointer: 0, hasBegun: false }]),
    wake: () => this.#ready(this.#idle.splice(0)),
    suspend: (/** @type {number} */ isIdle) => {
      if (this.exports.asyncify_get_state() === REWINDING) return this.exports.asyncify_stop_rewind();
      if (!this.#current || (!isIdle && performance.now() < this.#deadline)) return;
      (isIdle ? this.#idle : this.#busy).push(this.#current);
      this.exports.asyncify_start_unwind(this.#current.top);
    },
  };

  /** @param {Fiber[]} fibers */
  #ready(fibers) {
    this.#woken.push(...fibers);
    if (!this.#isDue && this.#woken.length + this.#busy.length > 0) {
      this.#isDue = true;
      this.#runSoon();
    }
  }

  #runSlice() {
    this.#deadline = performance.now() + SLICE;
    do {
      this.#current = this.#woken.shift() ?? this.#busy.shift();
      if (this.#current) this.#resume(this.#current);
    } while (this.#current && performance.now() < this.#deadline);
    [this.#current, this.#isDue] = [undefined, false];
    this.#ready([]);
  }

  /** @param {Fiber} fiber */
  #resume(fiber) {
    const { exports } = this;
    const stackPointer = exports["__stack_pointer"];
    const outer = stackPointer.value;
    if (fiber.hasBegun) exports.asyncify_start_rewind(fiber.top);
    else this.#giveStack(fiber);
    stackPointer.value = fiber.pointer;
    exports.run(fiber.work);
    [fiber.pointer, fiber.hasBegun, stackPointer.value] = [stackPointer.value, true, outer];
    if (exports.asyncify_get_state() === UNWINDING) exports.asyncify_stop_unwind();
    else this.#spareStacks.push(fiber.top);
  }

  /** @param {Fiber} fiber */
  #giveStack(fiber) {
    // Rows of a network are kept on the stack, which must be aligned for them.
    const fresh = () => ((this.exports.allocate(STACK_BYTES + LOCALS_BYTES + 64) + STACK_BYTES + 63) & -64) >>> 0;
    fiber.pointer = fiber.top = this.#spareStacks.pop() ?? fresh();
    // Asyncify's buffer begins with the addresses of its own free part and end.
    new Uint32Array(this.exports.memory.buffer, fiber.top, 2).set([fiber.top + 8, fiber.top + LOCALS_BYTES]);
  }
}
