// The canvas's colours, which are those of console.css.

import { isAttacker } from './enemies.js';

export const COLOUR = {
  page: '#0e1118', text: '#e4e8f1', faint: '#8d97ad', white: '#fff',
  red: '#ff6b57', amber: '#f2c14e', green: '#58c79b', rage: '#ff2fa0', hero: '#9fe8f2',
  floor: '#1b212d', line: '#a8c4ff', wall: '#3e475c', lowCover: '#705e3a', water: '#184268', door: '#b9803f',
};

/** Each role's class in console.css, and its colour. */
export const ROLE = {
  idle: { name: 'idle', colour: '#78839b' },
  pursue: { name: 'pursuing', colour: '#5aa9f0' },
  wait: { name: 'waiting', colour: COLOUR.amber },
  attack: { name: 'attacking', colour: COLOUR.red },
  return: { name: 'returning', colour: '#b18cf2' },
  roam: { name: 'roaming', colour: COLOUR.green },
};

/**
 * One that is handing its right back still finishes its swing, and must look as dangerous.
 * @type {(enemy: Play.Enemy) => {name: string, colour: string}}
 */
export const roleOf = (enemy) => ROLE[isAttacker(enemy) ? 'attack' : enemy.order?.role ?? 'idle'];
