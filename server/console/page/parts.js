// Pieces that several views use.

import { withQuery } from './api.js';
import { h } from './dom.js';
import { clamp, clock, several, whole } from './format.js';

/** @type {(view: string, query?: import('./api.js').Query) => string} */
export const address = (view, query = {}) => withQuery(`#/${view}`, query);

/**
 * Keeps a view's choices for Back, a reload and a copied link, and adds nothing to the history.
 * @type {(view: string, query: import('./api.js').Query) => void} What is '' or 0 is left out.
 */
export function keepInAddress(view, query) {
  const chosen = Object.entries(query).filter(([, value]) => value);
  history.replaceState(null, '', address(view, Object.fromEntries(chosen)));
}

/** @type {(query: URLSearchParams, name: string) => number} 0 unless it is a whole number. */
export function wholeParameter(query, name) {
  const text = query.get(name) || '';
  return /^\d{1,15}$/.test(text) ? Number(text) : 0;
}

/** @type {(name: string) => Shape} */
export const playerLink = (name) => h('a', { key: name, href: address('player', { name }) }, name);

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

/** @type {(placeholder: string, onSearch: (text: string) => void, value?: string) => Shape} */
export function searchBox(placeholder, onSearch, value = '') {
  const oninput = (/** @type {{target: HTMLInputElement}} */ event) => onSearch(event.target.value);
  return h('input', { type: 'search', placeholder, 'aria-label': placeholder, maxlength: 256, value, oninput });
}

/** @type {(text: string, back: (() => void) | false, on: (() => void) | false) => Content} */
export function pager(text, back, on) {
  return (back || on) && h('div.pager', {},
    h('span', {}, text),
    h('button', { disabled: !back, onclick: back || null }, 'Previous'),
    h('button', { disabled: !on, onclick: on || null }, 'Next'));
}

/** @type {(skip: number, step: number, total: number) => number} Past the end is the last page. */
export function pageStart(skip, step, total) {
  return skip < total ? skip : Math.max(0, Math.ceil(total / step) - 1) * step;
}

/** @type {(skip: number, step: number, total: number, go: (skip: number) => void) => Content} */
export function countingPager(skip, step, total, go) {
  const first = pageStart(skip, step, total);
  return pager(`${whole(first + 1)} to ${whole(Math.min(first + step, total))} of ${whole(total)}`,
    first > 0 && (() => go(Math.max(0, first - step))),
    first + step < total && (() => go(first + step)));
}

/** @typedef {{href: string, cells: Content[]}} Row whose first cell is its link */

/**
 * Rows stay put under the pointer and the focus, until the user asks for others.
 * @param {string[]} headings One that begins with > is of numbers.
 * @param {Row[]} rows
 * @param {unknown} asked changes when the user searches or turns the page
 * @returns {Shape}
 */
export function table(headings, rows, asked = location.hash) {
  const kinds = headings.map((heading) => heading.startsWith('>') && 'number');
  const labels = headings.map((heading) => heading.replace('>', ''));
  return h('table.list', {},
    h('thead', {}, h('tr', {}, labels.map((label, column) => h('th', { class: kinds[column] }, label)))),
    h('tbody', { key: asked, steady: true }, rows.map(({ href, cells }) =>
      h('tr', { key: href }, cells.map((cell, column) => h('td', { class: kinds[column], 'data-label': labels[column] },
        column === 0 ? h('a.row', { href }, cell) : cell))))));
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
      unlisted > 0 && h('span.faint', {}, `and ${whole(unlisted)} more`)],
    [summary.stage, h('span.faint', {}, ` · ${summary.policy}`)],
    clock(summary.duration),
  ];
}
