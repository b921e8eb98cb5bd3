// The fields that choose a fight.

import { h, render } from '../dom.js';
import { namesOf } from './setup.js';

/** @param {string} label @param {string} name @param {string[]} options @param {string} [empty] */
function menu(label, name, options, empty) {
  return h('label', { class: `for-${name}` }, label, h('select', { name },
    empty && h('option', { label: empty }),
    options.map((option) => h('option', { value: option }, option))));
}

/** @param {string} label @param {string} name @param {string} [inputmode] */
function field(label, name, inputmode) {
  return h('label', { class: `for-${name}` }, label,
    h('input', { name, inputmode, autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false' }));
}

export class Form {
  /**
   * @param {HTMLFormElement} element
   * @param {{choose: (changes: Partial<Play.Choices>) => void, start: () => void, focusField: () => void}} commands
   */
  constructor(element, { choose, start, focusField }) {
    this.element = element;
    let isByPointer = false;
    element.onpointerdown = () => { isByPointer = true; };
    element.onkeydown = (event) => {
      isByPointer = false;
      if (event.key !== 'Enter' || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      focusField(); // which has the browser report the change
      start();
    };
    element.onchange = ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      choose({
        ...name === 'group' && { difficulty: '' },
        ...name === 'stage' && { policy: '' },
        [name]: value,
      });
      // Or else the keys that were meant for the fight would pick another option.
      if (isByPointer && target instanceof HTMLSelectElement) focusField();
    };
  }

  /** @param {Play.Rules} rules @param {Play.Choices} choices */
  show(rules, choices) {
    const targets = [...rules.targets].sort((a, b) => a.difficulty - b.difficulty);
    render(this.element,
      field('Group', 'group'),
      menu('Or generate', 'difficulty', namesOf(targets), '(as typed)'),
      menu('Stage', 'stage', namesOf(rules.stages)),
      menu('Map', 'map', rules.maps, '(open ground)'),
      field('Your health', 'health', 'decimal'),
      field('Your damage', 'damage', 'decimal'),
      field('Seed', 'seed', 'numeric'));
    for (const [name, value] of Object.entries(choices)) {
      const control = /** @type {HTMLInputElement | null} */ (this.element.elements.namedItem(name));
      const isBeingTyped = control instanceof HTMLInputElement && control === document.activeElement;
      if (control && !isBeingTyped) control.value = value;
    }
  }
}
