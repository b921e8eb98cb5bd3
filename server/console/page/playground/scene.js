// Draws a world.

import { COLOUR, roleOf } from './colours.js';
import { HITS_WITHIN_REACHES } from './enemies.js';
import { MARK_LASTS_MS } from './fight.js';
import { angleOf, distance, headingAt, headingTo, moved } from './geometry.js';
import { LOW_COVER, WALL, WATER } from './ground.js';
import { DODGE, STRIKE, aimOf, isDodging } from './hero.js';
import { flies } from './world.js';

/** @typedef {import('./pen.js').Pen} Pen */

const MISSILE_MPS = 14;
const FLASH_MS = 130;
const LEAST_RADIUS_PX = 8;
const MOST_LABELLED = 48;
const LABEL_PX = { width: 58, height: 23 };
const GRID_M = 2;
const MARK_COLOURS = { hurt: COLOUR.red, struck: COLOUR.white, healed: COLOUR.green, missed: COLOUR.hero };

/** @type {(pen: Pen) => [Play.Point, Play.Point]} */
const viewOf = ({ centre, half }) => [moved(centre, half, -1), moved(centre, half)];

/** @type {(pen: Pen, ground: Play.Ground, kind: number) => [Play.Point, Play.Point][]} One for each run in a row. */
function runsOf(pen, ground, kind) {
  const [[left, top], [right, bottom]] = viewOf(pen).map((corner) => ground.cellAt(corner));
  /** @type {[Play.Point, Play.Point][]} */
  const runs = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left, first = left; column <= right + 1; column++) {
      if (column <= right && ground.kindOf(column, row) === kind) continue;
      if (column > first) runs.push([ground.cornerOf(first, row), ground.cornerOf(column, row + 1)]);
      first = column + 1;
    }
  }
  return runs;
}

/** @type {(pen: Pen, world: Play.World) => void} */
function drawGround(pen, { ground, hero, setup: { stage } }) {
  const [first, last] = viewOf(pen);
  pen.boxes([[first, last]], { fill: COLOUR.floor });
  const faint = { stroke: COLOUR.line, alpha: 0.06 };
  for (const axis of /** @type {const} */ (['x', 'y'])) {
    for (let at = Math.ceil(first[axis] / GRID_M) * GRID_M; at < last[axis]; at += GRID_M) {
      pen.line([{ ...first, [axis]: at }, { ...last, [axis]: at }], faint);
    }
  }
  for (const ring of [stage.meleeRing, stage.rangedRing, stage.bufferRing]) {
    pen.arc(hero, ring, { ...faint, alpha: 0.2 });
  }
  if (ground.isOpen) return;

  pen.boxes(runsOf(pen, ground, WATER), { fill: COLOUR.water });
  pen.boxes(runsOf(pen, ground, LOW_COVER), { fill: COLOUR.lowCover });
  pen.boxes(runsOf(pen, ground, WALL), { fill: COLOUR.wall });
  for (const door of ground.marked('door')) {
    /** @type {[Play.Point, Play.Point]} */
    const corners = [ground.cornerOf(door.left, door.top), ground.cornerOf(door.right + 1, door.bottom + 1)];
    if (!pen.shows(ground.nearestOf(door, pen.centre), 0)) continue;
    const isShut = ground.shutDoors.has(door);
    const middle = ground.centreOf((door.left + door.right) / 2, (door.top + door.bottom) / 2);
    pen.boxes([corners], { fill: COLOUR.door, alpha: isShut ? 1 : 0.15 });
    if (isShut) pen.text('door', middle, { font: '11px', stroke: COLOUR.floor, fill: COLOUR.text });
  }
}

/**
 * A blow's wedge fills as it winds up, and it lands when that is full. A missile leaves in time to
 * arrive at the same moment.
 * @type {(pen: Pen, world: Play.World, enemy: Play.Enemy, swing: Play.Swing) => void}
 */
