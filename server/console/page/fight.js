// The view of one fight, live or recorded. It keeps the camera and the chosen enemy.

import { h, render } from './dom.js';
import { SHIELD, drawField, enemyAt, frameAll, frameParty, plinth, wings } from './field.js';
import { clamp, seconds } from './format.js';
import { pacingChart } from './pacing.js';
import { attackersPanel, enemyPanel, rosterPanel } from './panels.js';
import { partyPanel } from './party.js';
import { timeline } from './timeline.js';
import { turnsPanel } from './turns.js';

const LARGEST_OVERVIEW_M = 64;
const SHORTEST_DRAG = 5; // pixels. A hand shakes as it clicks.
const TURN_KEYS = { attacking: 'attacked', pursuing: 'moved', waiting: 'passed, or yet to act', idle: 'down' };
const SCALES = { least: 0.05, most: 300 };

/** @type {(snapshot: Snapshot) => string} */
export function caption({ stage, policy, frame, time }) {
  return `${stage} · ${policy} · frame ${frame} · ${seconds(time)}`;
}

/** @type {(snapshot: Snapshot) => Shape} */
function legend({ map, allies, enemies, turnBased }) {
  const key = (/** @type {string} */ kind, /** @type {string} */ label) =>
    h('span', { class: kind }, h('i.dot'), label);
  const sign = (/** @type {string} */ d, /** @type {string} */ label) =>
    h('span', {}, h('svg', { viewBox: '-9 -9 18 19' }, h('path', { d })), label);
  return h('div.legend', {},
    turnBased
      ? [Object.entries(TURN_KEYS).map(([role, label]) => key(role, label)), key('turn', 'latest turn')]
      : ['attacking', 'waiting', 'pursuing', 'roaming', 'returning', 'idle'].map((role) => key(role, role)),
    key('ranged', 'ranged'),
    sign(plinth(4), 'standing'),
    enemies.some(({ movement }) => movement === 'fly') && sign(wings(0), 'flyer'),
    allies.length > 0 && key('ally', 'ally'),
    map && [key('wall', 'wall'), key('low-cover', 'low cover'), key('water', 'water'), sign(SHIELD, 'its cover')]);
}

export class FightView {
  /** @param {Visit} visit */
  constructor({ root, signal }) {
    this.root = root;
    this.selected = 0;
    this.pointed = 0; // the enemy that a click would pick
    this.opened = 0; // the player whose panel shows everything, in a large party
    /** @type {import('./field.js').Scene | undefined} As it was last drawn. */
    this.scene = undefined;
    /** @type {'all' | 'party' | 'free' | undefined} */
    this.framing = undefined;
    /** @type {import('./field.js').Camera} */
    this.camera = { centre: [0, 0], scale: 1, width: 0, height: 0 };
    this.zoom = 1;
    this.dragged = 0;
    /** @type {Snapshot[]} */
    this.snapshots = [];
    /** @type {Content} */
    this.controls = null;
    this.drawDue = false;
    root.className = 'fight';
    addEventListener('resize', () => this.redraw(), { signal });
  }

  /**
   * @param {Snapshot[]} snapshots the one to show, after those that led up to it; or none yet
   * @param {Content} controls
   */
  show(snapshots, controls) {
    Object.assign(this, { snapshots, controls });
    this.redraw();
  }

  redraw() {
    if (this.drawDue) return;
    this.drawDue = true;
    requestAnimationFrame(() => {
      this.drawDue = false;
      this.draw();
      if (this.measureField()) this.draw();
    });
  }

  /** @param {Partial<FightView>} change */
  set(change) {
    Object.assign(this, change);
    this.redraw();
  }

  /** Returns whether the field's size has changed. */
  measureField() {
    const field = this.root.querySelector('.field > svg');
    if (!field) return false;
    const { clientWidth: width, clientHeight: height } = field;
    const changed = width !== this.camera.width || height !== this.camera.height;
    Object.assign(this.camera, { width, height });
    return changed;
  }

