// Beside the field: the players' capacities, the chosen enemy's reason, and the roster.

import { h } from './dom.js';
import { ROLES, nameOf, percent, seconds, short, targetName } from './format.js';
import { bar, enemyName, playerLink } from './parts.js';

const MOST_LISTED = 100;
const MOST_NOTCHES = 40;
const MOVEMENTS = { walk: '', fly: 'flies', static: 'cannot move' };

/** @type {(label: string, gauge: Shape, value: string) => Shape} */
function meter(label, gauge, value) {
  return h('div.meter', {}, h('span', {}, label), gauge, h('span.number', {}, value));
}

/** @type {(actor: Actor, label?: string) => Shape} */
function health({ health: left, maxHealth }, label = 'Health') {
  return meter(label, bar(left / maxHealth, 'life'), `${short(left)} / ${short(maxHealth)}`);
}

/** @type {(label: string, load: Load) => Shape} */
function capacity(label, { used, capacity: most }) {
  const gauge = bar(used / most, used > most ? 'over' : 'load');
  gauge.attributes.style['--notches'] = most > 0 && most <= MOST_NOTCHES ? most : 1;
  return meter(label, gauge, `${used} / ${most}`);
}

/** @type {(snapshot: Snapshot, player: Player) => Shape} */
export function playerPanel({ allies, pacing }, player) {
  return h('section.panel', {},
    h('h2', {}, player.name ? playerLink(player.name) : nameOf(player),
      player.lingering > 0 && h('span.chip.warning.lingering',
        { title: 'Attack weight that is counted beyond its swings' }, `${player.lingering} lingering`)),
    health(player),
    allies.filter(({ owner }) => owner === player.id).map((ally) => health(ally, `Ally ${ally.id}`)),
    capacity('Grid', player.grid),
    capacity('Attack', player.attack),
    player.tempo > 0 && meter('Tempo', bar(player.tempo / (player.tempo + 1), 'load'), `× ${player.tempo.toFixed(2)}`),
    pacing && meter('Intensity', bar(player.intensity, 'intensity'), percent(player.intensity)),
    h('div.cooldowns', { title: 'Global cooldowns: how long until any enemy may use each skill on this player' },
      player.cooldowns.map(({ attack, left }) => h('span.chip', { class: left > 0 && 'warning' },
        h('span.name', {}, attack), h('span.number', {}, left > 0 ? seconds(left) : 'ready')))));
}

/** @type {(snapshot: Snapshot, selected: number) => Shape} */
export function enemyPanel(snapshot, selected) {
  const enemy = snapshot.enemies.find(({ id }) => id === selected);
  if (!enemy) {
    return h('section.panel.inspector.vacant', {},
      selected ? `Enemy ${selected} is not in the fight.` : 'Click an enemy to see why it does what it does.');
  }
  const target = targetName(snapshot, enemy.target);
  const facts = [
    enemy.level > 1 && `level ${enemy.level}`,
    enemy.ranged ? 'ranged' : 'melee',
    MOVEMENTS[enemy.movement],
    enemy.asleep && 'asleep',
    `grid weight ${enemy.weight}`,
    target && `after ${target}`,
    `for ${seconds(snapshot.time - enemy.since)}`,
  ];
  return h('section.panel.inspector', { class: ROLES[enemy.role] },
    h('h2', {}, h('i.dot'), h('span.faint', {}, `${enemy.id} `), enemy.type),
    h('p.why', {}, enemy.why),
    h('p.faint', {}, facts.filter(Boolean).join(' · ')),
    health(enemy),
    enemy.cooldowns.map(({ attack, left, length, barred }) => (barred
      ? meter(attack, bar(0), barred)
      : meter(attack, bar(left > 0 ? 1 - left / length : 1), left > 0 ? seconds(left) : 'ready'))));
}

/** @type {(snapshot: Snapshot, selected: number, select: (id: number) => void) => Shape} */
export function rosterPanel({ enemies }, selected, select) {
  const listed = enemies.filter(({ asleep }) => !asleep).slice(0, MOST_LISTED);
  const unlisted = enemies.length - listed.length;
  return h('section.panel.roster', {},
    enemies.length === 0 && h('p.faint', {}, 'There are no enemies.'),
    listed.map(({ id, role, type, why }) => h('button',
      { class: [ROLES[role], id === selected && 'selected'], title: why, onclick: () => select(id) },
      h('i.dot'), enemyName(id, type), h('span.faint', {}, why))),
    unlisted > 0 && h('p.faint', {}, `Click any of the other ${unlisted} on the field.`));
}
