// A live fight's snapshots. The daemon may end a stream after any event, to free the connection for
// another window, so this asks again for as long as the encounter is open.

import { OUTAGE, Refusal, request } from './api.js';

const SNAPSHOT_EVERY_MS = 66;
const LONGEST_REST_MS = 1000;

/** Windows that asked without a rest would keep all six connections from other pages. */
const REST_PER_WAIT = 3;

/** A connection that has been lost on the way may never say so. */
const GIVE_UP_AFTER_MS = 10000;

/**
 * @typedef {object} Listener
 * @property {() => void} onBytes the daemon is alive
 * @property {(snapshot: Snapshot & {source: Source}) => void} onSnapshot
 * @property {() => void} onHeartbeat there is no new frame
 * @property {(error: Error) => void} onFailure it will try again
 */

/** @type {(ms: number) => Promise<void>} */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @type {(response: Response, onBytes: () => void) => AsyncGenerator<{kind: string, data: any}>} */
async function* eventsOf({ body }, onBytes) {
  const reader = /** @type {ReadableStream} */ (body).getReader();
  const decoder = new TextDecoder();
  const read = () => reader.read().catch(() => Promise.reject(new Error(OUTAGE)));
  let text = '';
  for (let part; !(part = await read()).done;) {
    onBytes();
    const events = (text + decoder.decode(part.value, { stream: true })).split('\n\n');
    text = events.pop() || '';
    for (const event of events) {
      const [, kind = 'snapshot', data] = /^(?:event: (\w+)\n)?data: (.*)/s.exec(event) || [];
      yield data ? { kind, data: JSON.parse(data) } : { kind: 'heartbeat', data: null };
    }
  }
}

/**
 * Moves `query` on with each snapshot.
 * @param {{number: number, run: number, next: number, map: number}} query
 * @param {AbortSignal} signal
 * @param {Listener} listener
 * @returns {Promise<Absence | undefined>}
 */
async function readStream(query, signal, listener) {
  const stream = new AbortController();
  const close = () => stream.abort();
  let silence = setTimeout(close, GIVE_UP_AFTER_MS);
  const onBytes = () => {
    clearTimeout(silence);
    silence = setTimeout(close, GIVE_UP_AFTER_MS);
    listener.onBytes();
  };
  signal.addEventListener('abort', close);
  try {
    for await (const { kind, data } of eventsOf(await request('fight', query, stream), onBytes)) {
      if (signal.aborted) break;
      if (kind === 'over') return data;
      if (kind === 'cut') throw new Error(data);
      if (kind === 'heartbeat') {
        listener.onHeartbeat();
      } else {
        Object.assign(query, { run: data.source.run, next: data.frame + 1, map: data.source.map });
        listener.onSnapshot(data);
      }
    }
    return undefined;
  } finally {
    clearTimeout(silence);
    signal.removeEventListener('abort', close);
  }
}

/**
 * Throws only a refusal that asking again would not mend.
 * @param {{number: number, run: number}} encounter whose run may be 0, for the daemon's present one
 * @param {AbortSignal} signal
 * @param {Listener} listener
 * @returns {Promise<Absence | undefined>} why it is not open, or nothing once `signal` is aborted
 */
export async function watchFight({ number, run }, signal, listener) {
  const query = { number, run, next: 0, map: 0 };
  let idleMs = 0; // grows while the game sends no frames
  while (!signal.aborted) {
    const { next } = query;
    const askedAt = performance.now();
    try {
      const absence = await readStream(query, signal, listener);
      if (absence) return absence;
      const waitedMs = performance.now() - askedAt;
      idleMs = query.next === next ? idleMs + SNAPSHOT_EVERY_MS : 0;
      await sleep(Math.min(Math.max(SNAPSHOT_EVERY_MS - waitedMs, REST_PER_WAIT * waitedMs, idleMs), LONGEST_REST_MS));
    } catch (error) {
      if (signal.aborted) break;
      if (error instanceof Refusal && error.status < 500) throw error;
      listener.onFailure(/** @type {Error} */ (error));
      await sleep(LONGEST_REST_MS);
    }
  }
  return undefined;
}
