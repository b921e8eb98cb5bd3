// Where everyone starts. The same setup always gives the same places.

import { distance, headingAt, moved } from './geometry.js';
import { FLOOR, cellsOf, holds } from './ground.js';

const MOST_CELLS_SEARCHED = 40000;
const STARTS_TRIED_A_SIDE = 64;
const LOOKS_AROUND_CELLS = 8;
const RAYS = 16;
const SPAWN_POINTS_USED = 4;
const SPAWN_AREA_CELLS = 16; // of a larger one, only the part around its nearest point is used
const ELBOW_ROOM_M = 0.3;
const SCATTER_M = 3;
const BEHIND_A_DOOR_M = 1000;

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
 * The floor that can be walked to from some cells. Each costs its walk.
 * @type {(ground: Play.Ground, sources: [number, number][], openDoors?: Play.Landmark[]) => Spot[]}
 */
function flood(ground, sources, openDoors = ground.marked('door')) {
  const indexOf = (/** @type {number[]} */ [column, row]) => row * (ground.width + 2) + column;
  const doors = new Set(openDoors.flatMap(cellsOf).map(indexOf));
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

/**
 * Only the spawn points that the hero can walk to count, or the fight could never be won.
 * @type {(ground: Play.Ground, reachable: Spot[]) => Spot[]} `reachable` has the shortest walks first.
 */
function bySpawnPoints(ground, reachable) {
  const areas = ground.marked('spawn');
  /** @type {Map<Play.Landmark, Play.Point>} Those in use, and where the hero would first come to each. */
  const entrances = new Map();
  /** @type {[number, number][]} */
  const cells = [];
  for (const spot of reachable) {
    const cell = ground.cellAt(spot);
    const area = (entrances.size < SPAWN_POINTS_USED ? areas : [...entrances.keys()]).find((box) => holds(box, cell));
    if (!area) continue;
    const entrance = entrances.get(area) ?? spot;
    entrances.set(area, entrance);
    if (distance(spot, entrance) <= SPAWN_AREA_CELLS * ground.cell) cells.push(cell);
  }
  return flood(ground, cells).map((spot) => ({ ...spot, cost: spot.cost * SCATTER_M }));
}

/**
 * Best is a straight walk of `away` metres. Behind a door is the last resort, as no fight comes of it.
 * @type {(ground: Play.Ground, hero: Play.Point, away: number, reachable: Spot[]) => Spot[]}
 */
function aroundOnMap(ground, hero, away, reachable) {
  const onThisSide = new Set(flood(ground, [ground.cellAt(hero)], []).map(({ x, y }) => `${x},${y}`));
  return reachable.map(({ x, y, cost }) => {
    const straight = distance({ x, y }, hero);
    const detour = Math.max(0, cost - Math.SQRT2 * straight) + (onThisSide.has(`${x},${y}`) ? 0 : BEHIND_A_DOOR_M);
    return { x, y, cost: Math.abs(straight - away) + detour };
  });
}

/** @type {(ground: Play.Ground, hero: Play.Point, away: number) => Spot[]} */
function onMap(ground, hero, away) {
  const reachable = flood(ground, [ground.cellAt(hero)]);
  const spots = bySpawnPoints(ground, reachable);
  return spots.length > 0 ? spots : aroundOnMap(ground, hero, away, reachable);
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
  const spots = ground.isOpen ? aroundInTheOpen(hero, away, enemies) : onMap(ground, hero, away);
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
