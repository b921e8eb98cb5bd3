// The director's curve: the party's highest intensity over the last minutes, on its phases.

import { h } from './dom.js';

const SECONDS = 300;
const TICKS = ['−5 min', '−4 min', '−3 min', '−2 min', '−1 min'];
const PHASES = ['no director', 'building up', 'peak', 'fading', 'resting'];
const CLASSES = ['none', 'build-up', 'peak', 'fade', 'rest'];

/** @type {(phases: string) => {phase: number, from: number, length: number}[]} */
function stretches(phases) {
  let from = 0;
  return (phases.match(/(.)\1*/g) || []).map(({ 0: phase, length }) => {
    from += length;
    return { phase: Number(phase), from: from - length, length };
  });
}

/** @type {(pacing: Pacing) => Shape} */
export function pacingChart({ phases, intensities, waves }) {
  const start = SECONDS - intensities.length;
  const now = Number(phases[phases.length - 1]);
  const line = intensities.map((intensity, second) => `${start + second + 0.5} ${100 - intensity}`);
  return h('section.panel.pacing', {},
    h('div.lane.axis', {}, h('span', {}, 'Intensity'), h('div.track', {}, TICKS.map((tick) => h('span', {}, tick)))),
    h('div.lane', {},
      h('div', {}, h('span.chip.phase', { class: CLASSES[now] }, PHASES[now] || 'unknown')),
      h('svg', { viewBox: `0 -4 ${SECONDS} 108`, preserveAspectRatio: 'none', role: 'img', 'aria-label': 'Intensity' },
        stretches(phases).map(({ phase, from, length }) =>
          h('rect', { class: CLASSES[phase], x: start + from, y: -4, width: length, height: 108 },
            h('title', {}, `${PHASES[phase]}, ${length} s`))),
        h('path.waves', { d: waves.map((second) => `M${start + second + 0.5} 104v-22`).join('') }),
        h('path.intensity', { d: `M${line.join('L')}h0` }))),
    h('div.legend', {},
      [1, 2, 3, 4].map((phase) => h('span', { class: CLASSES[phase] }, h('i.dot'), PHASES[phase])),
      h('span', {}, h('svg', { viewBox: '0 0 12 12' }, h('path.waves', { d: 'M6 0v12' })), 'a wave is proposed')));
}
