// What each of a player's fights was predicted to cost, and what it did.

import { h } from './dom.js';
import { date, distinctly, group, percent, short, whole } from './format.js';

const PLOT = { left: 52, top: 10, width: 460, height: 220, foot: 26 };
const MOST_TICKS = 5;

/** @type {(fight: LoggedFight) => string} */
function story({ number, at, enemies, party, outcome, predicted, difficulty }) {
  return `Fight ${whole(number)}, ${date(at)}\n` +
    `${group(enemies)} against a party of ${short(party)}${outcome && `: ${outcome}`}\n` +
    `predicted ${percent(predicted)}, and cost ${percent(difficulty)}`;
}

/** @type {(fights: LoggedFight[]) => Content} */
export function historyChart(fights) {
  const x = (/** @type {number} */ index) => PLOT.left + PLOT.width * (index + 0.5) / fights.length;
  const y = (/** @type {number} */ share) => PLOT.top + PLOT.height * (1 - share);
  const line = (/** @type {'predicted' | 'baseline'} */ field) => h('path', {
    class: field,
    d: `M${fights.map((fight, index) => `${x(index)} ${y(fight[field])}`).join('L')}h0`,
  });
  const tickEvery = Math.ceil(fights.length / MOST_TICKS);
  const viewBox = `0 0 ${PLOT.left + PLOT.width + 10} ${PLOT.top + PLOT.height + PLOT.foot}`;
  return [
    h('svg.chart', { viewBox, role: 'img', 'aria-label': 'Predicted and actual difficulty' },
      [0, 0.25, 0.5, 0.75, 1].map((share) => [
        h('path.rule', { d: `M${PLOT.left} ${y(share)}h${PLOT.width}` }),
        h('text.share', { x: PLOT.left - 8, y: y(share) }, percent(share)),
      ]),
      fights.map(({ number }, index) =>
        index % tickEvery === 0 && h('text', { x: x(index), y: y(0) + 16 }, whole(number))),
      fights.map(({ predicted, difficulty }, index) =>
        h('path.miss', { d: `M${x(index)} ${y(predicted)}V${y(difficulty)}` })),
      line('baseline'),
      line('predicted'),
      fights.map((fight, index) => h('circle.actual',
        { class: fight.outcome, cx: x(index), cy: y(fight.difficulty), r: fights.length > 60 ? 2.2 : 3.5 },
        h('title', {}, story(fight))))),
    h('div.legend', {},
      h('span.actual', {}, h('i.dot'), 'actual'),
      h('span.defeat', {}, h('i.dot'), 'a defeat'),
      h('span.predicted', {}, h('i.dash'), 'predicted'),
      h('span.baseline', {}, h('i.dash'), 'for a stranger')),
  ];
}

/** @type {(fights: LoggedFight[]) => Shape} */
export function fightTable(fights) {
  const parties = distinctly(fights.map(({ party }) => party));
  return h('table', {},
    h('thead', {}, h('tr', {}, h('th', {}, 'Fight'), h('th', {}, 'Enemies'),
      h('th.number', {}, 'Predicted'), h('th.number', {}, 'Actual'))),
    h('tbody', {}, fights.map((fight, index) => h('tr', { title: story(fight) },
      h('td.faint', {}, whole(fight.number)),
      h('td', {}, group(fight.enemies), h('span.faint', {}, ` · party ${parties[index]}`)),
      h('td.number', {}, percent(fight.predicted)),
      h('td.number', {}, percent(fight.difficulty))))));
}