  /** @param {Snapshot} snapshot */
  aimCamera(snapshot) {
    const { map } = snapshot;
    const small = map && Math.max(map.width, map.height) * map.cell <= LARGEST_OVERVIEW_M;
    this.framing = this.framing || (small ? 'all' : 'party');
    if (this.framing === 'free') return;
    const frame = this.framing === 'all' ? frameAll : frameParty;
    this.camera = frame(snapshot, this.camera.width, this.camera.height);
    this.camera.scale *= this.zoom;
  }

  /** @param {WheelEvent} event */
  onWheel(event) {
    event.preventDefault();
    const { centre, scale, width, height } = this.camera;
    const closer = clamp(scale * Math.exp(-event.deltaY / 500), SCALES.least, SCALES.most);
    if (this.framing === 'party') {
      this.zoom *= closer / scale;
    } else {
      // What is under the pointer stays there.
      const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
      const shift = 1 / scale - 1 / closer;
      centre[0] += (event.clientX - box.left - width / 2) * shift;
      centre[1] += (event.clientY - box.top - height / 2) * shift;
      this.framing = 'free';
    }
    this.camera.scale = closer;
    this.redraw();
  }

  /** @param {PointerEvent} event */
  enemyUnder(event) {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    return this.scene ? enemyAt(this.scene, [event.clientX - box.left, event.clientY - box.top]) : 0;
  }

  /** @param {PointerEvent} event An enemy may have moved on by the end of a click. */
  onPointerDown(event) {
    this.set({ selected: this.enemyUnder(event) || this.selected, dragged: 0 });
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  onPointerMove(event) {
    if (!(/** @type {Element} */ (event.currentTarget)).hasPointerCapture(event.pointerId)) {
      const pointed = this.enemyUnder(event);
      if (pointed !== this.pointed) this.set({ pointed });
      return;
    }
    this.dragged += Math.hypot(event.movementX, event.movementY);
    if (this.dragged < SHORTEST_DRAG) return;
    this.camera.centre[0] -= event.movementX / this.camera.scale;
    this.camera.centre[1] -= event.movementY / this.camera.scale;
    this.set({ framing: 'free' });
  }

  /** @param {Snapshot} snapshot */
  field(snapshot) {
    this.aimCamera(snapshot);
    this.scene = { camera: this.camera, snapshot, selected: this.selected, pointed: this.pointed };
    const choice = (/** @type {'all' | 'party'} */ framing, /** @type {string} */ label) => h('button',
      { class: this.framing === framing && 'current', onclick: () => this.set({ framing, zoom: 1 }) }, label);
    return h('section.panel.field', {},
      h('svg', {
        class: this.pointed > 0 && 'pointing',
        onpointerleave: () => this.set({ pointed: 0 }),
        onwheel: this.onWheel.bind(this),
        onpointerdown: this.onPointerDown.bind(this),
        onpointermove: this.onPointerMove.bind(this),
      }, this.camera.width > 0 && drawField(this.scene)),
      h('div.foot', {}, legend(snapshot),
        h('div.choices', {}, choice('all', 'Everything'), choice('party', 'Follow players'))));
  }

  draw() {
    const { snapshots, selected } = this;
    const snapshot = snapshots[snapshots.length - 1];
    const select = (/** @type {number} */ id) => this.set({ selected: id });
    this.root.classList.toggle('co-op', Boolean(snapshot) && snapshot.players.length > 1);
    render(this.root, h('div.controls', {}, this.controls), snapshot && [
      this.field(snapshot),
      h('div.charts', {},
        snapshot.pacing && pacingChart(snapshot.pacing),
        snapshot.turnBased ? turnsPanel(snapshot, selected, select) : timeline(snapshots, selected, select)),
      h('aside', {},
        partyPanel(snapshot, this.opened, (opened) => this.set({ opened })),
        h('div.foes', {},
          enemyPanel(snapshot, selected),
          rosterPanel(snapshot, selected, select),
          attackersPanel(snapshot, selected, select))),
    ]);
  }
}
