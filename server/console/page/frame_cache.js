// The frames of a recorded encounter around one position, fetched as they are needed.

import { ask, messageOf } from './api.js';
import { clamp } from './format.js';

export class FrameCache {
  /**
   * @param {string} name of the file
   * @param {RecordedEncounter} encounter
   * @param {AbortSignal} signal
   * @param {() => void} onChange
   */
  constructor(name, encounter, signal, onChange) {
    this.query = { name, encounter: encounter.number };
    this.length = encounter.frames;
    /** How many frames are kept on each side of the position: fewer with many enemies. */
    this.reach = clamp(Math.floor(12000 / (encounter.enemyCount + 1)), 2, 300);
    this.signal = signal;
    this.onChange = onChange;
    /** @type {Map<number, Snapshot>} */
    this.frames = new Map();
    this.position = 0;
    this.fetching = false;
    this.problem = '';
  }

  /** @param {number} position */
  seek(position) {
    this.position = clamp(position, 0, this.length - 1);
    this.problem = '';
    this.fill();
    this.onChange();
  }

  /** The frames up to and including the one at the position. Empty until that frame has loaded. */
  shown() {
    const frames = [];
    for (let at = this.position, frame; (frame = this.frames.get(at)); at--) frames.push(frame);
    return frames.reverse();
  }

  firstMissing() {
    const last = Math.min(this.position + this.reach / 2, this.length - 1);
    for (let at = Math.max(0, this.position - this.reach); at <= last; at++) {
      if (!this.frames.has(at)) return at;
    }
    return undefined;
  }

  async fill() {
    if (this.fetching) return;
    this.fetching = true;
    try {
      for (let from = this.firstMissing(); from !== undefined; from = this.firstMissing()) {
        await this.fetch(from);
        this.onChange();
      }
    } catch (error) {
      this.problem = messageOf(error);
      this.onChange();
    }
    this.fetching = false;
  }

  /** @param {number} from */
  async fetch(from) {
    /** @type {Snapshot[]} */
    const frames = await ask('frames', { ...this.query, from, count: 2 * this.reach }, this.signal);
    if (frames.length === 0) throw new Error('the file has changed; open it again');
    frames.forEach((frame, index) => {
      frame.map = frame.map || (frames[index - 1] || frame).map;
      this.frames.set(from + index, frame);
    });
    for (const at of this.frames.keys()) {
      if (Math.abs(at - this.position) > 3 * this.reach) this.frames.delete(at);
    }
  }
}
