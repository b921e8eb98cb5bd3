// Watching a fight as it happens.

import { OUTAGE, Refusal, keepLoading, messageOf } from './api.js';
import { h, render } from './dom.js';
import { FightView, caption } from './fight.js';
import { watchFight } from './fight_stream.js';
import { address, emptiness, notice } from './parts.js';
import { findSequels, readBookmark, whomToFollow } from './sequel.js';
import { WINDOW_MS } from './timeline.js';

/**
 * @typedef {import('./sequel.js').Bookmark} Bookmark
 * @typedef {'connecting' | 'live' | 'paused' | 'no answer' | 'refused'} Watching
 * @typedef {Watching | 'looking' | 'closed' | 'gone' | 'unknown'} State
 */

const LOOK_FOR_NEXT_EVERY_MS = 1000;
const PAUSED_AFTER_MS = 1500;

/** The daemon sends something every second. */
const HUNG_AFTER_MS = 3000;

/** @type {Record<string, string>} */
const TONES = { live: 'good', paused: 'warning', 'no answer': 'bad', refused: 'bad' };

/** Of enemies and players, over all the snapshots that are kept for the timeline. */
const MOST_ACTORS_KEPT = 50000;

/** @type {(snapshots: Snapshot[], latest: Snapshot) => Snapshot[]} */
function remember(snapshots, latest) {
  const previous = snapshots[snapshots.length - 1];
  if (!previous || latest.time < previous.time) return [latest];
  const most = Math.ceil(MOST_ACTORS_KEPT / (latest.enemies.length + 16));
  const recent = snapshots.filter(({ time }) => time >= latest.time - WINDOW_MS).slice(-most);
  return [...recent, { map: previous.map, ...latest }];
}

/** @type {(row: Summary, player: string) => Shape} */
const linkTo = ({ number, run = 0 }, player) =>
  h('a', { href: address('fight', { number, run, search: player }) }, `#${number}`);

class LiveFight {
  /**
   * @param {Visit} visit
   * @param {Bookmark} bookmark
   */
  constructor(visit, bookmark) {
    this.signal = visit.signal;
    this.bookmark = bookmark;
    this.view = new FightView(visit);
    /** @type {Snapshot[]} */
    this.snapshots = [];
    /** @type {Snapshot[] | null} What stays on show while the picture is frozen. */
    this.frozen = null;
    /** Ends the stream, or the search for what comes after it. */
    this.asking = new AbortController();
    /** @type {State} */
    this.state = 'connecting';
    /** @type {Content} About the state. */
    this.notice = null;
    /** How this fight came to be on show, if the user chose another. */
    this.arrival = '';
    this.frameAt = 0;
    this.silence = 0;
  }

  /** @type {(state: State, text?: string, ...more: Content[]) => void} */
  enter(state, text = '', ...more) {
    this.state = state;
    this.notice = notice(TONES[state] === 'bad' ? 'bad' : 'plain', text, ...more);
    this.draw();
  }

  /** So that a reload or a bookmark means this fight, whatever becomes of its number. */
  writeAddress() {
    const given = Object.entries(this.bookmark).filter(([, value]) => value);
    if (!this.signal.aborted) history.replaceState(history.state, '', address('fight', Object.fromEntries(given)));
  }

  /** The daemon is asked for nothing while the page is out of sight. */
  async watch() {
    this.asking.abort();
    clearTimeout(this.silence);
    if (document.hidden || this.signal.aborted) return;
    const { signal } = this.asking = new AbortController();
    this.enter('connecting');
    this.onBytes();
    try {
      const absence = await watchFight(this.bookmark, signal, this);
      if (signal.aborted || !absence) return;
      clearTimeout(this.silence);
      this.awaitSequel(absence, signal);
    } catch (error) {
      clearTimeout(this.silence);
      this.enter('refused', messageOf(error), h('button', { onclick: () => this.watch() }, 'Try again'));
    }
  }

  onBytes() {
    clearTimeout(this.silence);
    this.silence = setTimeout(() => this.onFailure(new Error(OUTAGE)), HUNG_AFTER_MS);
  }

  /** @param {Snapshot & {source: Source}} snapshot */
  onSnapshot(snapshot) {
    const { bookmark } = this;
    const { run, trace, played } = snapshot.source;
    const player = bookmark.player || whomToFollow(snapshot.players, bookmark.search);
    const hasDoubled = played > 2 * bookmark.played + 1000;
    if (hasDoubled || trace !== bookmark.trace || player !== bookmark.player) {
      this.bookmark = { ...bookmark, run, trace, played, player };
      this.writeAddress();
    }
    this.frameAt = performance.now();
    this.snapshots = remember(this.snapshots, snapshot);
    this.enter('live');
  }

  onHeartbeat() {
    if (performance.now() - this.frameAt >= PAUSED_AFTER_MS) this.enter('paused');
  }

  /** @param {Error} error */
  onFailure(error) {
    clearTimeout(this.silence);
    this.notePlayed();
    this.enter(error instanceof Refusal ? 'refused' : 'no answer', `${error.message}; trying again`);
  }

