// The frames of a recorded encounter around one position, fetched as they are needed.

import { ask } from './api.js';
import { clamp } from './format.js';
import { PATIENCE_MS } from './surveys.js';

/** About a megabyte's worth, counted once for each frame. */
const ENEMIES_A_FETCH = 3000;
const MOST_FRAMES_A_FETCH = 120;
const FETCHES_KEPT = 4;

export class FrameCache {
  /**
   * @param {string} name of the file
   * @param {number} encounter
   * @param {AbortSignal} signal
   * @param {() => void} onChange
   */
  constructor(name, encounter, signal, onChange) {
    this.query = { name, encounter, timeline: 1, patience: PATIENCE_MS };
    this.signal = signal;
    this.onChange = onChange;
    this.length = 0;
    this.runLength = 1;
    /** @type {Map<number, Snapshot>} */
    this.frames = new Map();
    this.position = 0;
    /** @type {number | undefined} A time that was sought, until the daemon has said which frame it is. */
    this.soughtTime = undefined;
    this.fetching = false;
    /** @type {number | undefined} How much of the file the daemon has replayed, while that takes long. */
    this.progress = undefined;
    /** @type {unknown} */
    this.failure = null;
  }

  /** @param {RecordedEncounter} [encounter] as the file now has it, if at all */
  reset(encounter) {
    this.frames = new Map();
    this.length = encounter ? encounter.frames : 0;
    if (!encounter) return;
    this.runLength = clamp(Math.ceil(ENEMIES_A_FETCH / (encounter.enemyCount + 1)), 2, MOST_FRAMES_A_FETCH);
    this.position = Math.min(this.position, this.length - 1);
  }

  /** @param {number} position */
  seek(position) {
    this.position = clamp(position, 0, this.length - 1);
    this.soughtTime = undefined;
    this.fill();
    this.onChange();
  }

  /** @param {number} time */
  seekTime(time) {
    this.soughtTime = time;
    this.fill();
    this.onChange();
  }

  /** The frame at the position, once it has loaded. */
  current() {
    return this.soughtTime === undefined ? this.frames.get(this.position) : undefined;
  }

  /** @returns {{from: number, count: number} | {time: number, count: number} | undefined} */
  nextNeed() {
    if (this.length === 0) return undefined;
    if (this.soughtTime !== undefined) return { time: this.soughtTime, count: 1 };
    let from = this.position;
    while (this.frames.has(from)) from++;
    if (from >= Math.min(this.position + this.runLength, this.length)) return undefined;
    return { from, count: from === this.position ? 1 : this.runLength }; // The one to show comes quickest alone.
  }

  /** Each request is short, and for what is needed by then, so an overtaken seek costs no more. */
  async fill() {
    if (this.fetching) return;
    this.fetching = true;
    try {
      for (let need = this.nextNeed(); need; need = this.nextNeed()) {
        await this.fetch(need);
        this.failure = null;
        this.onChange();
      }
      this.failure = null;
    } catch (error) {
      this.failure = error;
      this.onChange();
    }
    this.progress = undefined;
    this.fetching = false;
  }

  /** @param {{count: number, time?: number}} need */
  async fetch(need) {
    const { frames } = this;
    /** @type {(Snapshot & {index: number})[] | Progress} */
    const run = await ask('frames', { ...this.query, ...need }, this.signal);
    this.progress = 'progress' in run ? run.progress : undefined;
    if ('progress' in run || frames !== this.frames) return;
    if (run.length === 0) throw new Error('The file has changed, and no longer has this frame.');

    run.forEach((frame, at) => {
      frame.map = frame.map || (run[at - 1] || frame).map;
      frame.spans = run[0].spans;
      frames.set(run[0].index + at, frame);
    });
    if (need.time !== undefined && need.time === this.soughtTime) {
      this.position = Math.min(run[0].index, this.length - 1);
      this.soughtTime = undefined;
    }
    for (const index of frames.keys()) {
      if (Math.abs(index - this.position) > FETCHES_KEPT * this.runLength) frames.delete(index);
    }
  }
}
