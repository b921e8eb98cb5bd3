// A turn-based fight: whose turn it was, and what they did with it.

import { h } from './dom.js';
import { ROLES, counted, targetName } from './format.js';
import { enemyName } from './parts.js';

const MOST_LISTED = 40;

/** @type {(snapshot: Snapshot, enemy: Enemy) => string} */
function deeds(snapshot, { turn, target }) {
  if (!turn) return snapshot.resumed ? 'no turn since the fight resumed' : 'no turn yet';
  const { steps, blows, attacks } = turn;
  const victim = targetName(snapshot, target) ||
    (snapshot.enemies.some((other) => other.id === target) && `enemy ${target}`);
  const attacked = [
    `made ${counted(blows, 'attack')}`,
    victim && `on ${victim}`,
    attacks.length > 0 && `(${attacks.join(', ')})`,
  ];
  const words = [steps > 0 && `took ${counted(steps, 'step')}`, blows > 0 && attacked.filter(Boolean).join(' ')];
  return words.filter(Boolean).join(' and ') || 'passed';
}

/** @type {(snapshot: Snapshot, enemy: Enemy) => string} In any kind of fight. */
export function reasonOf(snapshot, enemy) {
  if (!snapshot.turnBased || enemy.health <= 0) return enemy.why;
  return [deeds(snapshot, enemy), enemy.why].filter(Boolean).join('; ');
}

/** @type {(snapshot: Snapshot) => (Enemy & {turn: Turn})[]} Newest first. */
function inOrderOfTurns({ enemies }) {
  return /** @type {(Enemy & {turn: Turn})[]} */ (enemies.filter(({ turn }) => turn))
    .sort((a, b) => b.turn.frame - a.turn.frame || b.turn.rank - a.turn.rank);
}

/** @type {(snapshot: Snapshot) => Enemy[]} Those whose turns the game last asked for, in one frame. */
export function latestTurns(snapshot) {
  const all = inOrderOfTurns(snapshot);
  return all.filter(({ turn }) => turn.frame === all[0].turn.frame);
}

/** @type {(snapshot: Snapshot, selected: number, select: (id: number) => void) => Shape} */
export function turnsPanel(snapshot, selected, select) {
  const listed = inOrderOfTurns(snapshot).slice(0, MOST_LISTED);
  return h('section.panel.turns', {},
    h('h2.faint', {}, 'Each enemy’s latest turn, newest first'),
    listed.length === 0 && h('p.faint', {}, 'None to show yet.'),
    h('ol', {}, listed.map((enemy) => h('li', {
      key: enemy.id,
      class: [ROLES[enemy.role], enemy.id === selected && 'selected'],
      onpointerdown: () => select(enemy.id),
    },
    h('i.dot'),
    enemyName(enemy.id, enemy.type),
    h('span', {}, deeds(snapshot, enemy), h('span.faint', {}, ` in frame ${enemy.turn.frame}`))))));
}
