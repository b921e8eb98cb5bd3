// The recordings in the daemon's folder, and the encounters in each recording.

import { ask, keepLoading } from './api.js';
import { h, render } from './dom.js';
import { counted, date, folded, size, whole } from './format.js';
import {
  SUMMARY_HEADINGS, address, countingPager, emptiness, keepInAddress, notice, pageStart, searchBox, summaryCells,
  table, wholeParameter,
} from './parts.js';
import { SurveyWatcher, whyNoFrame } from './surveys.js';

const REFRESH_MS = 5000;
const PAGE_SIZE = 25;

/** @typedef {import('./parts.js').Row & {words: string}} SearchableRow */

/** A list that is fully loaded, so it is searched and paged in the browser. */
class LocalList {
  /**
   * @param {string} view
   * @param {import('./api.js').Query} subject the view's other parameters
   * @param {URLSearchParams} query
   * @param {() => void} draw
   */
  constructor(view, subject, query, draw) {
    this.view = view;
    this.subject = subject;
    this.search = query.get('search') || '';
    this.skip = wholeParameter(query, 'skip');
    this.draw = draw;
  }

  /** @type {(search: string, skip: number) => void} */
  go(search, skip) {
    Object.assign(this, { search, skip });
    keepInAddress(this.view, { ...this.subject, search, skip });
    this.draw();
  }

  /** @param {string} placeholder */
  searchBox(placeholder) {
    return searchBox(placeholder, (text) => this.go(text, 0), this.search);
  }

  /** @type {(headings: string[], rows: SearchableRow[]) => Content} */
  table(headings, rows) {
    const search = folded(this.search);
    const matches = search ? rows.filter(({ words }) => folded(words).includes(search)) : rows;
    if (matches.length === 0) return emptiness('Nothing matches');
    const first = pageStart(this.skip, PAGE_SIZE, matches.length);
    return [
      table(headings, matches.slice(first, first + PAGE_SIZE)),
      countingPager(first, PAGE_SIZE, matches.length, (skip) => this.go(this.search, skip)),
    ];
  }
}

/** @type {(listed: number, total: number, noun: string) => Content} */
function shortfall(listed, total, noun) {
  return listed < total && h('p.faint', {}, `This lists ${whole(listed)} of ${counted(total, noun)}.`);
}

/** @type {(folder: Folder, list: LocalList) => Content} */
function fileList({ files, total }, list) {
  if (total === 0) {
    return emptiness('There are no recordings', 'Make one with ', h('code', {}, 'ringmaster record start'), '.');
  }
  return [
    list.table(['File', '>Size', '>Last written'], files.map(({ name, bytes, modified }) =>
      ({ words: name, href: address('recording', { name }), cells: [name, size(bytes), date(modified)] }))),
    shortfall(files.length, total, 'file'),
  ];
}

/** @type {(visit: Visit) => void} */
export function showRecordings({ root, query, signal }) {
  /** @type {Folder | undefined} */
  let folder;
  let problem = '';
  const list = new LocalList('recordings', {}, query, draw);

  function draw() {
    render(root,
      h('div.heading', {}, h('h1', {}, 'Recordings'), list.searchBox('File name')),
      notice('bad', problem),
      folder && h('div.answer', { class: problem && 'stale' }, fileList(folder, list)));
  }

  keepLoading(signal, REFRESH_MS, async () => {
    folder = await ask('recordings', {}, signal);
  }, (latest) => {
    problem = latest;
    draw();
  });
}

/** @type {(name: string, encounter: RecordedEncounter) => SearchableRow} */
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

/** @type {(survey: Survey) => Shape} */
function nothingToPlay(survey) {
  const why = whyNoFrame(survey);
  return why
    ? emptiness('No frame can be shown', why)
    : emptiness('It holds no frame', 'While a recording runs, its fights appear here as they are played.');
}

/** @type {(visit: Visit) => void} */
export function showRecording({ root, query, signal }) {
  const name = query.get('name') || '';
  const list = new LocalList('recording', { name }, query, draw);
  const watcher = new SurveyWatcher(name, 0, signal, onSurvey);
  /** @type {Survey | undefined} */
  let survey;
  /** @type {SearchableRow[]} */
  let rows = [];

  function onSurvey() {
    if (watcher.survey && watcher.survey !== survey) {
      survey = watcher.survey;
      rows = survey.encounters.map((encounter) => encounterRow(name, encounter));
    }
    draw();
  }

  function draw() {
    render(root,
      h('div.heading', {}, h('h1', {}, name || 'Recording'),
        rows.length > 0 && list.searchBox('Player, stage, enemy or number')),
      h('div.notices', {}, watcher.notices(), survey && notice('bad', survey.difference)),
      survey && h('div.answer', { class: watcher.problem && 'stale' }, rows.length > 0
        ? [list.table([...SUMMARY_HEADINGS, '>Frames', '>Replay'], rows),
          shortfall(rows.length, survey.total, 'encounter')]
        : nothingToPlay(survey)));
  }
  draw();
}