  /** The address keeps up only roughly with a running fight, since browsers limit its changes. */
  notePlayed() {
    const { source } = this.snapshots[this.snapshots.length - 1] || {};
    if (!source || source.played <= this.bookmark.played) return;
    this.bookmark.played = source.played;
    this.writeAddress();
  }

  /** @type {(absence: Absence, signal: AbortSignal) => void} */
  awaitSequel(absence, signal) {
    if (absence === 'unopened') {
      this.enter('unknown', `This daemon has had no encounter #${this.bookmark.number}.`,
        h('a', { href: address('encounters') }, 'Live encounters'));
      return;
    }
    this.notePlayed();
    this.arrival = '';
    this.enter('looking');
    keepLoading(signal, LOOK_FOR_NEXT_EVERY_MS,
      async () => this.consider(await findSequels(this.bookmark, signal)),
      (problem) => problem && this.enter('no answer', problem));
  }

  /** @param {import('./sequel.js').Sequels} sequels */
  consider({ restarted, settled, resumed, next }) {
    const { number, trace, search } = this.bookmark;
    const player = this.bookmark.player || search.trim();
    const state = restarted ? 'gone' : 'closed';
    const old = restarted ? `#${number} before the daemon restarted` : `#${number}`;
    const follows = this.bookmark.player && (!restarted || this.snapshots.length > 0);
    if (resumed.length > 1) {
      this.enter('looking', `Several resumed fights are just like ${old}. It may be any of these:`,
        h('span', {}, resumed.map((row) => [linkTo(row, player), ' '])));
    } else if (resumed.length === 1) {
      this.moveTo(resumed[0], true, this.bookmark.player
        ? `The game resumed this fight, which was ${old}.`
        : `This resumed fight has the stage, seed, clock, guests and enemies of ${old}.`);
    } else if (!settled) {
      this.enter('looking', 'The daemon has restarted. Waiting for the game to resume this fight…');
    } else if (next && follows) {
      this.moveTo(next, false, `This is the next encounter of ${player}, after ${old}.`);
    } else {
      const words = [
        restarted ? 'The daemon has restarted, and this fight is gone from it.'
          : 'This encounter is not open any more: the fight ended, or its game disconnected.',
        trace ? 'If its game resumes it, it will be shown here.' : 'If its game has resumed it, it has a new number.',
        follows && `The next fight of ${player} will follow.`,
      ];
      this.enter(state, words.filter(Boolean).join(' '),
        next ? h('span', {}, `${player} is in `, linkTo(next, player))
          : h('a', { href: address('encounters') }, 'Live encounters'));
    }
  }

  /** @type {(row: Summary, isSameFight: boolean, arrival: string) => void} */
  moveTo({ number, run = 0 }, isSameFight, arrival) {
    if (this.frozen) {
      this.enter('looking', `#${number} will be shown when you go live.`);
      return;
    }
    this.bookmark = { ...this.bookmark, number, run, ...(isSameFight ? {} : { trace: '', played: 0 }) };
    this.arrival = arrival;
    if (!isSameFight) {
      this.snapshots = [];
      this.view.set({ selected: 0, framing: undefined, zoom: 1 });
    }
    this.writeAddress();
    this.watch();
  }

  /** @param {Partial<LiveFight>} change */
  set(change) {
    Object.assign(this, change);
    this.draw();
  }

  draw() {
    const { number, player } = this.bookmark;
    const shown = this.frozen || this.snapshots;
    const state = this.frozen ? 'frozen' : this.state;
    this.view.root.classList.toggle('stale', !['frozen', 'live', 'paused'].includes(state));
    this.view.show(shown, [
      h('div.heading', {},
        h('h1', {}, `Encounter #${number}`),
        h('span.chip.state', { class: TONES[state] }, state),
        player && h('span.chip.following', { title: 'Their next fight comes after this' }, `following ${player}`),
        h('span.caption', {}, shown.length > 0 && caption(shown[shown.length - 1]),
          state === 'paused' && ' · the daemon answers, but the game sends no frames'),
        h('button', {
          disabled: shown.length === 0,
          onclick: () => this.set({ frozen: this.frozen ? null : this.snapshots }),
        }, this.frozen ? 'Go live' : 'Freeze')),
      this.notice ||
        notice('plain', this.arrival, h('button', { onclick: () => this.set({ arrival: '' }) }, 'Dismiss')),
    ]);
  }
}

/** @type {(visit: Visit) => void} */
export function showLiveFight(visit) {
  const bookmark = readBookmark(visit.query);
  if (!bookmark) {
    render(visit.root, emptiness('This address names no encounter',
      'It may be mistyped or cut short. Choose one of the ',
      h('a', { href: address('encounters') }, 'live encounters'), '.'));
    return;
  }
  const fight = new LiveFight(visit, bookmark);
  document.addEventListener('visibilitychange', () => fight.watch(), { signal: visit.signal });
  visit.signal.addEventListener('abort', () => fight.watch());
  fight.draw();
  fight.watch();
}
