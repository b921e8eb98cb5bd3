// Pieces that several views use.

import { withQuery } from './api.js';
import { h } from './dom.js';
import { clamp, clock, several, whole } from './format.js';

/** @type {(view: string, query?: import('./api.js').Query) => string} */
export const address = (view, query = {}) => withQuery(`#/${view}`, query);

/** @type {(name: string) => Shape} */
export const playerLink = (name) => h('a', { href: address('player', { name }) }, name);

/** @type {(id: number, type: string) => Shape} The id is first, since a long name is cut. */
export const enemyName = (id, type) => h('span.name', {}, h('span.faint', {}, `${id} `), type);

/** @type {(kind: 'bad' | 'warning' | 'plain', text: string | null, ...more: Content[]) => Content} */
export function notice(kind, text, ...more) {
  return text && h('p.notice', { class: kind, role: 'status' }, h('span', {}, text), more);
}

/** @type {(heading: string, ...hint: Content[]) => Shape} */
export function emptiness(heading, ...hint) {
  return h('div.empty', {}, h('h2', {}, heading), h('p', {}, hint));
}

/** @type {(label: string, value: string, kind?: string) => Shape} */
export function tile(label, value, kind = '') {
  return h('div.tile', { class: kind }, h('b', {}, value), h('span', {}, label));
}

/** @type {(share: number, kind?: string) => Shape} */
export function bar(share, kind = '') {
  return h('span.bar', { class: kind, style: { '--share': clamp(share || 0, 0, 1) } });
}

/** @type {(placeholder: string, onSearch: (text: string) => void) => Shape} */
export function searchBox(placeholder, onSearch) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ event) => onSearch(event.target.value);
  return h('input', { type: 'search', placeholder, 'aria-label': placeholder, oninput });
}

/** @type {(text: string, back: (() => void) | false, on: (() => void) | false) => Content} */
export function pager(text, back, on) {
  return (back || on) && h('div.pager', {},
    h('span', {}, text),
    h('button', { disabled: !back, onclick: back || null }, 'Previous'),
    h('button', { disabled: !on, onclick: on || null }, 'Next'));
}

/** @type {(skip: number, step: number, total: number, go: (skip: number) => void) => Content} */
export function countingPager(skip, step, total, go) {
  return pager(`${whole(skip + 1)} to ${whole(Math.min(skip + step, total))} of ${whole(total)}`,
    skip > 0 && (() => go(Math.max(0, skip - step))),
    skip + step < total && (() => go(skip + step)));
}

/**
 * @typedef {{href: string, cells: Content[]}} Row whose first cell is its link
 * @type {(headings: string[], rows: Row[]) => Shape} A heading that begins with > is of numbers.
 */
export function table(headings, rows) {
  const kinds = headings.map((heading) => heading.startsWith('>') && 'number');
  return h('table', {},
    h('thead', {}, h('tr', {}, headings.map((heading, column) =>
      h('th', { class: kinds[column] }, heading.replace('>', ''))))),
    h('tbody', {}, rows.map(({ href, cells }) => h('tr', {}, cells.map((cell, column) =>
      h('td', { class: kinds[column] }, column === 0 ? h('a.row', { href }, cell) : cell))))));
}

export const SUMMARY_HEADINGS = ['Encounter', 'Players', 'Enemies', 'Stage', '>Time'];

/** @type {(summary: Summary) => Content[]} */
export function summaryCells(summary) {
  const unlisted = summary.kindCount - summary.kinds.length;
  return [
    `#${summary.number}`,
    summary.players.map((name, index) =>
      [index > 0 && ', ', name ? playerLink(name) : h('span.faint', {}, 'guest')]),
    [summary.kinds.map((kind) => h('span.chip', {}, several(...kind))),
      unlisted > 0 && h('span.faint', {}, `and ${unlisted} more`)],
    [summary.stage, h('span.faint', {}, ` · ${summary.policy}`)],
    clock(summary.duration),
  ];
}
