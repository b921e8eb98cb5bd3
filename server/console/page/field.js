// A fight from above. As in a map file, y runs down the screen.

import { h } from './dom.js';
import { ATTACKING, ROLES, clamp, nameOf } from './format.js';
import { latestTurns } from './turns.js';

/**
 * @typedef {{centre: Point, scale: number, width: number, height: number}} Camera in pixels a metre
 * @typedef {{camera: Camera, snapshot: Snapshot, selected: number, pointed?: number}} Scene
 */

const SECTORS = 8;
const GROUND_COLOURS = [[27, 33, 45], [62, 71, 92], [112, 94, 58], [24, 66, 104]];
const MOST_LABELS = 16;
const LONGEST_LABEL = 32;
const REACH = 9; // pixels beyond its body within which a click picks an enemy
const CROWD = 48; // enemies. Above this, only attackers and the chosen enemy show their routes.
export const SHIELD = 'M0-8l7 2v6q0 6-7 9q-7-3-7-9v-6z';

/** @type {(r: number) => string} For a body of this radius. */
export const wings = (r) => [-1, 1].map((side) => `M${side * r} -1l${side * 5} -6l${side * 4} 5`).join('');

/** @type {(r: number) => string} The same. */
export const plinth = (r) => `M${-r - 2} ${r + 3}h${2 * r + 4}`;

