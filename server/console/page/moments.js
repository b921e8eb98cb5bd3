// A moment of a recording, as it is typed or linked.

import { clamp, whole } from './format.js';
import { keepInAddress } from './parts.js';
import { preciseSeconds } from './timeline.js';

/** Safari throws at 100 changes of address in 30 s, and Chromium ignores those past 200 in 10 s. */
const ADDRESS_GAP_MS = 400;
const ADDRESS_BURST = 20;

/**
 * Neither a position nor a time if the text made no sense, and the nearest if it was out of range.
 * @typedef {{position?: number, time?: number, complaint: string}} Moment
 */

/** @type {(text: string) => string} */
const quoted = (text) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

/** @type {(text: string, encounter: RecordedEncounter) => Moment} Frames are counted from 1. */
export function momentOfFrame(text, { frames }) {
  const range = `this fight has frames 1 to ${whole(frames)}`;
  const typed = text.trim();
  if (!/^-?(\d+|\d{1,3}(,\d{3})+)$/.test(typed)) return { complaint: `${quoted(typed)} is not a frame: ${range}.` };
  const number = Number(typed.replace(/,/g, ''));
  const nearest = clamp(number, 1, frames);
  return {
    position: nearest - 1,
    complaint: nearest === number ? '' : `There is no frame ${quoted(typed)}: ${range}. This is the nearest.`,
  };
}

/** @type {(text: string) => number} Takes 12.5, 12,5 s, 1:05.2, 1:02:03 and 500 ms, or gives NaN. */
function milliseconds(text) {
  // 1,500 could be a second and a half, or 1,500 of them.
  const [, sign, figures, unit] = /^(-?)((?:\d+:){0,2}(?:\d+|\d*\.\d+|\d+,\d\d?)) *(s|ms)?$/i.exec(text) || [];
  if (!figures) return NaN;
  const total = figures.replace(',', '.').split(':').reduce((sum, part) => 60 * sum + Number(part), 0);
  return Math.round((sign ? -total : total) * (/ms/i.test(unit || '') ? 1 : 1000));
}

/** @type {(text: string, encounter: RecordedEncounter) => Moment} */
export function momentOfTime(text, { start, end, frames }) {
  const typed = text.trim();
  const time = milliseconds(typed);
  if (Number.isNaN(time)) return { complaint: `${quoted(typed)} is not a time. Give one like 12.5 or 1:05.` };
  if (time >= start && time <= end) return { time, complaint: '' };
  const range = `this fight runs from ${preciseSeconds(start)} to ${preciseSeconds(end)}`;
  return {
    position: time < start ? 0 : frames - 1,
    complaint: `There is no time ${quoted(typed)}: ${range}. This is the nearest.`,
  };
}

/** @type {(query: URLSearchParams, encounter: RecordedEncounter) => Moment} */
export function momentOfAddress(query, encounter) {
  const time = query.get('time');
  const frame = query.get('frame');
  return time && !frame ? momentOfTime(time, encounter) : momentOfFrame(frame || '1', encounter);
}

/** Keeps the position in the address, as promptly as browsers allow. */
export class AddressKeeper {
  /**
   * @param {import('./api.js').Query} subject the address's other parameters
   * @param {AbortSignal} signal
   */
  constructor(subject, signal) {
    this.subject = subject;
    this.hash = location.hash;
    /** @type {number | undefined} */
    this.position = undefined;
    this.timer = 0;
    this.freeAt = -Infinity;
    const flush = () => this.timer && this.write();
    addEventListener('click', ({ target }) => target instanceof Element && target.closest('a') && flush(),
      { signal, capture: true });
    addEventListener('beforeunload', flush, { signal });
    signal.addEventListener('abort', () => clearTimeout(this.timer));
  }

  /** @type {(position: number, isPlaying: boolean) => void} */
  follow(position, isPlaying) {
    if (position === this.position && (isPlaying || !this.timer)) return;
    this.position = position;
    if (isPlaying && this.timer) return;
    const waitMs = isPlaying ? 2 * ADDRESS_GAP_MS : this.freeAt - performance.now();
    clearTimeout(this.timer);
    if (waitMs > 0) this.timer = setTimeout(() => this.write(), waitMs);
    else this.write();
  }

  write() {
    clearTimeout(this.timer);
    this.timer = 0;
    if (location.hash !== this.hash) return; // The user has left, and the view is about to hear of it.
    this.freeAt = Math.max(this.freeAt, performance.now() - ADDRESS_BURST * ADDRESS_GAP_MS) + ADDRESS_GAP_MS;
    keepInAddress('playback', { ...this.subject, frame: this.position ? this.position + 1 : 0 });
    this.hash = location.hash;
  }
}