function drawSwing(pen, { now, hero }, enemy, { attack, target, isShot, beganAt, landsAt }) {
  const windUp = Math.min(1, (now - beganAt) / (landsAt - beganAt || 1));
  const fading = 1 - Math.max(0, now - landsAt) / FLASH_MS;
  if (fading <= 0) return;
  const heading = headingTo(enemy, target);
  const colour = target === hero ? COLOUR.red : COLOUR.green;
  const isSkill = attack.weight > 0;

  if (target === enemy) {
    pen.arc(enemy, enemy.radius + 1.2 * windUp, { stroke: colour, width: 2, alpha: fading });
  } else if (isShot || target !== hero) {
    const flightMs = Math.min(1000 * distance(enemy, target) / MISSILE_MPS, 0.7 * (landsAt - beganAt)) || 1;
    const flown = Math.min(1, 1 - (landsAt - now) / flightMs);
    pen.line([enemy, target], { stroke: colour, dash: [3, 6], width: 1.5, alpha: (0.2 + 0.5 * windUp) * fading });
    if (flown < 0) return;
    const tip = moved(enemy, heading, flown * distance(enemy, target));
    pen.line([moved(tip, heading, -0.7), tip], { stroke: colour, width: isSkill ? 8 : 5, alpha: 0.6 * fading });
    pen.line([moved(tip, heading, -0.35), tip], { stroke: COLOUR.white, width: isSkill ? 5 : 3, alpha: fading });
  } else {
    const reach = enemy.radius + HITS_WITHIN_REACHES * attack.reach;
    const spread = isSkill ? 0.6 : 0.35;
    pen.wedge(enemy, reach, angleOf(heading), spread, { stroke: colour, alpha: 0.55 * fading });
    pen.wedge(enemy, reach * windUp, angleOf(heading), spread,
      { fill: windUp < 1 ? colour : COLOUR.white, alpha: (0.15 + 0.35 * windUp) * fading });
  }
}

/** @type {(pen: Pen, enemy: Play.Enemy) => void} An arrowhead at the view's edge. */
function pointOut(pen, enemy) {
  const heading = headingTo(pen.centre, enemy);
  const inset = 8 * pen.pixel;
  const reach = Math.min((pen.half.x - inset) / Math.abs(heading.x), (pen.half.y - inset) / Math.abs(heading.y));
  const tip = moved(pen.centre, heading, reach);
  const barbs = [-2.7, 2.7].map((turn) => moved(tip, headingAt(angleOf(heading) + turn), 14 * pen.pixel));
  pen.line([tip, ...barbs], { fill: roleOf(enemy).colour });
}

/** @type {(pen: Pen, body: Play.Body) => number} So that a point can be seen. */
const drawnRadius = (pen, body) => Math.max(body.radius, LEAST_RADIUS_PX * pen.pixel);

/** @type {(pen: Pen, world: Play.World, enemy: Play.Enemy) => void} */
function drawEnemy(pen, { now }, enemy) {
  const radius = drawnRadius(pen, enemy);
  const fill = now - enemy.hurtAt < FLASH_MS ? COLOUR.white : roleOf(enemy).colour;
  /** @type {(turns: number, share: number) => Play.Point} */
  const around = (turns, share) => moved(enemy, headingAt(2 * Math.PI * turns), share * radius);
  if (enemy.order?.brain === 'rage') pen.arc(enemy, radius + 5 * pen.pixel, { fill: COLOUR.rage, alpha: 0.6 });
  if (flies(enemy)) {
    pen.line([around(0.55, 1.9), enemy, around(0.95, 1.9)], { stroke: fill, width: 4 });
  }
  const style = { fill, stroke: COLOUR.page, width: 1.5 };
  if (enemy.type.isRanged) pen.line([0, 0.25, 0.5, 0.75].map((turns) => around(turns, 1.3)), style);
  else pen.arc(enemy, radius, style);
  pen.text(String(enemy.id), enemy, { font: 'bold 10px', fill: COLOUR.page });

  if (enemy.health === enemy.maxHealth) return;
  const left = moved(enemy, { x: -radius, y: -1.3 * radius - 4 * pen.pixel });
  const upTo = (/** @type {number} */ share) => [left, { x: left.x + 2 * radius * share, y: left.y }];
  pen.line(upTo(1), { stroke: COLOUR.page, width: 5 });
  pen.line(upTo(enemy.health / enemy.maxHealth), { stroke: COLOUR.green, width: 3 });
}

/** @type {(enemy: Play.Enemy) => string} */
function doing({ swing, order }) {
  if (swing) return swing.attack.name;
  if (order?.role === 'attack') return 'attacks';
  if (order?.role !== 'wait') return '';
  return order.inLine > 1 ? `waits, no. ${order.inLine}` : order.inLine === 1 ? 'next in line' : 'waits';
}

