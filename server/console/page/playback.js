// Stepping, playing and scrubbing through one encounter of a recording.

import { ask } from './api.js';
import { h, render } from './dom.js';
import { FightView, caption } from './fight.js';
import { counted, whole } from './format.js';
import { address, notice } from './parts.js';
import { FrameCache } from './frame_cache.js';

const SPEEDS = [0.25, 1, 4];
const LONG_STEP = 30;

/** A longer gap between frames, or a longer absence from the page, is cut to this. */
const LONGEST_GAP_MS = 500;

class Playback {
  /**
   * @param {Visit} visit
   * @param {string} name
   * @param {Survey} survey of the one encounter
   */
  constructor(visit, name, survey) {
    this.name = name;
    this.survey = survey;
    this.encounter = survey.encounters[0];
    this.view = new FightView(visit);
    this.cache = new FrameCache(name, this.encounter, visit.signal, () => this.draw());
    this.speed = 1;
    this.animation = 0; // the pending animation frame, while playing
    /** @type {Snapshot[]} These stay up while others are fetched. */
    this.shown = [];
  }

  /** @param {number} position */
  jump(position) {
    this.pause();
    this.cache.seek(position);
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = 0;
  }

  /** @type {(budgetMs: number) => number} Returns the game time that is left over. */
  advance(budgetMs) {
    const { frames } = this.cache;
    let { position } = this.cache;
    for (let now, next; (now = frames.get(position)) && (next = frames.get(position + 1)); position++) {
      const gap = Math.min(Math.max(next.time - now.time, 1), LONGEST_GAP_MS);
      if (gap > budgetMs) break;
      budgetMs -= gap;
    }
    if (position !== this.cache.position) this.cache.seek(position);
    return Math.min(budgetMs, LONGEST_GAP_MS);
  }

  /** @type {(then: number, spareMs: number) => void} */
  playOn(then, spareMs) {
    this.animation = requestAnimationFrame((now) => {
      const left = this.advance(spareMs + Math.min(now - then, LONGEST_GAP_MS) * this.speed);
      if (this.cache.position < this.cache.length - 1) this.playOn(now, left);
      else this.jump(this.cache.position);
    });
  }

  togglePlay() {
    const { position, length } = this.cache;
    if (this.animation) {
      this.jump(position);
    } else {
      this.playOn(performance.now(), 0);
      this.cache.seek(position === length - 1 ? 0 : position);
    }
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const step = event.shiftKey ? LONG_STEP : 1;
    const onButton = event.target instanceof HTMLButtonElement;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === ' ' && !onButton) this.togglePlay();
    else if (event.key === 'ArrowLeft') this.jump(this.cache.position - step);
    else if (event.key === 'ArrowRight') this.jump(this.cache.position + step);
    else return;
    event.preventDefault();
  }

  transport() {
    const { position, length } = this.cache;
    const { differences, firstDifference } = this.encounter;
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => this.jump(target.valueAsNumber);
    const speedButton = (/** @type {number} */ speed) => h('button', {
      class: speed === this.speed && 'current',
      onclick: () => {
        this.speed = speed;
        this.draw();
      },
    }, `${speed}×`);
    return h('div.transport', {},
      h('button.play', { title: 'Space', onclick: () => this.togglePlay() }, this.animation ? 'Pause' : 'Play'),
      h('button', { title: 'Left arrow', onclick: () => this.jump(this.cache.position - 1) }, 'Back'),
      h('button', { title: 'Right arrow', onclick: () => this.jump(this.cache.position + 1) }, 'Step'),
      h('div.scrubber', {},
        h('input', { type: 'range', 'aria-label': 'Frame', min: 0, max: length - 1, value: position, oninput }),
        differences > 0 && h('i.mark.bad', { style: { '--share': firstDifference / Math.max(1, length - 1) } })),
      h('span.position', {}, `${whole(position + 1)} / ${whole(length)}`),
      h('div.choices', {}, SPEEDS.map(speedButton)));
  }

  draw() {
    const arrived = this.cache.shown();
    this.shown = arrived.length > 0 ? arrived : this.shown;
    const snapshot = arrived[arrived.length - 1];
    const { number, differences, firstDifference } = this.encounter;
    const verdict = snapshot && (snapshot.differs ? 'as recorded; this release decides otherwise' : 'as recorded');
    this.view.show(this.shown, [
      h('div.heading', {},
        h('h1', {}, h('a', { href: address('recording', { name: this.name }) }, this.name), ` / #${number}`),
        h('span.chip.state', { class: snapshot && (snapshot.differs ? 'bad' : 'good') }, verdict || 'replaying…'),
        h('span.caption', {}, snapshot && caption(snapshot))),
      notice('bad', this.cache.problem),
      notice('bad', this.survey.difference, differences > 0 && h('button',
        { onclick: () => this.jump(firstDifference) }, `Go to the first of ${counted(differences, 'frame')}`)),
      notice('warning', this.survey.cut),
      this.transport(),
    ]);
  }
}

/** @type {(visit: Visit) => Promise<void>} */
export async function showPlayback(visit) {
  const name = visit.query.get('name') || '';
  const encounter = visit.query.get('encounter') || '';
  render(visit.root, notice('plain', `Replaying ${name}…`));
  /** @type {Survey} */
  const survey = await ask('recording', { name, encounter }, visit.signal);
  if (survey.encounters.length === 0) throw new Error(`${name} has no frame of encounter ${encounter}`);

  const playback = new Playback(visit, name, survey);
  addEventListener('keydown', (event) => playback.onKey(event), { signal: visit.signal });
  visit.signal.addEventListener('abort', () => playback.pause());
  playback.jump(0);
}
