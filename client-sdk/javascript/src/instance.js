// An instance of the module. Each client has its own, so clients share nothing and leave nothing behind.

import { Memory } from './memory.js';
import { Network } from './network.js';

/** @typedef {{memory: WebAssembly.Memory} & Record<string, (...words: any[]) => any>} Exports */

const WASI = 'wasi_snapshot_preview1';
const WASI_REALTIME = 0;
const WASI_BAD_DESCRIPTOR = 8;

/** Thrown through C by a call into levels.wasm that finds it absent. That instance is of no more use. */
export class LevelsNeeded extends Error {}

export class Instance {
  engineAt = 0;

  /** @type {(path: string, sizeAt: number) => number} Set while the engine reads its rules. */
  readFile = () => 0;

  /** @param {Exports} exports @param {Network} network */
  constructor(exports, network) {
    this.exports = exports;
    this.network = network;
    this.memory = new Memory(exports);
  }
}

/** @param {WebAssembly.Module} module @param {string} from @param {() => unknown} standIn */
function standInsFor(module, from, standIn) {
  const asked = WebAssembly.Module.imports(module).filter((entry) => entry.module === from);
  return Object.fromEntries(asked.map(({ name }) => [name, standIn]));
}

/**
 * The C library's system: a clock, randomness and an empty environment. Its calls on files all fail.
 * @param {WebAssembly.Module} module
 * @param {() => Memory} memory
 */
function system(module, memory) {
  return {
    ...standInsFor(module, WASI, () => WASI_BAD_DESCRIPTOR),

    /** @param {number} clock @param {bigint} precision @param {number} at */
    clock_time_get(clock, precision, at) {
      const ms = clock === WASI_REALTIME ? Date.now() : performance.timeOrigin + performance.now();
      memory().view.setBigUint64(at >>> 0, BigInt(Math.floor(ms)) * 1000000n, true);
      return 0;
    },

    /** @param {number} countAt @param {number} sizeAt */
    environ_sizes_get(countAt, sizeAt) {
      memory().setWord(countAt, 0);
      memory().setWord(sizeAt, 0);
      return 0;
    },

    /** @param {number} at @param {number} size */
    random_get(at, size) {
      crypto.getRandomValues(memory().span(at, size));
      return 0;
    },
  };
}

/**
 * @param {import('./network.js').Dialler} dialler
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Module} [levels] It puts its functions in the place of the first module's placeholders.
 */
export async function instantiate(dialler, module, levels) {
  const network = new Network(dialler);
  const memory = () => instance.memory;

  /** @type {Record<string, Record<string, (...words: any[]) => unknown>>} */
  const imports = {
    [WASI]: system(module, memory),
    placeholder: standInsFor(module, 'placeholder', () => {
      throw new LevelsNeeded();
    }),
    rules: { read: (path, sizeAt) => instance.readFile(memory().text(path), sizeAt) },
    network: {
      add: (server, address) => network.add(server, memory().text(address)),
      dial: (connection, server) => network.dial(connection, server),
      send: (connection, at, size) => network.send(connection, memory().span(at, size)),
      receive: (connection, at, size) => network.receive(connection, memory().span(at, size)),
      hangUp: (connection) => network.hangUp(connection),
      explain: (at, size) => memory().setText(at, size, network.failure),
    },
  };
  const { exports } = await WebAssembly.instantiate(module, imports);
  if (levels) await WebAssembly.instantiate(levels, { primary: exports });
  /** @type {Instance} */
  const instance = new Instance(/** @type {Exports} */ (exports), network);
  instance.exports._initialize();
  return instance;
}
