import { IN_PROCESS } from './api.js';
import { checkStatus, handles } from './calls.js';
import { Client } from './client.js';
import { wasmUrl } from './description.js';
import { Files, readerOf, startEngine } from './engine.js';
import { during, kindOf, within } from './errors.js';
import { LevelsNeeded, instantiate } from './instance.js';
import { argument, checkBytes, checkObject, checkText } from './values.js';

/**
 * @typedef {object} Place What differs between Node and a browser.
 * @property {(url: URL) => Promise<WebAssembly.Module>} compile
 * @property {(path: string, rules: string) => unknown} readFile Its result is a Reader's.
 * @property {(trustedCertificates?: string) => import('./network.js').Dialler} dialler
 */

const FRAME_INTERVAL_MS = 100;

const sdkOptions = argument({ name: 'options', type: { kind: 'struct', name: 'Options' } });

const levelsUrl = new URL('./levels.wasm', import.meta.url);

/** @type {Map<URL, Promise<WebAssembly.Module>>} */
const compiled = new Map();

/** @param {Place} place @param {URL} url */
function compileOnce(place, url) {
  const module = compiled.get(url) ?? place.compile(url).catch((error) => {
    compiled.delete(url); // so that a failed download is tried again
    throw error;
  });
  compiled.set(url, module);
  return module;
}

/** @template T @param {string} name @param {unknown} value @param {(value: unknown) => T} check */
function ifGiven(name, value, check) {
  try {
    return value === undefined ? undefined : check(value);
  } catch (error) {
    throw within(name, error);
  }
}

/** @param {unknown} path */
function checkPath(path) {
  return kindOf(path) === 'url' ? String(path) : checkText(path);
}

/** @param {Place} place @param {unknown} givenAddress @param {unknown} givenOptions */
async function start(place, givenAddress, givenOptions) {
  const address = ifGiven('address', givenAddress, checkText) ?? IN_PROCESS;
  const { rules, files, records, token, frameIntervalMs = FRAME_INTERVAL_MS, ...options } =
    ifGiven('options', givenOptions, checkObject) ?? {};
  const checkedToken = ifGiven('options.token', token, checkText);
  const rulesPath = ifGiven('options.rules', rules, checkPath);
  const readFromPlace = (/** @type {string} */ path) => place.readFile(path, rulesPath ?? '');
  const engine = {
    rules: rulesPath,
    records: ifGiven('options.records', records, checkBytes),
    files: new Files(ifGiven('options.files', files, readerOf) ?? readFromPlace),
  };
  if (files !== undefined && rules === undefined) {
    throw new TypeError('connect: options.files needs options.rules, which names the rulebook among them');
  }

  /** @param {WebAssembly.Module} [levels] */
  async function launch(levels) {
    const module = await compileOnce(place, wasmUrl);
    const instance = await instantiate(place.dialler(options.trustedCertificates), module, levels);
    const optionsAt = sdkOptions(instance.memory, { ...options, frameIntervalMs }); // in no scope, so it lasts
    if (address.split(',').some((part) => part.trim() === IN_PROCESS)) await startEngine(instance, engine);
    return { instance, optionsAt };
  }

  const { instance, optionsAt } = await launch().catch(async (error) => {
    if (error instanceof LevelsNeeded) return launch(await compileOnce(place, levelsUrl));
    throw error;
  });
  const { exports, memory } = instance;
  const at = exports.connect_client(memory.lend(address), optionsAt, instance.engineAt);

  const client = /** @type {Client & import('./types.js').Client} */ (new Client());
  const handle = { owner: 'Client', instance, at, clientAt: at };
  handles.set(client, handle);
  try {
    // In C a bad address or token is only an event. These calls give a status for each, before anything is sent.
    checkStatus('connect', handle, exports.rm_flush(at, 0));
    if (checkedToken) checkStatus('connect', handle, exports.rm_set_token(at, memory.lend(checkedToken)));
  } catch (error) {
    client.disconnect();
    throw error;
  }
  return client;
}

/** @param {Place} place @returns {typeof import('./types.js').connect} */
export function connectIn(place) {
  return async function connect(address, options) {
    try {
      return await start(place, address, options);
    } catch (error) {
      throw during('connect', error);
    }
  };
}
