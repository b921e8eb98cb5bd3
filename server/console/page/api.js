// Asking the daemon.

/** @typedef {Record<string, string | number | string[]>} Query */

export const OUTAGE = 'the daemon does not answer';
const LATE = 'the answer is late: the daemon is busy, or the browser is asking for a token';
const UNAUTHORIZED = 401;

const CHECK_HEALTH_AFTER_MS = 1000;
const HEALTH_LIMIT_MS = 4000;
const LATE_AFTER_MS = 6000;

/** The page's address, without any name and token. `fetch` refuses an address that has them. */
const HOME = location.origin + location.pathname + location.search;

// Every link would inherit the token. The browser has it by now, and goes on sending it.
const opened = new URL(document.baseURI);
if (opened.username || opened.password) location.replace(HOME + location.hash);

/** The daemon's own answer that it will not or cannot, which is no outage. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} cause
   */
  constructor(status, cause) {
    const words = ['starting', 'stopping'].includes(cause) ? `the daemon is ${cause}` : cause;
    super(status === UNAUTHORIZED ? `${words}; reload the page to give a token` : words);
    this.status = status;
  }
}

/** @type {(path: string, query: Query) => string} */
export function withQuery(path, query) {
  const pairs = Object.entries(query).flatMap(([name, values]) => [values].flat().map((value) => [name, `${value}`]));
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
}

/** @type {() => Promise<boolean>} */
function isRunning() {
  const asking = new AbortController();
  setTimeout(() => asking.abort(), HEALTH_LIMIT_MS);
  return fetch(new URL('healthz', HOME).href, { signal: asking.signal })
    .then(({ status }) => status < 500, () => false);
}

/**
 * An answer may take any time, so long as the daemon shows meanwhile that it is running.
 * @template T
 * @param {string} path
 * @param {AbortController} asking is aborted if the daemon hangs
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<T>}
 */
async function exchange(path, asking, read) {
  let waiting = true;
  const checkSoon = () => setTimeout(async () => {
    const gone = waiting && !await isRunning();
    if (waiting && gone) asking.abort();
    else if (waiting) checkSoon();
  }, CHECK_HEALTH_AFTER_MS);

  checkSoon();
  try {
    const response = await fetch(new URL(path, HOME).href, { signal: asking.signal });
    if (response.ok) return await read(response);
    const fromDaemon = (response.headers.get('Content-Type') || '').startsWith('text/plain');
    throw new Refusal(response.status,
      fromDaemon ? (await response.text()).trim() : `the request failed with HTTP status ${response.status}`);
  } catch (error) {
    throw error instanceof Refusal ? error : new Error(OUTAGE);
  } finally {
    waiting = false;
  }
}

/**
 * The body may take any time, so it may be a stream.
 * @type {(route: string, query: Query, asking: AbortController) => Promise<Response>}
 */
export function request(route, query, asking) {
  return exchange(withQuery(`api/${route}`, query), asking, async (response) => response);
}

/** @type {(route: string, query: Query, signal: AbortSignal) => Promise<any>} */
export function ask(route, query, signal) {
  const asking = new AbortController();
  const abandon = () => asking.abort();
  if (signal.aborted) abandon();
  signal.addEventListener('abort', abandon);
  return exchange(withQuery(`api/${route}`, query), asking, (response) => response.json())
    .finally(() => signal.removeEventListener('abort', abandon));
}

/** @type {(error: unknown) => string} */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Loads now, and again every so often while the page is in sight. Loads never overlap. A refused
 * token ends the repeats, since only a reload can give another.
 * @param {AbortSignal} signal
 * @param {number} periodMs
 * @param {() => Promise<void>} load
 * @param {(problem: string) => void} draw called after each, with why it failed or '', and when one is late
 * @returns {() => void} loads again as soon as it can
 */
export function keepLoading(signal, periodMs, load, draw) {
  let busy = false;
  let wanted = false;
  let lockedOut = false;

  async function attempt() {
    const late = setTimeout(() => signal.aborted || draw(LATE), LATE_AFTER_MS);
    const error = await load().then(() => null, (failure) => failure);
    clearTimeout(late);
    lockedOut = error instanceof Refusal && error.status === UNAUTHORIZED;
    if (!signal.aborted) draw(error ? messageOf(error) : '');
  }

  async function refresh() {
    wanted = true;
    if (busy) return;
    busy = true;
    while (wanted && !signal.aborted) {
      wanted = false;
      await attempt();
    }
    busy = false;
  }

  const repeat = () => document.hidden || busy || lockedOut || refresh();
  const timer = setInterval(repeat, periodMs);
  document.addEventListener('visibilitychange', repeat, { signal });
  signal.addEventListener('abort', () => clearInterval(timer));
  refresh();
  return refresh;
}
