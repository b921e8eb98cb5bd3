// The players on record, and what has been learned of each.

import { h, render } from './dom.js';
import { Feed } from './feed.js';
import { counted, plural, signed, whole } from './format.js';
import { LENSES, heatMap } from './heatmap.js';
import { fightTable, historyChart } from './history.js';
import { address, emptiness, keepInAddress, pager, searchBox, table, tile } from './parts.js';

const REFRESH_MS = 3000;
const LATEST_FIGHTS = 5;

/** @type {(page: PlayerPage, search: string, turn: number) => Shape} */
function list({ players, next }, search, turn) {
  if (players.length === 0) {
    if (next) return emptiness('No match so far', 'Many names are nearly alike. The next page searches further.');
    return search
      ? emptiness('Nothing matches', 'Give the start of a name.')
      : emptiness('No player is on record', 'A record begins with a player’s first result.');
  }
  return table(['Player', '>Fights', '>Skill'], players.map(({ name, pinned, fights, skill }) => ({
    href: address('player', { name }),
    cells: [[name, pinned && h('span.chip', {}, 'pinned')], whole(fights), signed(skill, 2)],
  })), turn);
}

/** @type {(visit: Visit) => void} */
export function showPlayers({ root, query, signal }) {
  let typed = query.get('search') || '';
  let trail = query.getAll('from'); // where each page after the first began

  /** What the page on show was asked for, which lags behind the user. */
  let shown = { search: '', trail };

  /** @type {(text: string, starts: string[]) => void} */
  function choose(text, starts) {
    typed = text;
    trail = starts;
    keepInAddress('players', { search: typed, from: trail });
  }

  /** @type {(text: string, starts: string[]) => void} */
  function go(text, starts) {
    choose(text, starts);
    feed.askAnew();
  }

  /** @param {PlayerPage} page */
  function accept({ players, next }) {
    const pastTheEnd = players.length === 0 && !next && trail.length > 0;
    if (pastTheEnd) choose(typed, trail.slice(0, -1));
    else shown = { search: typed.trim(), trail };
    return !pastTheEnd;
  }

  /** @type {(starts: string[], next: string | null) => Content} */
  function pages(starts, next) {
    return pager(`Page ${whole(starts.length + 1)}`,
      starts.length > 0 && (() => go(typed, starts.slice(0, -1))),
      next ? () => go(typed, [...starts, next]) : false);
  }

  function draw() {
    render(root,
      h('div.heading', {}, h('h1', {}, 'Players'), searchBox('The start of a name', (text) => go(text, []), typed)),
      feed.show((page, turn) => [list(page, shown.search, turn), pages(shown.trail, page.next)]));
  }

  const question = () => ({ search: typed.trim(), from: trail.slice(-1) });
  /** @type {Feed<PlayerPage>} */
  const feed = new Feed(signal, { route: 'players', periodMs: REFRESH_MS, query: question, accept, draw });
  draw();
}

/** @type {(fights: LoggedFight[], field: 'predicted' | 'baseline') => string} */
function meanMiss(fights, field) {
  const total = fights.reduce((sum, fight) => sum + Math.abs(fight.difficulty - fight[field]), 0);
  return fights.length > 0 ? `${(100 * total / fights.length).toFixed(1)} points` : '–';
}

/** @type {(dossier: Dossier) => Shape} */
function vitals({ fights, skill, learner, history }) {
  return h('div.tiles', {},
    tile(plural(fights, 'fight'), whole(fights)),
    tile('skill, in logits', signed(skill, 2)),
    tile('mean miss of late', meanMiss(history, 'predicted')),
    tile('mean miss without learning', meanMiss(history, 'baseline')),
    tile('learner', learner));
}

/** @type {(history: LoggedFight[]) => Shape} */
function historyPanel(history) {
  return h('section.panel', {},
    h('div.heading', {}, h('h2', {}, 'Predicted and actual')),
    h('p.faint', {}, history.length > 0
      ? `Health lost in the last ${counted(history.length, 'fight')} in the log, oldest first.`
      : 'The log has no fight of theirs.'),
    history.length > 0 && [historyChart(history), fightTable(history.slice(-LATEST_FIGHTS).reverse())]);
}

/** @type {(visit: Visit) => void} */
export function showPlayer({ root, query, signal }) {
  const name = query.get('name') || '';
  let lens = LENSES.find(({ key }) => key === query.get('lens')) || LENSES[0];

  function lensButtons() {
    return h('div.choices', {}, LENSES.map((choice) => h('button', {
      class: choice === lens && 'current',
      'aria-pressed': String(choice === lens),
      onclick: () => {
        lens = choice;
        keepInAddress('player', { name, lens: lens.key });
        draw();
      },
    }, choice.name)));
  }

  function draw() {
    const pinned = !feed.problem && feed.latest && feed.latest.answer.pinned;
    render(root,
      h('div.heading', {}, h('h1', {}, name || 'No player is named'), pinned && h('span.chip', {}, 'pinned')),
      feed.show((dossier) => [
        vitals(dossier),
        h('div.dossier', {},
          h('section.panel', {},
            h('div.heading', {}, h('h2', {}, 'Difficulty matrix'), lensButtons()),
            h('p.faint', {}, lens.meaning),
            heatMap(dossier, lens)),
          historyPanel(dossier.history)),
      ]));
  }

  /** @type {Feed<Dossier>} */
  const feed = new Feed(signal, { route: 'player', periodMs: REFRESH_MS, query: () => ({ name }), draw });
  draw();
}
