// A first fight for any rulebook: a hero on its scale, and more enemies than may attack at once.

const BLOWS_TO_FALL = 60; // for the hero, from a middling enemy
const STRIKES_TO_KILL = 3; // a middling enemy
const CROWDING = 1.5; // the group's weight, over the stage's capacity
const MOST_KINDS = 5;
const ENEMIES = { least: 8, most: 16 };

/** @type {(values: number[]) => number} */
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1] ?? 1;

/** @type {(value: number) => number} The nearest that a designer might have typed. */
function roundish(value) {
  const unit = 10 ** Math.floor(Math.log10(value));
  const error = (/** @type {number} */ figure) => Math.abs(figure * unit - value);
  const [nearest] = [1, 1.5, 2, 3, 4, 5, 6, 8, 10].sort((a, b) => error(a) - error(b));
  return Number((nearest * unit).toPrecision(2));
}

/** @type {(type: Play.EnemyType) => number} 0 if it hurts nobody. */
function usualBlow(type) {
  const blows = type.attacks.filter(({ aimsAtFoe }) => aimsAtFoe);
  return blows.reduce((sum, { damage }) => sum + damage / blows.length, 0);
}

/**
 * Those that pass each test in turn, leaving out any test that nobody would pass.
 * @type {(types: Play.EnemyType[], ...tests: ((type: Play.EnemyType) => boolean)[]) => Play.EnemyType[]}
 */
function preferring(types, ...tests) {
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), types);
}

/** @type {(rules: Play.Rules) => Play.EnemyType[]} */
const fighters = (rules) => preferring(rules.types, (type) => type.isUsual, (type) => usualBlow(type) > 0);

/** @type {(rules: Play.Rules) => number} */
export const heroHealth = (rules) => roundish(BLOWS_TO_FALL * (median(fighters(rules).map(usualBlow)) || 1));

/** @type {(rules: Play.Rules) => number} */
export const heroDamage = (rules) => roundish(median(fighters(rules).map((type) => type.health)) / STRIKES_TO_KILL);

/** @type {(types: Play.EnemyType[]) => Play.EnemyType[]} */
function largestFamily(types) {
  const sizes = new Map();
  for (const { family } of types) sizes.set(family, (sizes.get(family) ?? 0) + 1);
  const [largest] = [...sizes.keys()].sort((a, b) => sizes.get(b) - sizes.get(a));
  return types.filter(({ family }) => family === largest);
}

/** @type {(rules: Play.Rules, stage: Play.Stage) => string} One each of a few kinds, and more of the small fry. */
export function sampleGroup(rules, stage) {
  const middling = median(fighters(rules).map((type) => type.health));
  const oddness = (/** @type {Play.EnemyType} */ type) => Math.abs(Math.log(type.health / middling));
  const able = preferring(fighters(rules),
    (type) => type.gridWeight > 0 && type.gridWeight <= stage.gridCapacity, (type) => type.movement !== 'static');
  const kinds = largestFamily(able).sort((a, b) => oddness(a) - oddness(b)).slice(0, MOST_KINDS);
  const smallFry = preferring(kinds, (type) => !type.isRanged, (type) => type.health <= 2 * middling);

  const group = [...kinds];
  const weight = () => group.reduce((sum, type) => sum + type.gridWeight, 0);
  const isEnough = () => group.length >= (weight() < CROWDING * stage.gridCapacity ? ENEMIES.most : ENEMIES.least);
  while (kinds.length > 0 && !isEnough()) {
    group.push(smallFry[(group.length - kinds.length) % smallFry.length]);
  }
  return kinds.map((type) => {
    const count = group.filter((member) => member === type).length;
    return count > 1 ? `${type.name}:${count}` : type.name;
  }).sort().join('+');
}
