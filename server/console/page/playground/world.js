// The bodies of a fight, and what all of them can do: move, and be hurt or healed.

import { clamp, whole } from '../format.js';
import { distance, dot, headingTo, lengthOf, moved, scaled } from './geometry.js';
import { Ground } from './ground.js';
import { placeEnemies, startOn } from './placing.js';

const HERO_RADIUS_M = 0.35;
const LONG_AGO = -1e9;
const MOST_GROWTH = 1e9;
const LEAST_ARMOUR = 0.1;
const LEAST_SLIDE_SHARE = 0.5; // of its speed; without it, bodies that met head on would never get round

/** @type {(recruit: Play.Recruit, index: number) => Play.Enemy} */
function enlist({ type, level }, index) {
  /** @type {(rate: number) => number} */
  const growth = (rate) => clamp(rate ** (level && level - type.level), 1 / MOST_GROWTH, MOST_GROWTH);
  const health = type.health * growth(type.perLevel.health);
  return {
    id: index + 1, type, level, x: 0, y: 0, radius: type.radius, health, maxHealth: health, hurtAt: LONG_AGO,
    strength: growth(type.perLevel.damage), order: null, swing: null, nextBrawlAt: 0,
  };
}

/** @type {(setup: Play.Setup) => Play.World} */
export function createWorld(setup) {
  const ground = new Ground(setup.map);
  const { health, recruits } = setup;
  const ahead = { x: 1, y: 0 };
  const hero = {
    ...startOn(ground), id: recruits.length + 1, radius: HERO_RADIUS_M, health, maxHealth: health, hurtAt: LONG_AGO,
    facing: ahead, struckAt: LONG_AGO, dodgedAt: LONG_AGO, dodgeHeading: ahead,
  };
  const figures = { hits: 0, dodged: 0, mostAttackers: 0 };
  const world = { setup, now: 0, ground, hero, enemies: recruits.map(enlist), marks: [], figures, outcome: null };
  placeEnemies(world);
  return world;
}

/**
 * As in the arena, only this policy's enemies heed their pace and each other's bodies. The others
 * were made for enemies that run all the way to their places.
 * @type {(world: Play.World) => boolean}
 */
export const isLively = (world) => world.setup.policy === 'lively';

/** @type {(enemy: Play.Enemy) => boolean} */
export const flies = (enemy) => enemy.type.movement === 'fly';

/** @type {(world: Play.World, enemy: Play.Enemy) => boolean} */
export const isSolid = (world, enemy) => isLively(world) && enemy.radius > 0 && !flies(enemy);

/** @type {(world: Play.World, body: Play.Body, step: Play.Point) => Play.Body | undefined} */
function firstInTheWay(world, body, step) {
  const to = moved(body, step);
  const blocks = (/** @type {Play.Body} */ other) => other !== body &&
    distance(to, other) < body.radius + other.radius && distance(to, other) < distance(body, other);
  return blocks(world.hero) ? world.hero : world.enemies.find((enemy) => blocks(enemy) && isSolid(world, enemy));
}

/**
 * The step, turned along a body that it would meet. Nobody is pushed, and between two it stops.
 * @type {(world: Play.World, body: Play.Body, step: Play.Point) => Play.Point}
 */
export function roundBodies(world, body, step) {
  const other = firstInTheWay(world, body, step);
  if (!other) return step;
  const away = headingTo(other, body);
  const side = { x: -away.y, y: away.x };
  const along = dot(step, side);
  const turned = scaled(side, (along < 0 ? -1 : 1) * Math.max(Math.abs(along), LEAST_SLIDE_SHARE * lengthOf(step)));
  return firstInTheWay(world, body, turned) ? { x: 0, y: 0 } : turned;
}

/** @type {(amount: number) => string} Of health. It is never 0 for one who stands. */
export const amountText = (amount) => (amount >= 100 ? whole(amount) : String(Number(amount.toPrecision(3))));

/** @type {(world: Play.World, kind: Play.Mark['kind'], body: Play.Body, what: string | number) => void} */
export function mark(world, kind, body, what) {
  const text = typeof what === 'string' ? what : amountText(what);
  world.marks.push({ kind, x: body.x, y: body.y, text, at: world.now, aside: [0, 1, -1][world.marks.length % 3] });
}

/** @type {(world: Play.World, body: Play.Body, damage: number) => void} */
export function wound(world, body, damage) {
  const left = body.health - damage;
  // Or else three blows of 0.1 might not end a health of 0.3.
  body.health = left > body.maxHealth * 1e-6 ? left : 0;
  body.hurtAt = world.now;
  mark(world, body === world.hero ? 'hurt' : 'struck', body, damage);
}

/** @type {(enemy: Play.Enemy, damage: number) => number} */
export const pastArmour = (enemy, damage) => damage / Math.max(enemy.order?.armourFactor ?? 1, LEAST_ARMOUR);

/** @type {(body: Play.Body, health: number) => void} */
export function heal(body, health) {
  if (body.health > 0) body.health = Math.min(body.health + health, body.maxHealth);
}
