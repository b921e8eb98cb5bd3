// What the keys make the hero do.

import { distance, dot, gap, headingTo, lengthOf, scaled } from './geometry.js';
import { pastArmour, roundBodies, wound } from './world.js';

const SPEED_MPS = 5;
const OPENS_DOORS_WITHIN_M = 1.2;
export const DODGE = { metres: 3.5, ms: 350, everyMs: 1000 };
export const STRIKE = { reach: 2.2, ms: 180, everyMs: 400 };

/** @type {(world: Play.World) => boolean} Nothing can hit the hero meanwhile. */
export const isDodging = ({ hero, now }) => now - hero.dodgedAt < DODGE.ms;

/** @type {(world: Play.World) => Play.Enemy | undefined} The nearest, with a lean to those ahead. */
export function aimOf({ hero, enemies, ground }) {
  const awkwardness = (/** @type {Play.Enemy} */ enemy) => gap(hero, enemy) - dot(hero.facing, headingTo(hero, enemy));
  return enemies.filter((enemy) => gap(hero, enemy) <= STRIKE.reach && ground.canSee(hero, enemy))
    .sort((a, b) => awkwardness(a) - awkwardness(b))[0];
}

/** @type {(fight: Play.Fight) => void} */
function strike({ world, encounter }) {
  const { hero } = world;
  const enemy = aimOf(world);
  hero.struckAt = world.now;
  if (!enemy) return;
  const damage = pastArmour(enemy, world.setup.damage);
  hero.facing = headingTo(hero, enemy);
  wound(world, enemy, damage);
  encounter.enemyHurt(enemy.id, hero.id, damage);
}

/** @type {(fight: Play.Fight) => void} */
function openDoors({ world: { ground, hero }, encounter }) {
  for (const door of ground.shutDoors) {
    if (distance(ground.nearestOf(door, hero), hero) > OPENS_DOORS_WITHIN_M) continue;
    for (const centre of ground.open(door)) encounter.setGround(centre, 'floor');
  }
}

/** @type {(fight: Play.Fight, input: Play.Input, seconds: number) => void} */
export function heroAct(fight, input, seconds) {
  const { world } = fight;
  const { hero, ground, now } = world;
  const isMoving = lengthOf(input.heading) > 0;
  if (isMoving && now - hero.struckAt >= STRIKE.ms) hero.facing = input.heading;
  if (input.dodge && now - hero.dodgedAt >= DODGE.everyMs) {
    hero.dodgedAt = now;
    hero.dodgeHeading = isMoving ? input.heading : scaled(hero.facing, -1);
  }

  // A dodge passes through bodies, so that it is a way out of a ring of them.
  const step = isDodging(world) ? scaled(hero.dodgeHeading, DODGE.metres * seconds * 1000 / DODGE.ms)
    : roundBodies(world, hero, scaled(input.heading, SPEED_MPS * seconds));
  Object.assign(hero, ground.slide(hero, step, Math.min(hero.radius, 0.4 * ground.cell), false));
  openDoors(fight);
  if (input.strike && !isDodging(world) && now - hero.struckAt >= STRIKE.everyMs) strike(fight);
}
