// A player's matrix: party strength across, and enemy groups upwards from the weakest.

import { h } from './dom.js';
import { clamp, counted, distinctly, group, percent, signed } from './format.js';

/** The encounter-generation paper's green, yellow, red and black, blended. */
const DIFFICULTY_COLOURS = [[62, 168, 110], [238, 205, 84], [214, 62, 52], [34, 14, 22]];
const DIFFERENCE_COLOURS = [[64, 150, 240], [38, 45, 60], [255, 128, 74]];
const LARGEST_DIFFERENCE = 0.6;
const STRENGTH_DIGITS = 4;

/** The most characters that fit across a column, on a phone and on a wide screen. */
const LABEL_ROOM = { narrow: 3, wide: 6 };

/**
 * @typedef {object} Lens
 * @property {string} key in the address
 * @property {string} name
 * @property {string} meaning
 * @property {number[][]} colours
 * @property {[string, string]} ends
 * @property {(cell: MatrixCell) => number} value from 0 to 1, unless it is a difference
 * @property {boolean} [isDifference]
 */

/** @type {Lens[]} */
export const LENSES = [
  {
    key: '',
    name: 'This player',
    meaning: 'The health that each group would cost them, alone on the default stage, in percent.',
    colours: DIFFICULTY_COLOURS,
    ends: ['unhurt', 'dead'],
    value: (cell) => cell.estimate,
  },
  {
    key: 'stranger',
    name: 'A stranger',
    meaning: 'The health that each group would cost a player with no record, in percent.',
    colours: DIFFICULTY_COLOURS,
    ends: ['unhurt', 'dead'],
    value: (cell) => cell.baseline,
  },
  {
    key: 'difference',
    name: 'Difference',
    meaning: 'How much more health each group would cost them than a stranger, in points.',
    colours: DIFFERENCE_COLOURS,
    ends: ['easier for them', 'harder for them'],
    value: (cell) => cell.estimate - cell.baseline,
    isDifference: true,
  },
];

/** @type {(colours: number[][], share: number) => Record<string, string>} */
function paint(colours, share) {
  const along = clamp(share, 0, 1) * (colours.length - 1);
  const index = Math.min(Math.floor(along), colours.length - 2);
  const [red, green, blue] = colours[index].map((low, channel) =>
    low + (colours[index + 1][channel] - low) * (along - index));
  const bright = 0.3 * red + 0.59 * green + 0.11 * blue > 125;
  return { background: `rgb(${red}, ${green}, ${blue})`, color: bright ? '#10131a' : '#fff' };
}

/** @type {(labels: string[]) => string} The class that decides when they are turned on end. */
function labelFit(labels) {
  const longest = Math.max(...labels.map(({ length }) => length));
  return longest > LABEL_ROOM.wide ? 'long-labels' : longest > LABEL_ROOM.narrow ? 'middling-labels' : '';
}

/** @type {(dossier: Dossier, lens: Lens) => Content} */
export function heatMap({ matrix: { parties, rows }, history }, lens) {
  const labels = distinctly(parties);
  // As floats, since two sums of the same strengths may differ in a double's last digit.
  const strengths = distinctly(rows.map(({ strength }) => Math.fround(strength)), STRENGTH_DIGITS);

  /** @type {(enemies: string, cell: MatrixCell, column: number, against: LoggedFight[]) => Shape} */
  function square(enemies, cell, column, against) {
    const value = lens.value(cell);
    const fights = against.filter(({ party }) => party === parties[column]).length;
    return h('div.cell', {
      class: fights > 0 && 'fought',
      style: paint(lens.colours, lens.isDifference ? (1 + value / LARGEST_DIFFERENCE) / 2 : value),
      title: `${group(enemies)} against a party of ${labels[column]}\n` +
        `${percent(cell.estimate)} of their health, and ${percent(cell.baseline)} of a stranger’s\n` +
        `${counted(fights, 'recent fight')}`,
    }, lens.isDifference ? signed(100 * value) : Math.round(100 * value));
  }

  /** @type {(row: Matrix['rows'][0], index: number) => Content} */
  function line({ enemies, cells }, index) {
    const against = history.filter((fight) => fight.enemies.toLowerCase() === enemies.toLowerCase());
    return [
      h('span.group', {}, group(enemies), against.length === 0 && h('span.faint', {}, ' · not met lately')),
      h('span.faint.strength', {}, strengths[index]),
      cells.map((cell, column) => square(enemies, cell, column, against)),
    ];
  }

  const gradient = `linear-gradient(to right, ${lens.colours.map((colour) => `rgb(${colour})`)})`;
  return [
    h('div.heat', { class: labelFit(labels), style: { '--columns': parties.length } },
      h('span.faint.across', {}, 'Party strength'),
      h('span.faint.corner', {}, 'Enemies'), h('span.faint.corner.strength', {}, 'Strength'),
      labels.map((label) => h('span.column', {}, label)),
      rows.map(line).reverse()),
    h('div.legend', {},
      h('span', {}, lens.ends[0], h('i.ramp', { style: { background: gradient } }), lens.ends[1]),
      h('span', {}, h('i.cell.fought'), 'fought lately')),
  ];
}
