// The players on record, and what has been learned of each.

import { ask, keepLoading } from './api.js';
import { h, render } from './dom.js';
import { signed, whole } from './format.js';
import { LENSES, heatMap } from './heatmap.js';
import { fightTable, historyChart } from './history.js';
import { address, emptiness, notice, pager, searchBox, table, tile } from './parts.js';

const REFRESH_MS = 5000;
const LATEST_FIGHTS = 5;

/** @type {(page: PlayerPage, prefix: string) => Shape} */
function list({ players }, prefix) {
  if (players.length === 0) {
    return prefix
      ? emptiness('Nothing matches', 'Give the start of a name, in its own letter case.')
      : emptiness('No player is on record', 'A record begins with a player’s first result.');
  }
  return table(['Player', '>Fights', '>Skill'], players.map(({ name, pinned, fights, skill }) => ({
    href: address('player', { name }),
    cells: [[name, pinned && h('span.chip', {}, 'pinned')], whole(fights), signed(skill, 2)],
  })));
}

/** @type {(visit: Visit) => void} */
export function showPlayers({ root, signal }) {
  /** @type {PlayerPage} */
  let page;
  let prefix = '';
  let trail = ['']; // where each page so far began

  /** @type {(text: string, starts: string[]) => void} */
  function go(text, starts) {
    prefix = text;
    trail = starts;
    refresh();
  }

  async function load() {
    page = await ask('players', { prefix, from: trail[trail.length - 1] }, signal);
  }

  const refresh = keepLoading(signal, REFRESH_MS, load, (problem) => {
    const starts = trail;
    const next = page && page.next;
    render(root,
      h('div.heading', {}, h('h1', {}, 'Players'), searchBox('The start of a name', (text) => go(text, ['']))),
      notice('bad', problem),
      page && list(page, prefix),
      pager(`Page ${starts.length}`,
        starts.length > 1 && (() => go(prefix, starts.slice(0, -1))),
        next ? () => go(prefix, [...starts, next]) : false));
  });
}

/** @type {(fights: LoggedFight[], field: 'predicted' | 'baseline') => string} */
function meanMiss(fights, field) {
  const total = fights.reduce((sum, fight) => sum + Math.abs(fight.difficulty - fight[field]), 0);
  return fights.length > 0 ? `${(100 * total / fights.length).toFixed(1)} points` : '–';
}

/** @type {(dossier: Dossier) => Shape} */
function vitals({ fights, skill, learner, history }) {
  return h('div.tiles', {},
    tile('fights', whole(fights)),
    tile('skill, in logits', signed(skill, 2)),
    tile('mean miss of late', meanMiss(history, 'predicted')),
    tile('mean miss without learning', meanMiss(history, 'baseline')),
    tile('learner', learner));
}

/** @type {(history: LoggedFight[]) => Shape} */
function historyPanel(history) {
  return h('section.panel', {},
    h('div.heading', {}, h('h2', {}, 'Predicted and actual')),
    h('p.faint', {},
      history.length > 0 ? 'Health lost in each fight, oldest first.' : 'The log has no fight of theirs.'),
    history.length > 0 && [historyChart(history), fightTable(history.slice(-LATEST_FIGHTS).reverse())]);
}

/** @type {(visit: Visit) => void} */
export function showPlayer({ root, query, signal }) {
  const name = query.get('name') || '';
  /** @type {Dossier | undefined} */
  let dossier;
  let lens = LENSES[0];

  function lensButtons() {
    return h('div.choices', {}, LENSES.map((choice) => h('button', {
      class: choice === lens && 'current',
      onclick: () => {
        lens = choice;
        draw();
      },
    }, choice.name)));
  }

  function draw(problem = '') {
    render(root,
      h('div.heading', {}, h('h1', {}, name), dossier && dossier.pinned && h('span.chip', {}, 'pinned')),
      notice('bad', problem),
      dossier && [
        vitals(dossier),
        h('div.dossier', {},
          h('section.panel', {},
            h('div.heading', {}, h('h2', {}, 'Difficulty matrix'), lensButtons()),
            h('p.faint', {}, 'The health that each group would cost, in percent.'),
            heatMap(dossier, lens)),
          historyPanel(dossier.history)),
      ]);
  }

  keepLoading(signal, REFRESH_MS, async () => {
    dossier = await ask('player', { name }, signal);
  }, draw);
}
