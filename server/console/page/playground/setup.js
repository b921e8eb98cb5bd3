// From the choices in the address to all that a fight needs.

import { ask } from '../api.js';
import { heroDamage, heroHealth, sampleGroup } from './defaults.js';
import { parseGroup, plain, unknownName } from './group.js';

/** @type {(keyof Play.Choices)[]} */
export const CHOICES = ['difficulty', 'group', 'stage', 'map', 'policy', 'health', 'damage', 'seed'];

const LEAST_NUMBER = 1e-6;
const MOST_NUMBER = 1e9;

/** @type {(name: string, names: string[]) => string} As the rulebook spells it, if it has it. */
const respelt = (name, names) => names.find((other) => plain(other) === plain(name)) ?? name;

/** @type {(list: {name: string}[]) => string[]} */
export const namesOf = (list) => list.map(({ name }) => name);

/** @type {(rules: Play.Rules, chosen: Partial<Play.Choices>) => Play.Choices} An empty map is open ground. */
export function withDefaults(rules, chosen) {
  const stageName = respelt(chosen.stage || 'default', namesOf(rules.stages));
  const stage = rules.stages.find(({ name }) => name === stageName) ?? rules.stages[0];
  return {
    difficulty: respelt(chosen.difficulty ?? '', namesOf(rules.targets)),
    group: chosen.group || sampleGroup(rules, stage),
    stage: stageName,
    map: respelt(chosen.map ?? rules.maps[0] ?? '', rules.maps),
    policy: respelt(chosen.policy || stage.policy, rules.policies),
    health: chosen.health || String(heroHealth(rules)),
    damage: chosen.damage || String(heroDamage(rules)),
    seed: chosen.seed || '1',
  };
}

/** @type {(what: string, name: string, names: string[]) => number} */
function indexAmong(what, name, names) {
  if (!names.includes(name)) throw unknownName(what, name, names);
  return names.indexOf(name);
}

/** @type {(what: string, text: string) => number} */
function amount(what, text) {
  if (Number(text) >= LEAST_NUMBER && Number(text) <= MOST_NUMBER) return Number(text);
  throw new Error(`Your ${what} must be a number from 0.000001 to 1000000000, and is "${text}".`);
}

/** @type {(text: string) => number} */
function seedFrom(text) {
  if (/^\d{1,9}$/.test(text.trim())) return Number(text);
  throw new Error(`The seed must be a whole number of up to 9 digits, and is "${text}".`);
}

/** The daemon's rules and the latest map, which are fetched again only after a reload. */
export class GameData {
  /** @param {Play.Rules} rules @param {AbortSignal} signal */
  constructor(rules, signal) {
    this.rules = rules;
    this.signal = signal;
    /** @type {{name: string, digest: string, map: Play.GameMap} | null} */
    this.latest = null;
  }

  async refresh() {
    this.rules = await ask('rules', { unless: this.rules.digest }, this.signal) ?? this.rules;
  }

  /** @param {string} name */
  async map(name) {
    const { digest, maps } = this.rules;
    indexAmong('map', name, maps);
    if (this.latest?.name !== name || this.latest.digest !== digest) {
      this.latest = { name, digest, map: await ask('map', { name }, this.signal) };
    }
    return this.latest.map;
  }
}

/** @type {(data: GameData, link: import('./link.js').Link, choices: Play.Choices) => Promise<Play.Setup>} */
export async function setUp(data, link, choices) {
  const { rules } = data;
  const { difficulty, policy } = choices;
  if (rules.types.length === 0) throw new Error('The rulebook has no enemies.');
  const stage = rules.stages[indexAmong('stage', choices.stage, namesOf(rules.stages))];
  indexAmong('policy', policy, rules.policies);
  if (difficulty) indexAmong('difficulty', difficulty, namesOf(rules.targets));
  const seed = seedFrom(choices.seed);
  const generated = difficulty ? await link.generate({ targetName: difficulty, stage: stage.name, seed }) : null;
  return {
    recruits: parseGroup(rules, generated?.enemies ?? choices.group),
    generated,
    stage,
    policy,
    seed,
    health: amount('health', choices.health),
    damage: amount('damage', choices.damage),
    mapName: choices.map,
    map: choices.map ? await data.map(choices.map) : null,
  };
}
