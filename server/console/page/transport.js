// The buttons, fields and keys that move through a recording.

import { h } from './dom.js';
import { whole } from './format.js';
import { momentOfFrame, momentOfTime } from './moments.js';

const SPEEDS = [0.25, 1, 4];
const LONG_STEP = 30;

/** @typedef {import('./playback.js').Playback} Playback */

/** @type {(playback: Playback, signal: AbortSignal) => void} */
export function listenToKeys(playback, signal) {
  // Space presses a button that the keyboard has reached, but not one that was only clicked.
  /** @type {Element | null} */
  let clicked = null;
  addEventListener('pointerdown', ({ target }) => {
    clicked = target instanceof Element ? target.closest('button, summary') : null;
  }, { signal, capture: true });
  addEventListener('focusin', ({ target }) => {
    if (target !== clicked) clicked = null;
  }, { signal });

  addEventListener('keydown', (event) => {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || !(target instanceof Element)) return;
    if (target.matches('input:not([type=range]), select, textarea')) return;
    const step = event.shiftKey ? LONG_STEP : 1;
    if (key === 'ArrowLeft') playback.step(-step);
    else if (key === 'ArrowRight') playback.step(step);
    else if (key !== ' ' || (target !== clicked && target.matches('button, summary'))) return;
    else if (!event.repeat) playback.togglePlay();
    event.preventDefault();
  }, { signal });
}

/**
 * Shows where the playback is, and takes another moment with Enter.
 * @param {Playback} playback
 * @param {string} name
 * @param {string} value
 * @param {(text: string) => import('./moments.js').Moment} read
 * @returns {Shape}
 */
function momentField(playback, name, value, read) {
  /** @typedef {{target: HTMLInputElement, key: string}} FieldEvent */
  return h('input', {
    type: 'text', name, value, autocomplete: 'off', enterkeyhint: 'go', title: `Type a ${name}, and press Enter`,
    onfocus: (/** @type {FieldEvent} */ { target }) => {
      playback.pause();
      target.select();
    },
    onblur: (/** @type {FieldEvent} */ { target }) => {
      target.value = value;
    },
    onkeydown: (/** @type {FieldEvent} */ { target, key }) => {
      if (key === 'Escape' || (key === 'Enter' && playback.goTo(read(target.value)))) target.blur();
    },
  });
}

/** @type {(playback: Playback, encounter: RecordedEncounter) => Shape} */
export function transport(playback, encounter) {
  const { position, length } = playback.cache;
  const { differences, firstDifference } = encounter;
  const snapshot = playback.cache.current();
  const time = snapshot ? (snapshot.time / 1000).toFixed(3) : '';
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => playback.jump(target.valueAsNumber);
  const speedButton = (/** @type {number} */ speed) =>
    h('button', { class: speed === playback.speed && 'current', onclick: () => playback.setSpeed(speed) }, `${speed}×`);
  return h('div.transport', {},
    h('button.play', { title: 'Space', onclick: () => playback.togglePlay() }, playback.isPlaying() ? 'Pause' : 'Play'),
    h('button', { title: 'Left arrow', onclick: () => playback.step(-1) }, 'Back'),
    h('button', { title: 'Right arrow', onclick: () => playback.step(1) }, 'Step'),
    h('div.scrubber', {},
      h('input', { type: 'range', 'aria-label': 'Position', min: 0, max: length - 1, value: position, oninput }),
      differences > 0 && h('i.mark.bad', { style: { '--share': firstDifference / Math.max(1, length - 1) } })),
    h('label.moment', {}, 'Frame',
      momentField(playback, 'frame', String(position + 1), (text) => momentOfFrame(text, encounter)),
      `of ${whole(length)}`),
    h('label.moment', {}, 'Time',
      momentField(playback, 'time', time, (text) => momentOfTime(text, encounter)),
      's'),
    h('div.choices', {}, SPEEDS.map(speedButton)));
}
