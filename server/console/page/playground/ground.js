// One fight's copy of a map: walls, sight and doors. With no map, all is floor.

import { clamp } from '../format.js';
import { distance, lengthOf, moved, scaled } from './geometry.js';

export const [FLOOR, WALL, LOW_COVER, WATER] = [0, 1, 2, 3];

const SHIELDS_WITHIN_CELLS = 1.5;
const WIDEST_IN_CELLS = 8; // A wider body counts as this wide, which bounds the cells to look at.
const NARROWEST_M = 0.04; // Or else a point would pass through walls.
const SNUG = 0.96; // so that a body as wide as a passage gets through
const MOST_PUSHES = 3;

/** @type {(least: Play.Point, most: Play.Point, point: Play.Point) => Play.Point} */
const within = (least, most, { x, y }) => ({ x: clamp(x, least.x, most.x), y: clamp(y, least.y, most.y) });

export class Ground {
  /** @param {Play.GameMap | null} map */
  constructor(map) {
    this.isOpen = !map;
    this.width = map?.width ?? 0;
    this.height = map?.height ?? 0;
    this.cell = map?.cell ?? 1;
    this.origin = { x: map?.origin[0] ?? 0, y: map?.origin[1] ?? 0 };
    this.cells = new TextEncoder().encode(map?.cells).map((digit) => digit - '0'.charCodeAt(0));
    this.landmarks = map?.landmarks ?? [];
    this.shutDoors = new Set(this.marked('door'));
  }

  /** @param {Play.Landmark['kind']} kind */
  marked(kind) {
    return this.landmarks.filter((landmark) => landmark.kind === kind);
  }

  /** @param {number} column @param {number} row */
  kindOf(column, row) {
    if (this.isOpen) return FLOOR;
    const isOn = column >= 0 && row >= 0 && column < this.width && row < this.height;
    return isOn ? this.cells[row * this.width + column] : WALL;
  }

  /** @param {Play.Point} point @returns {[number, number]} its column and row */
  cellAt({ x, y }) {
    return [Math.floor((x - this.origin.x) / this.cell), Math.floor((y - this.origin.y) / this.cell)];
  }

  /** @param {number} column @param {number} row */
  cornerOf(column, row) {
    return moved(this.origin, { x: column, y: row }, this.cell);
  }

  /** @param {number} column @param {number} row */
  centreOf(column, row) {
    return this.cornerOf(column + 0.5, row + 0.5);
  }

  /** @param {Play.Box} box @param {Play.Point} point */
  nearestOf(box, point) {
    return within(this.cornerOf(box.left, box.top), this.cornerOf(box.right + 1, box.bottom + 1), point);
  }

  /** @param {Play.Point} centre @param {number} radius @returns {Play.Box} */
  boxAround(centre, radius) {
    const [left, top] = this.cellAt(moved(centre, { x: -radius, y: -radius }));
    const [right, bottom] = this.cellAt(moved(centre, { x: radius, y: radius }));
    return { left, top, right, bottom };
  }

  /**
   * The nearest point that a disc may not overlap and does; or null.
   * @param {Play.Point} centre @param {number} radius @param {boolean} flies
   */
  obstacleTo(centre, radius, flies) {
    if (this.isOpen) return null;
    const box = this.boxAround(centre, radius);
    let nearest = null;
    for (let row = box.top; row <= box.bottom; row++) {
      for (let column = box.left; column <= box.right; column++) {
        const kind = this.kindOf(column, row);
        if (flies ? kind !== WALL : kind === FLOOR) continue;
        const point = within(this.cornerOf(column, row), this.cornerOf(column + 1, row + 1), centre);
        if (distance(point, centre) < (nearest ? distance(nearest, centre) : radius)) nearest = point;
      }
    }
    return nearest;
  }

  /** @param {number} radius @returns {number} how much of it counts against walls */
  footprint(radius) {
    return SNUG * clamp(radius, NARROWEST_M, this.cell * WIDEST_IN_CELLS / 2);
  }

  /** @param {Play.Point} centre @param {number} radius @param {boolean} flies */
  fits(centre, radius, flies) {
    return !this.obstacleTo(centre, this.footprint(radius), flies);
  }

  /**
   * Where a step leads, turned along any wall in its way. A body that is too wide for where it
   * stands counts as one cell wide.
   * @param {Play.Point} from @param {Play.Point} step @param {number} radius @param {boolean} flies
   */
  slide(from, step, radius, flies) {
    if (this.isOpen) return moved(from, step);
    const footprint = this.footprint(this.fits(from, radius, flies) ? radius : Math.min(radius, this.cell / 2));
    const parts = Math.ceil(lengthOf(step) / (footprint / 2));
    for (let done = 0; done < parts; done++) {
      const to = this.pushedClear(moved(from, step, 1 / parts), footprint, flies);
      if (!to) break;
      from = to;
    }
    return { x: from.x, y: from.y };
  }

  /** @param {Play.Point} centre @param {number} radius @param {boolean} flies @returns null if it is wedged */
  pushedClear(centre, radius, flies) {
    for (let pushes = 0; pushes <= MOST_PUSHES; pushes++) {
      const obstacle = this.obstacleTo(centre, radius, flies);
      if (!obstacle) return centre;
      const apart = distance(centre, obstacle);
      if (apart === 0) break;
      centre = moved(obstacle, scaled(moved(centre, obstacle, -1), 1.001 * radius / apart));
    }
    return null;
  }

  /**
   * @param {Play.Point} attacker @param {Play.Point} target
   * @returns {'none' | 'partial' | 'full'} what shields the target
   */
  cover(attacker, target) {
    if (this.isOpen) return 'none';
    const cells = distance(attacker, target) / this.cell;
    const line = moved(attacker, target, -1);
    let isShielded = false;
    for (let along = 0.25; along < cells; along += 0.25) {
      const kind = this.kindOf(...this.cellAt(moved(target, line, along / cells)));
      if (kind === WALL) return 'full';
      if (kind === LOW_COVER && along <= SHIELDS_WITHIN_CELLS) isShielded = true;
    }
    return isShielded ? 'partial' : 'none';
  }

  /** @param {Play.Point} a @param {Play.Point} b */
  canSee(a, b) {
    return this.cover(a, b) !== 'full';
  }

  /** @param {Play.Landmark} door @returns {Play.Point[]} the centres of its cells */
  open(door) {
    this.shutDoors.delete(door);
    return cellsOf(door).map(([column, row]) => {
      this.cells[row * this.width + column] = FLOOR;
      return this.centreOf(column, row);
    });
  }
}

/** @type {(box: Play.Box) => [number, number][]} */
export function cellsOf({ left, top, right, bottom }) {
  const across = right - left + 1;
  return Array.from({ length: across * (bottom - top + 1) },
    (_, index) => [left + index % across, top + Math.floor(index / across)]);
}

/** @type {(box: Play.Box, cell: [number, number]) => boolean} */
export const holds = ({ left, top, right, bottom }, [column, row]) =>
  column >= left && column <= right && row >= top && row <= bottom;
