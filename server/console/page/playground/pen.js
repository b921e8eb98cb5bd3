// A canvas that is drawn on in metres, through a camera that follows the hero.

import { clamp } from '../format.js';
import { moved } from './geometry.js';

const RINGS_IN_VIEW = 2.15; // The shorter side shows this many of the buffer ring's radius,
const VIEW_M = { least: 12, most: 60 }; // within these bounds.
const CAMERA_LAG_MS = 160;

/** @typedef {{fill?: string, stroke?: string, width?: number, dash?: number[], alpha?: number}} Style In pixels. */

/** @type {(wanted: number, first: number, length: number, inView: number) => number} */
function keptOnMap(wanted, first, length, inView) {
  return length <= inView ? first + length / 2 : clamp(wanted, first + inView / 2, first + length - inView / 2);
}

export class Pen {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
    /** @type {Play.World | null} */
    this.world = null;
    this.drawnAt = 0;
    this.centre = { x: 0, y: 0 };
    /** From the centre to a corner of the view. */
    this.half = { x: 1, y: 1 };
    /** In metres. */
    this.pixel = 1;
  }

  /**
   * Fits the canvas to its element, and aims the camera.
   * @param {Play.World} world
   */
  begin(world) {
    const { canvas } = this;
    const { ground, hero } = world;
    const [width, height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    const shorterSide = clamp(RINGS_IN_VIEW * world.setup.stage.bufferRing, VIEW_M.least, VIEW_M.most);
    this.pixel = shorterSide / Math.min(width, height);
    this.half = { x: width * this.pixel / 2, y: height * this.pixel / 2 };

    const margin = 2; // so that the hero is never under the health bar
    const wanted = ground.isOpen ? hero : {
      x: keptOnMap(hero.x, ground.origin.x - margin, ground.width * ground.cell + 2 * margin, 2 * this.half.x),
      y: keptOnMap(hero.y, ground.origin.y - margin, ground.height * ground.cell + 2 * margin, 2 * this.half.y),
    };
    const share = world === this.world && world.now > 0 ? 1 - Math.exp((this.drawnAt - world.now) / CAMERA_LAG_MS) : 1;
    this.centre = moved(this.centre, moved(wanted, this.centre, -1), share);
    [this.world, this.drawnAt] = [world, world.now];
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  }

  /** @param {Play.Point} point @returns {[number, number]} */
  toPixels({ x, y }) {
    return [(x - this.centre.x + this.half.x) / this.pixel, (y - this.centre.y + this.half.y) / this.pixel];
  }

  /** @param {Play.Point} point @param {number} margin */
  shows({ x, y }, margin) {
    return Math.abs(x - this.centre.x) < this.half.x + margin && Math.abs(y - this.centre.y) < this.half.y + margin;
  }

  /** @param {Style} style @param {(path: CanvasPath) => void} trace in pixels */
  paint({ fill, stroke, width = 1, dash = [], alpha = 1 }, trace) {
    const { context } = this;
    context.beginPath();
    trace(context);
    Object.assign(context, {
      globalAlpha: clamp(alpha, 0, 1), fillStyle: fill, strokeStyle: stroke, lineWidth: width,
      lineCap: 'round', lineJoin: 'round',
    });
    context.setLineDash(dash);
    if (fill) context.fill();
    if (stroke) context.stroke();
  }

  /** @param {Play.Point} centre @param {number} radius @param {Style} style */
  arc(centre, radius, style, from = 0, to = 2 * Math.PI) {
    this.paint(style, (path) => path.arc(...this.toPixels(centre), Math.max(0, radius) / this.pixel, from, to));
  }

  /**
   * @param {Play.Point} centre @param {number} radius
   * @param {number} angle @param {number} spread to each side @param {Style} style
   */
  wedge(centre, radius, angle, spread, style) {
    this.paint(style, (path) => {
      path.moveTo(...this.toPixels(centre));
      path.arc(...this.toPixels(centre), radius / this.pixel, angle - spread, angle + spread);
      path.closePath();
    });
  }

  /** @param {Play.Point[]} points @param {Style} style closes the line if it has a fill */
  line(points, style) {
    this.paint(style, (path) => {
      for (const point of points) path.lineTo(...this.toPixels(point));
      if (style.fill) path.closePath();
    });
  }

  /** @param {[Play.Point, Play.Point][]} corners two opposite ones of each @param {Style} style */
  boxes(corners, style) {
    this.paint(style, (path) => {
      for (const pair of corners) {
        const [left, top, right, bottom] = pair.flatMap((corner) => this.toPixels(corner)).map(Math.round);
        path.rect(left, top, right - left, bottom - top);
      }
    });
  }

  /** @param {string} words @param {Play.Point} at @param {Style & {font: string, down?: number}} style */
  text(words, at, { font, fill, stroke, alpha = 1, down = 0 }) {
    const [x, y] = this.toPixels(at);
    const { context } = this;
    Object.assign(context, {
      font: `${font} system-ui, sans-serif`, textAlign: 'center', textBaseline: 'middle',
      globalAlpha: clamp(alpha, 0, 1), fillStyle: fill, strokeStyle: stroke, lineWidth: 3,
    });
    context.setLineDash([]);
    if (stroke) context.strokeText(words, x, y + down);
    context.fillText(words, x, y + down);
  }
}
