// The keyboard. Keys go by where they are, so the same four move the hero under any layout.

import { headingTo } from './geometry.js';

/** @typedef {'up' | 'down' | 'left' | 'right' | 'strike' | 'dodge'} Move */
/** @typedef {{start: () => void, wake: () => void, pause: () => void, restart: () => void,
 *     choosePolicy: (index: number) => void}} Commands */

/** @type {Record<string, Move | undefined>} */
const MOVES = {
  KeyW: 'up', KeyA: 'left', KeyS: 'down', KeyD: 'right',
  ArrowUp: 'up', ArrowLeft: 'left', ArrowDown: 'down', ArrowRight: 'right',
  Space: 'strike', KeyJ: 'strike',
  ShiftLeft: 'dodge', ShiftRight: 'dodge', KeyK: 'dodge',
};

export const KEY_HELP = [
  { keys: ['WASD', '↑←↓→'], does: 'move' },
  { keys: ['Space', 'J'], does: 'strike' },
  { keys: ['Shift', 'K'], does: 'dodge' },
  { keys: ['Esc'], does: 'pause' },
  { keys: ['R'], does: 'restart' },
  { keys: ['1–5'], does: 'policy' },
];

/** @type {(code: string, commands: Commands) => (() => void) | undefined} */
function commandFor(code, commands) {
  if (/^Digit[1-9]$/.test(code)) return () => commands.choosePolicy(Number(code.slice(-1)) - 1);
  if (code === 'Enter' || code === 'NumpadEnter') return commands.start;
  if (code === 'Escape') return commands.pause;
  if (code === 'KeyR') return commands.restart;
  // Shift may be the start of Shift+Tab.
  return MOVES[code] && !code.startsWith('Shift') ? commands.wake : undefined;
}

export class Keys {
  /** @param {HTMLElement} field @param {Commands} commands @param {AbortSignal} signal */
  constructor(field, commands, signal) {
    /** @type {Set<string>} */
    this.held = new Set();
    /** @type {Set<string>} Since the last frame, so that a quick tap is not lost. */
    this.tapped = new Set();

    addEventListener('keydown', (event) => {
      const isOurs = event.target === field || event.target === document.body;
      if (!isOurs || event.ctrlKey || event.altKey || event.metaKey) return;
      const command = commandFor(event.code, commands);
      if (!command && !MOVES[event.code]) return;
      event.preventDefault();
      if (MOVES[event.code]) this.held.add(event.code);
      if (event.repeat) return;
      this.tapped.add(event.code);
      command?.();
    }, { signal });
    addEventListener('keyup', ({ code }) => this.held.delete(code), { signal });
    addEventListener('blur', () => this.held.clear(), { signal });
  }

  /** @returns {Play.Input} */
  read() {
    const moves = new Set([...this.held, ...this.tapped].map((code) => MOVES[code]));
    this.tapped.clear();
    /** @type {(more: Move, less: Move) => number} */
    const axis = (more, less) => Number(moves.has(more)) - Number(moves.has(less));
    return {
      heading: headingTo({ x: 0, y: 0 }, { x: axis('right', 'left'), y: axis('down', 'up') }),
      strike: moves.has('strike'),
      dodge: moves.has('dodge'),
    };
  }
}
