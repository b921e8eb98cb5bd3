// Where everyone starts. The same setup always gives the same places.

import { distance, headingAt, moved } from './geometry.js';
import { FLOOR, cellsOf } from './ground.js';

const MOST_CELLS_SEARCHED = 40000;
const STARTS_TRIED_A_SIDE = 64;
const LOOKS_AROUND_CELLS = 8;
const RAYS = 16;
const SPAWN_POINTS_USED = 4;
const SPAWN_AREA_CELLS = 16; // of a larger one, only the part around its nearest point is used
const ELBOW_ROOM_M = 0.3;
const SCATTER_M = 3;

/** @typedef {Play.Point & {cost: number}} Spot The cheapest are taken first. */

/** @type {(seed: number) => () => number} From 0 to 1, by Lehmer's generator. */
function randomFrom(seed) {
  const modulus = 2 ** 31 - 1;
  let state = seed % (modulus - 1) + 1;
  return () => (state = state * 48271 % modulus) / modulus;
}

/** @type {(ground: Play.Ground, column: number, row: number) => number} Near walls count most. */
function openness(ground, column, row) {
  let score = 0;
  for (let ray = 0; ray < RAYS; ray++) {
    const { x, y } = headingAt(2 * Math.PI * ray / RAYS);
    for (let along = 0; along < LOOKS_AROUND_CELLS; along++) {
      if (ground.kindOf(Math.round(column + x * along), Math.round(row + y * along)) !== FLOOR) break;
      score += LOOKS_AROUND_CELLS - along;
    }
  }
  return score;
}

/** @type {(ground: Play.Ground) => Play.Point} The map's own, or else an open place near its middle. */
export function startOn(ground) {
  if (ground.isOpen) return { x: 0, y: 0 };
  const [start] = ground.marked('start');
  if (start) return ground.centreOf(start.left, start.top);

  const { width, height } = ground;
  const first = ground.cells.indexOf(FLOOR);
  if (first < 0) throw new Error('The map has no floor.');
  let best = { column: first % width, row: Math.floor(first / width), score: 0 };
  for (let row = 0; row < height; row += Math.ceil(height / STARTS_TRIED_A_SIDE)) {
    for (let column = 0; column < width; column += Math.ceil(width / STARTS_TRIED_A_SIDE)) {
      const score = openness(ground, column, row) - Math.hypot(column / width - 0.5, row / height - 0.5);
      if (score > best.score) best = { column, row, score };
    }
  }
  return ground.centreOf(best.column, best.row);
}

/**
 * The floor that can be walked to from some cells, through any doors. Each costs its walk.
 * @type {(ground: Play.Ground, sources: [number, number][]) => Spot[]}
 */
function flood(ground, sources) {
  const indexOf = (/** @type {number[]} */ [column, row]) => row * (ground.width + 2) + column;
  const doors = new Set(ground.marked('door').flatMap(cellsOf).map(indexOf));
  const reached = new Set(sources.map(indexOf));
  const queue = sources.map(([column, row]) => [column, row, 0]);
  for (let next = 0; next < queue.length && queue.length < MOST_CELLS_SEARCHED; next++) {
    const [column, row, steps] = queue[next];
    for (const cell of [[column + 1, row], [column - 1, row], [column, row + 1], [column, row - 1]]) {
      if (reached.has(indexOf(cell))) continue;
      reached.add(indexOf(cell));
      if (ground.kindOf(cell[0], cell[1]) === FLOOR || doors.has(indexOf(cell))) queue.push([...cell, steps + 1]);
    }
  }
  return queue.map(([column, row, steps]) => ({ ...ground.centreOf(column, row), cost: steps * ground.cell }));
}

/** @type {(ground: Play.Ground, hero: Play.Point) => Spot[]} */
function bySpawnPoints(ground, hero) {
  const cells = ground.marked('spawn')
    .map((area) => ({ area, nearest: ground.nearestOf(area, hero) }))
    .sort((a, b) => distance(a.nearest, hero) - distance(b.nearest, hero))
    .slice(0, SPAWN_POINTS_USED)
    .flatMap(({ area, nearest }) => {
      const near = ground.boxAround(nearest, SPAWN_AREA_CELLS * ground.cell);
      return cellsOf({
        left: Math.max(area.left, near.left), right: Math.min(area.right, near.right),
        top: Math.max(area.top, near.top), bottom: Math.min(area.bottom, near.bottom),
      });
    });
  return flood(ground, cells).map((spot) => ({ ...spot, cost: spot.cost * SCATTER_M }));
}

/** @type {(ground: Play.Ground, hero: Play.Point, away: number) => Spot[]} Best is a straight walk. */
function aroundOnMap(ground, hero, away) {
  return flood(ground, [ground.cellAt(hero)]).map((spot) => {
    const detour = Math.max(0, spot.cost - Math.SQRT2 * distance(spot, hero));
    return { ...spot, cost: Math.abs(distance(spot, hero) - away) + detour };
  });
}

/** @type {(hero: Play.Point, away: number, bodies: {radius: number}[]) => Spot[]} */
function aroundInTheOpen(hero, away, bodies) {
  const widest = Math.max(...bodies.map(({ radius }) => radius));
  const apart = 2 * widest + 2 * ELBOW_ROOM_M;
  const spots = [];
  for (let cost = 0; spots.length < 4 * bodies.length; cost += apart) {
    const radius = away + widest + cost;
    const count = Math.min(Math.floor(2 * Math.PI * radius / apart), 4 * bodies.length + 64);
    for (let i = 0; i < count; i++) spots.push({ ...moved(hero, headingAt(2 * Math.PI * i / count), radius), cost });
  }
  return spots;
}

/**
 * Moves each enemy to its place: by the map's spawn points, or else around the hero.
 * @type {(world: Play.World) => void}
 */
export function placeEnemies({ ground, hero, enemies, setup }) {
  const away = setup.stage.bufferRing - 1;
  const random = randomFrom(setup.seed);
  let spots;
  if (ground.isOpen) spots = aroundInTheOpen(hero, away, enemies);
  else spots = ground.marked('spawn').length > 0 ? bySpawnPoints(ground, hero) : aroundOnMap(ground, hero, away);
  for (const spot of spots) spot.cost += SCATTER_M * random();
  spots.sort((a, b) => a.cost - b.cost);

  /** @type {Play.Body[]} */
  const placed = [hero];
  /** @type {(spot: Spot, radius: number) => boolean} */
  const hasRoom = (spot, radius) => ground.fits(spot, radius, false) &&
    placed.every((other) => distance(spot, other) >= radius + other.radius + ELBOW_ROOM_M / 2);

  // Narrowest first, so a spot that was passed over need not be tried again.
  let [next, nextSqueeze] = [0, 0];
  for (const enemy of [...enemies].sort((a, b) => a.radius - b.radius)) {
    while (next < spots.length && !hasRoom(spots[next], enemy.radius)) next++;
    while (next === spots.length && nextSqueeze < spots.length && !hasRoom(spots[nextSqueeze], 0)) nextSqueeze++;
    const spot = spots[next] ?? spots[nextSqueeze];
    if (!spot) throw new Error(`The map has room for only ${placed.length - 1} of these enemies.`);
    placed.push(Object.assign(enemy, { x: spot.x, y: spot.y }));
  }
}
