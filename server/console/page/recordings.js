// The recordings in the daemon's folder, and the encounters in each recording.

import { ask, keepLoading } from './api.js';
import { h, render } from './dom.js';
import { counted, date, size, whole } from './format.js';
import {
  SUMMARY_HEADINGS, address, countingPager, emptiness, notice, searchBox, summaryCells, table,
} from './parts.js';

const REFRESH_MS = 5000;
const PAGE_SIZE = 25;

/** A list that is fully loaded, so it is searched and paged in the browser. */
class Sieve {
  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
    this.search = '';
    this.skip = 0;
  }

  /** @type {(search: string, skip: number) => void} */
  go(search, skip) {
    Object.assign(this, { search: search.trim().toLowerCase(), skip });
    this.draw();
  }

  /** @type {(headings: string[], rows: (import('./parts.js').Row & {words: string})[]) => Content} */
  table(headings, rows) {
    const matches = rows.filter(({ words }) => words.toLowerCase().includes(this.search));
    if (matches.length === 0) return emptiness('Nothing matches');
    return [
      table(headings, matches.slice(this.skip, this.skip + PAGE_SIZE)),
      countingPager(this.skip, PAGE_SIZE, matches.length, (skip) => this.go(this.search, skip)),
    ];
  }
}

/** @type {(listed: number, total: number, noun: string) => Content} */
function shortfall(listed, total, noun) {
  return listed < total && h('p.faint', {}, `This lists ${whole(listed)} of ${counted(total, noun)}.`);
}

/** @type {(folder: Folder, sieve: Sieve) => Content} */
function fileList({ files, total }, sieve) {
  if (total === 0) {
    return emptiness('There are no recordings', 'Make one with ', h('code', {}, 'ringmaster record start'), '.');
  }
  return [
    sieve.table(['File', '>Size', '>Last written'], files.map(({ name, bytes, modified }) =>
      ({ words: name, href: address('recording', { name }), cells: [name, size(bytes), date(modified)] }))),
    shortfall(files.length, total, 'file'),
  ];
}

/** @type {(visit: Visit) => void} */
export function showRecordings({ root, signal }) {
  /** @type {Folder | undefined} */
  let folder;
  const sieve = new Sieve(draw);

  function draw(problem = '') {
    render(root,
      h('div.heading', {}, h('h1', {}, 'Recordings'), searchBox('File name', (text) => sieve.go(text, 0))),
      notice('bad', problem),
      folder && fileList(folder, sieve));
  }

  keepLoading(signal, REFRESH_MS, async () => {
    folder = await ask('recordings', {}, signal);
  }, draw);
}

/** @type {(name: string, encounter: RecordedEncounter) => import('./parts.js').Row & {words: string}} */
function encounterRow(name, encounter) {
  const { number, players, stage, kinds, frames, differences } = encounter;
  const verdict = differences > 0
    ? h('span.chip.bad', {}, `differs in ${counted(differences, 'frame')}`)
    : h('span.chip.good', {}, 'as recorded');
  return {
    words: [`#${number}`, stage, ...players, ...kinds.map(([kind]) => kind)].join('\n'),
    href: address('playback', { name, encounter: number }),
    cells: [...summaryCells(encounter), whole(frames), verdict],
  };
}

/** @type {(visit: Visit) => Promise<void>} */
export async function showRecording({ root, query, signal }) {
  const name = query.get('name') || '';
  render(root, notice('plain', `Replaying ${name}…`));
  /** @type {Survey} */
  const survey = await ask('recording', { name }, signal);
  const rows = survey.encounters.map((encounter) => encounterRow(name, encounter));
  const sieve = new Sieve(draw);

  function draw() {
    render(root,
      h('div.heading', {}, h('h1', {}, name),
        searchBox('Player, stage, enemy or number', (text) => sieve.go(text, 0))),
      notice('bad', survey.difference),
      notice('warning', survey.cut),
      rows.length > 0
        ? sieve.table([...SUMMARY_HEADINGS, '>Frames', '>Replay'], rows)
        : emptiness('It holds no frame', 'No fight was played while it ran.'),
      shortfall(rows.length, survey.total, 'encounter'));
  }
  draw();
}