/** @type {(pen: Pen, enemies: Play.Enemy[]) => void} A label that would cover another is left out. */
function label(pen, enemies) {
  /** @type {Play.Point[]} */
  const taken = [];
  for (const enemy of enemies) {
    const at = { x: enemy.x, y: enemy.y + 1.2 * drawnRadius(pen, enemy) + 8 * pen.pixel };
    const covers = (/** @type {Play.Point} */ { x, y }) =>
      Math.abs(x - at.x) < LABEL_PX.width * pen.pixel && Math.abs(y - at.y) < LABEL_PX.height * pen.pixel;
    if (taken.some(covers)) continue;
    taken.push(at);
    pen.text(enemy.type.name, at, { font: '11px', stroke: COLOUR.floor, fill: COLOUR.text });
    pen.text(doing(enemy), at, { font: '11px', stroke: COLOUR.floor, fill: roleOf(enemy).colour, down: 12 });
  }
}

/** @type {(pen: Pen, world: Play.World) => void} */
function drawHero(pen, world) {
  const { hero, now } = world;
  const radius = drawnRadius(pen, hero);
  const facing = angleOf(hero.facing);
  const aim = aimOf(world);
  if (aim) pen.arc(aim, 1.3 * drawnRadius(pen, aim) + 2 * pen.pixel, { stroke: COLOUR.hero, dash: [3, 4], width: 1.5 });

  const swept = (now - hero.struckAt) / STRIKE.ms;
  if (swept < 1) {
    const reach = hero.radius + STRIKE.reach;
    pen.wedge(hero, reach, facing, 0.45, { fill: COLOUR.hero, alpha: 0.3 * (1 - swept) });
    pen.line([hero, moved(hero, headingAt(facing - 0.45 + 0.9 * swept), reach)], { stroke: COLOUR.hero, width: 3 });
  }
  if (isDodging(world)) {
    const rolled = DODGE.metres * (now - hero.dodgedAt) / DODGE.ms;
    pen.line([moved(hero, hero.dodgeHeading, -Math.min(rolled, 1.5)), hero],
      { stroke: COLOUR.hero, width: 2 * radius / pen.pixel, alpha: 0.25 });
  }
  const fill = COLOUR.white;
  if (now - hero.hurtAt < FLASH_MS) pen.arc(hero, radius + 7 * pen.pixel, { fill: COLOUR.red });
  const alpha = isDodging(world) ? 0.5 : 1;
  const nose = [-0.7, 0, 0.7].map((turn) => moved(hero, headingAt(facing + turn), (turn ? 1 : 1.8) * radius));
  pen.line(nose, { fill, alpha });
  pen.arc(hero, radius, { fill, stroke: COLOUR.hero, width: 2, alpha });

  const ready = (now - hero.dodgedAt) / DODGE.everyMs;
  if (ready < 1) pen.arc(hero, radius + 5 * pen.pixel, { stroke: COLOUR.hero, width: 2 }, 0, 2 * Math.PI * ready);
}

/** @type {(pen: Pen, world: Play.World, mark: Play.Mark) => void} */
function drawMark(pen, { now }, mark) {
  const age = (now - mark.at) / MARK_LASTS_MS;
  if (mark.kind === 'fell') {
    pen.arc(mark, 0.4 + age, { stroke: COLOUR.white, width: 2, alpha: 0.8 * (1 - age) });
  } else {
    // Blows that land together would be written over each other.
    pen.text(mark.text, { x: mark.x + mark.aside * 22 * pen.pixel, y: mark.y }, {
      font: mark.kind === 'missed' ? '12px' : 'bold 15px', fill: MARK_COLOURS[mark.kind], stroke: COLOUR.page,
      alpha: 2 * (1 - age), down: -22 - 30 * age,
    });
  }
}

/** @type {(pen: Pen, world: Play.World) => void} */
export function drawScene(pen, world) {
  pen.begin(world);
  drawGround(pen, world);
  const shown = world.enemies.filter((enemy) => pen.shows(enemy, enemy.radius));
  for (const enemy of world.enemies) if (enemy.swing) drawSwing(pen, world, enemy, enemy.swing);
  if (shown.length <= MOST_LABELLED) label(pen, shown);
  for (const enemy of shown) if (!flies(enemy)) drawEnemy(pen, world, enemy);
  for (const enemy of shown) if (flies(enemy)) drawEnemy(pen, world, enemy);
  drawHero(pen, world);
  for (const mark of world.marks) drawMark(pen, world, mark);
  for (const enemy of world.enemies) if (!pen.shows(enemy, enemy.radius)) pointOut(pen, enemy);
}
