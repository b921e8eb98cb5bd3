// Stepping, playing and scrubbing through one encounter of a recording.

import { h, render } from './dom.js';
import { FightView, caption } from './fight.js';
import { counted, percent } from './format.js';
import { FrameCache } from './frame_cache.js';
import { AddressKeeper, momentOfAddress } from './moments.js';
import { address, emptiness, notice, wholeParameter } from './parts.js';
import { SurveyWatcher, whyNoFrame } from './surveys.js';
import { listenToKeys, transport } from './transport.js';

/** A longer gap between frames, or a longer absence from the page, is cut to this. */
const LONGEST_GAP_MS = 500;

/** @type {(name: string) => Shape} */
const fileLink = (name) => h('a', { href: address('recording', { name }) }, name);

export class Playback {
  /**
   * @param {Visit} visit
   * @param {string} name of the file
   * @param {number} number of the encounter
   */
  constructor(visit, name, number) {
    const { query, signal } = visit;
    this.name = name;
    this.number = number;
    this.view = new FightView(visit);
    this.watcher = new SurveyWatcher(name, number, signal, () => this.onSurvey());
    this.cache = new FrameCache(name, number, signal, () => this.draw());
    this.address = new AddressKeeper({ name, encounter: number }, signal);
    /** @type {URLSearchParams | null} The link's moment waits for the fight's length. */
    this.link = query;
    /** @type {Survey | undefined} */
    this.survey = undefined;
    /** @type {Snapshot | undefined} It stays up while another is fetched. */
    this.shown = undefined;
    this.complaint = ''; // about the last moment that was asked for
    this.speed = 1;
    this.animation = 0; // the pending animation frame, while playing
    signal.addEventListener('abort', () => cancelAnimationFrame(this.animation));
  }

  encounter() {
    return this.survey && this.survey.encounters[0];
  }

  onSurvey() {
    if (this.survey !== this.watcher.survey) {
      this.survey = this.watcher.survey;
      this.cache.reset(this.encounter());
    }
    const { link } = this;
    const encounter = this.encounter();
    if (encounter && link) {
      this.link = null;
      this.goTo(momentOfAddress(link, encounter));
    }
    if (!this.watcher.problem) this.cache.fill();
    this.draw();
  }

  /** @type {(moment: import('./moments.js').Moment) => boolean} Returns whether it named one. */
  goTo({ position, time, complaint }) {
    this.complaint = complaint;
    if (position !== undefined) this.cache.seek(position);
    if (time !== undefined) this.cache.seekTime(time);
    this.pause();
    return position !== undefined || time !== undefined;
  }

  /** @param {number} position */
  jump(position) {
    if (this.encounter()) this.goTo({ position, complaint: '' });
  }

  /** @param {number} frames */
  step(frames) {
    this.jump(this.cache.position + frames);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.draw();
  }

  isPlaying() {
    return this.animation !== 0;
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = 0;
    this.draw();
  }

  togglePlay() {
    if (this.isPlaying() || !this.encounter()) {
      this.pause();
      return;
    }
    if (this.cache.current() && this.cache.position === this.cache.length - 1) this.cache.seek(0);
    this.complaint = '';
    this.playOn(performance.now(), 0);
    this.draw();
  }

  /** @type {(then: number, spareMs: number) => void} */
  playOn(then, spareMs) {
    this.animation = requestAnimationFrame((now) => {
      const { cache } = this;
      const left = cache.current() ? this.advance(spareMs + Math.min(now - then, LONGEST_GAP_MS) * this.speed) : 0;
      const isAtEnd = cache.soughtTime === undefined && cache.position >= cache.length - 1;
      if (isAtEnd || cache.failure) this.pause();
      else this.playOn(now, left);
    });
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

  state() {
    const { failure, progress } = this.cache;
    const snapshot = this.cache.current();
    if (snapshot) {
      return snapshot.differs
        ? h('span.chip.state.bad', {}, 'as recorded; this release decides otherwise')
        : h('span.chip.state.good', {}, 'as recorded');
    }
    if (failure || this.watcher.problem) return h('span.chip.state.bad', {}, 'that moment cannot be shown');
    return h('span.chip.state', {}, 'replaying…',
      progress !== undefined && ` ${percent(Math.min(progress, 1))} of the file`);
  }

  /** @returns {Content} */
  notices() {
    const { survey, watcher, cache } = this;
    const encounter = this.encounter();
    return [
      watcher.notices(),
      Boolean(cache.failure) && !watcher.problem && notice('bad', watcher.explain(cache.failure)),
      survey && notice('bad', survey.difference, encounter && encounter.differences > 0 && h('button',
        { onclick: () => this.jump(encounter.firstDifference) },
        `Go to the first of ${counted(encounter.differences, 'frame')}`)),
    ];
  }

  draw() {
    const { survey, cache } = this;
    const encounter = this.encounter();
    this.shown = encounter && (cache.current() || this.shown);
    if (encounter && cache.soughtTime === undefined) this.address.follow(cache.position, this.isPlaying());
    this.view.show(this.shown ? [this.shown] : [], [
      h('div.heading', {},
        h('h1', {}, fileLink(this.name), ` / #${this.number}`),
        encounter && this.state(),
        h('span.caption', {}, this.shown && caption(this.shown))),
      h('div.notices', {}, this.notices()),
      encounter
        ? transport(this, encounter)
        : survey && emptiness(`No frame of encounter #${this.number}`, whyNoFrame(survey),
          ' See what is in ', fileLink(this.name), '.'),
      notice('warning', this.complaint),
    ]);
  }
}

/** @type {(visit: Visit) => void} */
export function showPlayback(visit) {
  const name = visit.query.get('name') || '';
  const number = wholeParameter(visit.query, 'encounter');
  if (!name) {
    render(visit.root, emptiness('The address names no recording',
      'Choose one of the ', h('a', { href: address('recordings') }, 'recordings'), '.'));
  } else if (!number) {
    render(visit.root, emptiness('The address names no encounter', 'Choose one from ', fileLink(name), '.'));
  } else {
    const playback = new Playback(visit, name, number);
    listenToKeys(playback, visit.signal);
    playback.draw();
  }
}