/** @type {(name: string) => string} */
function label(name) {
  const letters = Array.from(name);
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join('')}…` : name;
}

/** @type {WeakMap<GridMap, string>} */
const pictures = new WeakMap();

/** @type {(map: GridMap) => string} An image with a pixel for each cell. */
function pictureOf(map) {
  const known = pictures.get(map);
  if (known) return known;
  const pixels = new ImageData(map.width, map.height);
  pixels.data.fill(255);
  for (let cell = 0; cell < map.cells.length; cell++) {
    pixels.data.set(GROUND_COLOURS[Number(map.cells[cell])], 4 * cell);
  }
  const canvas = document.createElement('canvas');
  Object.assign(canvas, { width: map.width, height: map.height });
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d')).putImageData(pixels, 0, 0);
  const picture = canvas.toDataURL();
  pictures.set(map, picture);
  return picture;
}

/** @type {(camera: Camera, point: Point) => Point} */
function project({ centre, scale, width, height }, [x, y]) {
  return [width / 2 + (x - centre[0]) * scale, height / 2 + (y - centre[1]) * scale];
}

/** @type {(camera: Camera, point: Point) => string} */
const moveTo = (camera, point) => `translate(${project(camera, point)})`;

/** @type {(camera: Camera, points: Point[]) => string} */
const pathThrough = (camera, points) => `M${points.map((at) => project(camera, at)).join('L')}`;

/** @type {(camera: Camera, actor: Actor) => number} */
const sizeOf = (camera, actor) => Math.max(5.5, actor.radius * camera.scale);

/** @type {(camera: Camera, map: GridMap | undefined) => Content} */
function ground(camera, map) {
  const [x, y] = project(camera, map ? map.origin : [0, 0]);
  const step = (map ? map.cell : 1) * camera.scale;
  const area = map
    ? { x, y, width: map.width * step, height: map.height * step }
    : { width: camera.width, height: camera.height };
  return [
    map ? h('image.map', { ...area, href: pictureOf(map) }) : h('rect.floor', area),
    h('pattern', { id: 'cells', x, y, width: step, height: step, patternUnits: 'userSpaceOnUse' },
      h('path.gridline', { d: `M${step} 0H0V${step}` })),
    step >= 10 && h('rect', { ...area, fill: 'url(#cells)' }),
  ];
}

/** @type {(scene: Scene, player: Player) => Shape} */
function rings({ camera, snapshot }, player) {
  const outer = snapshot.rings[snapshot.rings.length - 1].radius * camera.scale;
  const spokes = Array.from({ length: SECTORS }, (_, sector) => {
    const angle = 2 * Math.PI * (sector + 0.5) / SECTORS;
    return `M0 0L${outer * Math.cos(angle)} ${outer * Math.sin(angle)}`;
  });
  const slots = snapshot.rings.flatMap((ring) => ring.slots)
    .map(([x, y]) => `M${x * camera.scale} ${y * camera.scale}`);
  return h('g', { transform: moveTo(camera, player.at) },
    snapshot.rings.map((ring) => h('circle.ring', { r: ring.radius * camera.scale })),
    h('path.sectors', { d: spokes.join('') }),
    h('path.slots', { d: slots.map((slot) => `${slot}h0`).join('') }),
    h('path.blocked', {
      d: player.blockedSlots.map((slot) => `${slots[slot]}m-4-4l8 8m0-8l-8 8`).join(''),
    }));
}

/** @type {(scene: Scene, enemy: Enemy) => Shape} Where it is going, and whom it attacks or helps. */
function intentions({ camera, snapshot, selected }, enemy) {
  const { at, place, cover, swing, route } = enemy;
  const target = [...snapshot.players, ...snapshot.allies].find(({ id }) => id === enemy.target);
  const supports = swing && 'beneficiary' in swing;
  const helped = supports && snapshot.enemies.find(({ id }) => id === swing.beneficiary);
  const way = route.length > 0 ? route : place && [place];
  return h('g.intent', { class: [ROLES[enemy.role], enemy.id === selected && 'selected'] },
    way && h('path.route', { d: pathThrough(camera, [at, ...way]) }),
    place && h('circle.place', { transform: moveTo(camera, place), r: 0.7 * sizeOf(camera, enemy) }),
    cover && h('path.cover', { transform: moveTo(camera, cover), d: SHIELD }),
    helped && h('path.aid', { d: pathThrough(camera, [at, helped.at]) }),
    target && enemy.role === ATTACKING &&
      h('path.aim', { class: swing && !supports && 'swinging', d: pathThrough(camera, [at, target.at]) }));
}

/** @type {(actor: Actor, radius: number) => Content} */
function healthBar({ health, maxHealth }, radius) {
  const half = Math.max(radius, 9);
  const start = `M${-half} ${-radius - 7}`;
  return health > 0 && health < maxHealth && [
    h('path.wound', { d: `${start}h${2 * half}` }),
    h('path.life', { d: `${start}h${2 * half * health / maxHealth}` }),
  ];
}

/** @type {(scene: Scene, enemy: Enemy) => Shape} */
function enemyMarker({ camera, snapshot, selected, pointed }, enemy) {
  const r = sizeOf(camera, enemy);
  const tip = 1.4 * r;
  const { id, swing } = enemy;
  const classes = [ROLES[enemy.role], enemy.enraged && 'enraged', enemy.health <= 0 && 'down'];
  const named = id === selected || (snapshot.enemies.length <= MOST_LABELS && camera.scale > 16);
  const progress = swing ? clamp((snapshot.time - swing.since) / swing.length, 0, 1) : 0;
  return h('g.enemy', { key: id, class: classes, 'data-enemy': id, transform: moveTo(camera, enemy.at) },
    h('circle.reach', { class: id === selected ? 'selected' : id === pointed && 'pointed', r: r + REACH }),
    enemy.movement === 'fly' && h('path.wings', { d: wings(r) }),
    enemy.stands && h('path.plinth', { d: plinth(enemy.ranged ? tip : r) }),
    enemy.ranged
      ? h('path.body', { d: `M0 ${-tip}L${tip} 0L0 ${tip}L${-tip} 0z` })
      : h('circle.body', { r }),
    swing && h('circle.progress',
      { class: 'beneficiary' in swing && 'support', r: r + 4, pathLength: 1, 'stroke-dasharray': `${progress} 1` }),
    r >= 7 && String(id).length <= r / 4 && h('text.id', {}, id),
    named && h('text.label', { y: r + 19 }, label(enemy.type), enemy.level > 1 && ` L${enemy.level}`),
    healthBar(enemy, r));
}

/** @type {(scene: Scene, player: Player) => Shape} */
function playerMarker({ camera }, player) {
  const r = Math.max(7, sizeOf(camera, player));
  return h('g.hero', { class: player.health <= 0 && 'down', transform: moveTo(camera, player.at) },
    player.facing !== 0 && // A game that reports no facing always has 0.
      h('path.body', { d: `M${r + 7} 0l-9-6v12z`, transform: `rotate(${player.facing * 180 / Math.PI})` }),
    h('circle.body', { r }),
    h('text.label', { y: r + 16 }, label(nameOf(player))),
    healthBar(player, r));
}

/** @type {(scene: Scene, ally: Ally) => Content} */
function tether({ camera, snapshot }, ally) {
  const owner = snapshot.players.find(({ id }) => id === ally.owner);
  return owner && ally.health > 0 && h('path.tether', { d: pathThrough(camera, [ally.at, owner.at]) });
}

/** @type {(scene: Scene, ally: Ally) => Shape} */
function allyMarker({ camera }, ally) {
  const r = sizeOf(camera, ally);
  return h('g.ally', { class: ally.health <= 0 && 'down', transform: moveTo(camera, ally.at) },
    h('circle.body', { r }),
    healthBar(ally, r));
}

/** @type {(scene: Scene) => Content} Under those whose turn it last was. */
function turnMarks({ camera, snapshot }) {
  return latestTurns(snapshot).map((enemy) =>
    h('circle.turn', { transform: moveTo(camera, enemy.at), r: sizeOf(camera, enemy) + 6 }));
}

/**
 * Markers overlap in a crowd, so the nearest centre counts, and not the marker on top. Clicks go
 * round enemies that stand on the very same spot.
 * @type {(scene: Scene, pixel: Point) => number} Its id, or 0.
 */
export function enemyAt({ camera, snapshot, selected }, [x, y]) {
  const near = snapshot.enemies.flatMap((enemy) => {
    const [left, top] = project(camera, enemy.at);
    const distance = Math.hypot(left - x, top - y);
    return distance <= sizeOf(camera, enemy) + REACH ? [{ id: enemy.id, distance }] : [];
  });
  const least = Math.min(...near.map(({ distance }) => distance));
  const nearest = near.filter(({ distance }) => distance === least).map(({ id }) => id);
  return nearest[(nearest.indexOf(selected) + 1) % nearest.length] || 0;
}

/** @type {(scene: Scene) => Content} */
export function drawField(scene) {
  const { players, allies, enemies, map, turnBased } = scene.snapshot;
  const notable = enemies.filter(({ id, role }) =>
    enemies.length <= CROWD || role === ATTACKING || id === scene.selected);
  return [
    h('g', {}, ground(scene.camera, map)),
    h('g', {}, turnBased ? turnMarks(scene) : players.map((player) => rings(scene, player))),
    h('g', {}, allies.map((ally) => tether(scene, ally))),
    h('g', {}, notable.map((enemy) => intentions(scene, enemy))),
    h('g', {}, enemies.map((enemy) => enemyMarker(scene, enemy))),
    h('g', {}, allies.map((ally) => allyMarker(scene, ally))),
    h('g', {}, players.map((player) => playerMarker(scene, player))),
  ];
}

/** @type {(points: Point[], margin: number, width: number, height: number) => Camera} */
function framing(points, margin, width, height) {
  const [across, down] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return { middle: (least + most) / 2, span: most - least + 2 * margin };
  });
  const scale = Math.min(width / across.span, height / down.span);
  return { centre: [across.middle, down.middle], scale, width, height };
}

/** @type {(snapshot: Snapshot, width: number, height: number) => Camera} */
export function frameParty({ players, enemies, rings: [, , buffer] }, width, height) {
  const points = (players.length > 0 ? players : enemies).map((actor) => actor.at);
  return framing(points.length > 0 ? points : [[0, 0]], 1.2 * buffer.radius, width, height);
}

/** @type {(snapshot: Snapshot, width: number, height: number) => Camera} */
export function frameAll({ map, players, allies, enemies, rings: [, , buffer] }, width, height) {
  if (!map) {
    const points = [...players, ...allies, ...enemies].map((actor) => actor.at);
    return framing(points.length > 0 ? points : [[0, 0]], buffer.radius, width, height);
  }
  const [x, y] = map.origin;
  return framing([[x, y], [x + map.width * map.cell, y + map.height * map.cell]], 0, width, height);
}
