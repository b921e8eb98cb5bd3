// The words and figures around the canvas.

import { h } from '../dom.js';
import { counted, seconds, whole } from '../format.js';
import { ROLE, roleOf } from './colours.js';
import { distance } from './geometry.js';
import { KEY_HELP } from './keys.js';
import { amountText } from './world.js';

const MOST_LISTED = 40;

/** @type {(kind: string, label: string, used: number, most: number, text: string) => Shape} */
function gauge(kind, label, used, most, text) {
  return h('div.gauge', { class: kind }, h('span.faint', {}, label),
    h('span.fill', { style: { '--share': Math.min(1, used / most || 0) } }), h('span.number', {}, text));
}

/** @type {(world: Play.World) => Content} */
export function vitals({ hero, enemies }) {
  return [
    gauge('good', 'Health', hero.health, hero.maxHealth, `${amountText(hero.health)} of ${amountText(hero.maxHealth)}`),
    h('span.whereabouts', {}, `${whole(enemies.length)} left · x ${hero.x.toFixed(1)}, y ${hero.y.toFixed(1)}`),
  ];
}

/** @type {(world: Play.World, isPaused: boolean) => Content} */
export function banner({ outcome, now, figures, ground }, isPaused) {
  const enter = h('kbd', {}, 'Enter');
  if (isPaused) return [h('h2', {}, 'Paused'), h('p', {}, enter, ' goes on')];
  if (!outcome) {
    return [
      h('h2', {}, enter, ' starts the fight'),
      ground.shutDoors.size > 0 && h('p', {}, 'A door opens when you walk up to it'),
    ];
  }
  return [
    h('h2', {}, outcome === 'victory' ? 'Victory' : 'Defeat'),
    h('p', {}, `${counted(figures.hits, 'hit')} taken in ${seconds(now)}`),
    h('p', {}, enter, ' plays it again, and ', h('kbd', {}, '1–5'), ' under another policy'),
  ];
}

export function keyHelp() {
  return KEY_HELP.map(({ keys, does }) => h('span', {}, keys.map((key) => h('kbd', {}, key)), does));
}

/**
 * The switch between policies, with the latest attempt at this fight under each.
 * @param {string[]} policies @param {string} current
 * @param {Map<string, Play.World>} attempts @param {(index: number) => void} choose
 */
export function policyTable(policies, current, attempts, choose) {
  /** @type {(attempt?: Play.World) => string[]} */
  const cells = (attempt) => (!attempt ? ['', '', '', '', ''] : [
    { victory: 'won', defeat: 'lost', open: '–' }[attempt.outcome ?? 'open'], seconds(attempt.now),
    ...[attempt.figures.hits, attempt.figures.dodged, attempt.figures.mostAttackers].map(whole),
  ]);
  return h('table', {},
    h('thead', {}, h('tr', {}, h('th', {}, 'Policy'),
      ['', 'Time', 'Hits taken', 'Dodged', 'Most at once'].map((heading) => h('th', {}, heading)))),
    h('tbody', {}, policies.map((policy, index) => h('tr', { class: policy === current && 'current' },
      h('td', {}, h('kbd', {}, index + 1),
        h('button', { 'aria-pressed': String(policy === current), onclick: () => choose(index) }, policy)),
      cells(attempts.get(policy)).map((text) => h('td', {}, text))))));
}

/** @type {(fight: Play.Fight | null) => Content} */
export function capacities(fight) {
  const capacity = fight?.encounter.capacityOf(fight.world.hero.id);
  const { grid = 0, gridFree = 0, attack = 0, attackFree = 0, tempo = 0 } = capacity ?? {};
  const isKnown = tempo > 0;
  /** @type {(label: string, used: number, most: number) => Shape} */
  const load = (label, used, most) =>
    gauge('attacking', label, used, most, isKnown ? `${whole(used)} of ${whole(most)}` : '–');
  const stated = fight?.world.setup.stage.gridCapacity;
  return [
    load('Grid capacity', grid - gridFree, grid),
    load('Attack capacity', attack - attackFree, attack),
    h('p.faint', {}, isKnown && (grid !== stated || tempo !== 1)
      ? `DDA has set these, and a tempo of ${tempo.toFixed(2)}. The stage's grid capacity is ${stated}.`
      : 'Each attacker takes grid capacity, and each skill attack capacity.'),
  ];
}

/** @type {(fight: Play.Fight, enemy: Play.Enemy) => string} */
function reasonOf({ encounter }, { id, swing }) {
  const isLastSwing = swing?.attack.aimsAt === 'foe' && encounter.orderFor(id).role !== 'attack';
  return `${isLastSwing ? `ends its ${swing.attack.name}, then ` : ''}${encounter.explain(id)}`;
}

/** @type {(world: Play.World, fight: Play.Fight | null) => Content} */
export function reasons({ enemies, hero }, fight) {
  const listed = [...enemies].sort((a, b) => distance(a, hero) - distance(b, hero)).slice(0, MOST_LISTED)
    .sort((a, b) => a.id - b.id);
  const tally = Object.values(ROLE).reverse()
    .map((role) => ({ role, count: enemies.filter((enemy) => roleOf(enemy) === role).length }));
  return [
    h('div.legend', {}, tally.map(({ role, count }) =>
      count > 0 && h('span', { class: role.name }, h('i.dot'), `${whole(count)} ${role.name}`))),
    h('ul', {}, listed.map((enemy) => h('li', { class: roleOf(enemy).name },
      h('b.badge', {}, enemy.id),
      h('span.name', {}, enemy.type.name, enemy.level > 0 && ` L${enemy.level}`),
      h('span.reason', {}, fight && reasonOf(fight, enemy)),
      h('span.health.faint', { title: 'Health' }, amountText(enemy.health))))),
    enemies.length > listed.length && h('p.faint', {}, `These are the nearest ${listed.length}.`),
  ];
}
