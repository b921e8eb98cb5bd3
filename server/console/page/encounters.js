// The live encounters, and how the daemon is doing.

import { h, render } from './dom.js';
import { Feed } from './feed.js';
import { clock, plural, whole } from './format.js';
import {
  SUMMARY_HEADINGS, address, countingPager, emptiness, keepInAddress, searchBox, summaryCells, table, tile,
  wholeParameter,
} from './parts.js';

const REFRESH_MS = 1000;

/** A rate is measured over a span within these, in seconds. A longer one would not be today's. */
const RATE_SPAN = { least: 0.5, most: 10 };

/** @type {(figures: EncounterPage['figures'], rate: number | null) => Shape} */
function vitals(figures, rate) {
  return h('div.tiles', {},
    tile(plural(figures.encounters, 'encounter'), whole(figures.encounters)),
    tile(plural(figures.connections, 'connection'), whole(figures.connections)),
    tile('frames a second', rate === null ? '…' : whole(rate)),
    tile(`${plural(figures.results_total, 'result')} since the start`, whole(figures.results_total)),
    tile('store', figures.store_failing ? 'failing' : 'fine', figures.store_failing ? 'bad' : ''),
    tile('uptime', clock(1000 * figures.uptime_seconds)));
}

/** @type {(page: EncounterPage, search: string, turn: number) => Shape} */
function list(page, search, turn) {
  if (page.matches === 0) {
    return search
      ? emptiness('Nothing matches', 'Try a part of a player’s, stage’s or enemy’s name.')
      : emptiness('No fight is under way', 'One appears here as soon as a game opens it.');
  }
  return table([...SUMMARY_HEADINGS, '>Attacking'], page.encounters.map((summary) => {
    const [number, ...cells] = summaryCells(summary);
    const enemies = whole(summary.enemyCount);
    return {
      href: address('fight', { number: summary.number, run: page.run, ...(search && { search }) }),
      cells: [[number, summary.recorded && h('span.chip.bad', {}, 'recording')], ...cells,
        summary.inTurns ? `${enemies}, in turns` : `${whole(summary.attackers)} of ${enemies}`],
    };
  }), turn);
}

/** @type {(visit: Visit) => void} */
export function showEncounters({ root, query, signal }) {
  let typed = query.get('search') || '';
  let skip = wholeParameter(query, 'skip');
  const search = () => typed.trim().replace(/^#(\d+)$/, '$1');

  /** What the page on show was asked for, which lags behind the user. */
  let searched = '';
  /** @type {number | null} */
  let rate = null;
  let earlier = { frames: 0, uptime: Infinity };

  /** @param {EncounterPage['figures']} figures */
  function measureRate({ frames_total: frames, uptime_seconds: uptime }) {
    const elapsed = uptime - earlier.uptime;
    if (elapsed >= 0 && elapsed < RATE_SPAN.least) return;
    rate = elapsed > 0 && elapsed < RATE_SPAN.most ? Math.max(0, frames - earlier.frames) / elapsed : null;
    earlier = { frames, uptime };
  }

  /** @type {(text: string, from: number) => void} */
  function choose(text, from) {
    typed = text;
    skip = from;
    keepInAddress('encounters', { search: typed, skip });
  }

  /** @type {(text: string, from: number) => void} */
  function go(text, from) {
    choose(text, from);
    feed.askAnew();
  }

  /** @param {EncounterPage} page */
  function accept(page) {
    if (page.skip !== skip) choose(typed, page.skip);
    searched = search();
    measureRate(page.figures);
    return true;
  }

  function draw() {
    render(root,
      h('div.heading', {}, h('h1', {}, 'Live encounters'),
        searchBox('Player, stage, enemy or number', (text) => go(text, 0), typed)),
      feed.show((page, turn) => [
        vitals(page.figures, rate),
        list(page, searched, turn),
        countingPager(page.skip, page.pageSize, page.matches, (from) => go(typed, from)),
      ]));
  }

  /** @type {Feed<EncounterPage>} */
  const feed = new Feed(signal,
    { route: 'encounters', periodMs: REFRESH_MS, query: () => ({ search: search(), skip }), accept, draw });
  draw();
}
