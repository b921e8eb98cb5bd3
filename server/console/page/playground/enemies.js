// Enemies have no minds of their own: they walk where they are told and swing when they may. The
// rules are those of cli/arena/enemies.c.

import { distance, gap, headingTo, scaled } from './geometry.js';
import { isDodging } from './hero.js';
import { flies, heal, isLively, isSolid, mark, pastArmour, roundBodies, wound } from './world.js';

const USUAL_SPEED_MPS = 4;
const STROLL_SHARE = 0.5;
const LANDS_AT_SHARE = 0.6; // of a swing
export const HITS_WITHIN_REACHES = 1.25;

/** @type {(attack: {reach: number, minReach: number}, metres: number) => boolean} */
const reaches = ({ reach, minReach }, metres) => metres <= reach && (metres >= minReach || minReach === 0);

/** @type {(world: Play.World, enemy: Play.Enemy, swing: Play.Swing) => string} Or '' if it hits. */
function whyItMisses(world, enemy, { attack }) {
  if (isDodging(world)) return 'dodged';
  if (gap(enemy, world.hero) > HITS_WITHIN_REACHES * attack.reach) return 'out of reach';
  const cover = world.ground.cover(enemy, world.hero);
  return cover === 'full' || (cover === 'partial' && Math.random() < 0.5) ? 'covered' : '';
}

/** @type {(fight: Play.Fight, enemy: Play.Enemy, swing: Play.Swing) => void} */
function land({ world, encounter }, enemy, swing) {
  const { hero, figures } = world;
  swing.hasLanded = true;
  if (swing.target !== hero) {
    heal(swing.target, swing.damage);
    if (swing.damage > 0 && swing.target.health > 0) mark(world, 'healed', swing.target, swing.damage);
    return;
  }
  const miss = whyItMisses(world, enemy, swing);
  if (miss) {
    if (isDodging(world)) figures.dodged++;
    mark(world, 'missed', hero, miss);
  } else {
    figures.hits++;
    wound(world, hero, swing.damage);
    encounter.playerHurt(hero.id, enemy.id, swing.attack.name, swing.damage);
  }
}

/** @type {(fight: Play.Fight, enemy: Play.Enemy, swing: Play.Swing) => void} */
function continueSwing(fight, enemy, swing) {
  const { world, encounter } = fight;
  const isFinished = world.now >= swing.beganAt + swing.attack.durationMs;
  const isCancelled = !isFinished && encounter.orderFor(enemy.id).mustStop;
  if (isCancelled && !swing.hasLanded) mark(world, 'missed', enemy, 'cancelled');
  if (!isCancelled && !swing.hasLanded && world.now >= swing.landsAt) land(fight, enemy, swing);
  if (isCancelled || isFinished) {
    enemy.swing = null;
    encounter.endAttack(enemy.id);
  }
}

/** @type {(fight: Play.Fight, enemy: Play.Enemy, order: Play.Order) => void} If it may, and it would land. */
function beginSwing({ world, encounter }, enemy, { mayAttack, attack, damageFactor }) {
  if (!mayAttack || !attack) return;
  const isForFoe = attack.aimsAt === 'foe';
  const target = isForFoe ? world.hero : world.enemies.find(({ id }) => id === attack.target);
  if (!target) return;
  if (target !== enemy && !(reaches(attack, gap(enemy, target)) && world.ground.canSee(enemy, target))) return;
  if (!encounter.beginAttack(enemy.id)) return;
  enemy.swing = {
    attack,
    target,
    damage: attack.damage * (isForFoe ? damageFactor : 1),
    isShot: attack.reach > world.setup.stage.meleeRing,
    beganAt: world.now,
    landsAt: world.now + LANDS_AT_SHARE * attack.durationMs,
    hasLanded: false,
  };
}

/** @type {(world: Play.World, enemy: Play.Enemy, order: Play.Order) => void} A rage needs no ticket. */
function brawl(world, enemy, order) {
  const victim = order.victim !== 0 && world.enemies.find(({ id }) => id === order.victim);
  if (!victim || world.now < enemy.nextBrawlAt) return;
  const share = enemy.health / enemy.maxHealth;
  const lightest = enemy.type.attacks
    .filter(({ aimsAtFoe, aboveHealth, belowHealth }) => aimsAtFoe && share > aboveHealth && share <= belowHealth)
    .pop();
  if (!lightest || !reaches(lightest, gap(enemy, victim))) return;
  enemy.nextBrawlAt = world.now + lightest.cooldownMs;
  wound(world, victim, pastArmour(victim, lightest.damage * enemy.strength * order.damageFactor));
}

/** @type {(world: Play.World, enemy: Play.Enemy, order: Play.Order, seconds: number) => void} */
function walk(world, enemy, { place, pace, arrivalRadius }, seconds) {
  const { ground, setup } = world;
  const { movement, speed } = enemy.type;
  const left = distance(enemy, place);
  if (movement === 'static' || left <= (isLively(world) ? arrivalRadius : 0)) return;
  const metres = (speed || USUAL_SPEED_MPS) * (isLively(world) && pace === 'stroll' ? STROLL_SHARE : 1) * seconds;
  let step = scaled(headingTo(enemy, place), Math.min(left, metres));
  if (isSolid(world, enemy)) step = roundBodies(world, enemy, step);

  // Against walls a body is as wide as the policy takes it to be, or its routes would not fit.
  const hasRealWidth = setup.stage.policiesWithRealWidths.includes(setup.policy);
  const radius = hasRealWidth ? enemy.radius : Math.min(enemy.radius, ground.cell / 2);
  Object.assign(enemy, ground.slide(enemy, step, radius, flies(enemy)));
}

/** @type {(fight: Play.Fight, enemy: Play.Enemy, seconds: number) => void} */
export function enemyAct(fight, enemy, seconds) {
  if (enemy.swing) continueSwing(fight, enemy, enemy.swing);
  const order = enemy.order = fight.encounter.orderFor(enemy.id);
  heal(enemy, order.healing * seconds * enemy.maxHealth);
  if (enemy.swing) return;
  brawl(fight.world, enemy, order);
  beginSwing(fight, enemy, order);
  if (!enemy.swing) walk(fight.world, enemy, order, seconds);
}

/** @type {(enemy: Play.Enemy) => boolean} It holds a right, or swings at the hero. */
export const isAttacker = ({ order, swing }) => order?.role === 'attack' || swing?.attack.aimsAt === 'foe';
