// A label, a bar and a number, on one line.

import { h } from './dom.js';
import { healthOf, short } from './format.js';
import { bar } from './parts.js';

/** @type {(label: string, gauge: Shape, value: string, title?: string) => Shape} */
export function meter(label, gauge, value, title = label) {
  return h('div.meter', { title }, h('span', {}, label), gauge, h('span.number', {}, value));
}

/** @type {(actor: Actor, label?: string) => Shape} */
export function healthMeter(actor, label = 'Health') {
  return meter(label, bar(actor.health / actor.maxHealth, 'life'), `${healthOf(actor)} / ${short(actor.maxHealth)}`);
}
