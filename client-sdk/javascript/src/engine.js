// Starting the in-process engine, with rules that may have to be fetched.

import { RingmasterError, kindOf, misfit, within } from './errors.js';
import { bytesOf } from './memory.js';
import { checkObject } from './values.js';

/** @typedef {(path: string) => unknown} Reader It gives a file's contents, nothing if it is missing, or a promise. */
/** @typedef {{path: string, bytes?: Uint8Array | null, error?: unknown}} File It has neither while it is awaited. */

const ERROR_SIZE = 1024;

// A comment, or else a key of a rulebook, of Tiled or of LDtk whose value may be a path.
const REFERENCE =
  /(?:^|\s)#.*|\b(?:file|enemies|attacks|source|template|externalRelPath)["']? *[:=] *["']?([^"'\n,{}#]+)/g;

/** @param {string} path */
const folderOf = (path) => path.slice(0, path.lastIndexOf('/') + 1);

/** @param {File} file */
const textOf = ({ bytes }) => (bytes ? new TextDecoder().decode(bytes) : '');

/**
 * Without the "." and ".." that a rulebook's references leave in it.
 * @param {string} path
 */
function tidy(path) {
  /** @type {string[]} */
  const parts = [];
  for (const part of path.split('/')) {
    if (part === '..' && !['..', '', undefined].includes(parts[parts.length - 1])) parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/**
 * A rulebook names files, not URLs, so a #, ? or % past the folders that they share is part of a name.
 * @param {string} path
 * @param {string} rules
 */
export function urlOf(path, rules) {
  let folder = folderOf(rules);
  while (!path.startsWith(folder)) folder = folderOf(folder.slice(0, -1));
  const name = path.slice(folder.length);
  if (path === rules || name.includes('://') || folder.endsWith('//')) return path;
  return folder + name.replace(/[#?%]/g, encodeURIComponent);
}

/** @param {unknown} files @returns {Reader} */
export function readerOf(files) {
  if (typeof files === 'function') return (path) => files(tidy(path));
  const byPath = new Map(Object.entries(checkObject(files)).map(([path, contents]) => [tidy(path), contents]));
  return (path) => byPath.get(tidy(path));
}

/** @param {string} path @param {unknown} contents */
function checkFile(path, contents) {
  if (contents === undefined || contents === null) return null;
  if (kindOf(contents) === 'uint8array') return /** @type {Uint8Array} */ (contents);
  if (typeof contents === 'string' && !/\p{Surrogate}/u.test(contents)) return bytesOf(contents);
  throw within(`options.files[${JSON.stringify(path)}]`, misfit(contents, 'Unicode text or a Uint8Array'));
}

/**
 * The paths that a file seems to name. It is only a guess, by which to fetch ahead.
 * @param {File} file
 */
function pathsNamedIn(file) {
  return [...textOf(file).matchAll(REFERENCE)]
    .map(([, name = '']) => name.trim().replace(/\\[\\/]?/g, '/'))
    .filter((name) => /^[^/:][^:]*$/.test(name))
    .map((name) => folderOf(file.path) + name);
}

/** A rulebook's files. Each is read once, and a failure to read one counts only if the engine asks for it. */
export class Files {
  /** @type {Map<string, File>} The rulebook is first. */
  known = new Map();

  /** @type {Promise<unknown>[]} */
  awaited = [];

  /** @param {Reader} read */
  constructor(read) {
    this.read = read;
  }

  /**
   * Nothing, if the file is missing or has yet to come.
   * @param {string} path
   */
  get(path) {
    const file = this.ask(path);
    if ('error' in file) throw file.error;
    if (file.bytes === undefined) this.likeThis(path).forEach((other) => this.ask(other));
    return file.bytes;
  }

  /** @param {string} path */
  ask(path) {
    const earlier = this.known.get(tidy(path));
    if (earlier) return earlier;
    /** @type {File} */
    const file = { path };
    this.known.set(tidy(path), file);
    const keep = (/** @type {unknown} */ contents) => (file.bytes = checkFile(path, contents));
    const fail = (/** @type {unknown} */ error) => (file.error = error);
    try {
      const contents = this.read(path);
      if (kindOf(contents) === 'promise') this.awaited.push(Promise.resolve(contents).then(keep).catch(fail));
      else keep(contents);
    } catch (error) {
      fail(error);
    }
    return file;
  }

  /**
   * The others with its ending that the files so far name, since the engine will probably want those next.
   * @param {string} path
   */
  likeThis(path) {
    const ending = path.slice(path.lastIndexOf('.'));
    const files = [...this.known.values()];
    const named = files.flatMap((file) => pathsNamedIn(file)).filter((other) => other.endsWith(ending));
    if (ending !== '.ldtkl') return named;
    // An LDtk project names every level's file, after the level. The rulebook may use few of them.
    const words = new Set(textOf(files[0]).match(/\w+/g));
    return named.filter((other) => words.has(other.replace(/^.*\b(\w+)\.ldtkl$/, '$1')));
  }
}

/**
 * The engine learns which files it needs as it reads, and cannot wait for one. So that start is thrown away, and it is
 * started again once the file has come. An error waits likewise until C has returned.
 * @param {import('./instance.js').Instance} instance
 * @param {{rules?: string, records?: Uint8Array, files: Files}} options
 */
export async function startEngine(instance, { rules, records = new Uint8Array(), files }) {
  const { exports, memory } = instance;

  instance.readFile = (path, sizeAt) => {
    try {
      const bytes = files.get(path);
      memory.setWord(sizeAt, bytes?.length ?? 0);
      return bytes ? memory.lend(bytes) : 0;
    } catch (error) {
      files.awaited.push(Promise.reject(error));
      return 0;
    }
  };

  for (;;) {
    const fault = memory.scope(() => {
      const errorAt = memory.borrow(ERROR_SIZE);
      const rulesAt = rules === undefined ? 0 : memory.lend(rules);
      instance.engineAt = exports.start_engine(rulesAt, memory.lend(records), records.length, errorAt, ERROR_SIZE);
      return instance.engineAt === 0 ? memory.text(errorAt) : null;
    });
    if (files.awaited.length === 0) {
      instance.readFile = () => 0;
      if (fault === null) return;
      throw new RingmasterError('invalid', `connect: ${fault}`);
    }
    exports.rm_engine_stop(instance.engineAt);
    await Promise.all(files.awaited.splice(0));
  }
}
