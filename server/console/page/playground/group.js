// Groups of enemies as text, like `goblin:3@12+orc`.

const MOST_ENEMIES = 1024;
const MOST_LEVELS = 1000;
const NAMES_SUGGESTED = 8;

// A name may hold an @, so only one after a count begins a level.
const PART = /^([^:]*)(?::([^@]*)(?:@(.*))?)?$/s;

/** @type {(name: string) => string} A rulebook's names ignore the case of ASCII letters. */
export const plain = (name) => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** @type {(rules: Play.Rules) => Map<string, Play.EnemyType>} By plain name. */
const typesOf = (rules) => new Map(rules.types.map((type) => [plain(type.name), type]));

/** @type {(what: string, name: string, names: string[]) => Error} */
export function unknownName(what, name, names) {
  const alike = names.filter((other) => plain(other).startsWith(plain(name).slice(0, 3)));
  const listed = (names.length > NAMES_SUGGESTED && alike.length > 0 ? alike : names).slice(0, NAMES_SUGGESTED);
  const others = names.length > listed.length ? ` and ${names.length - listed.length} more` : '';
  return new Error(`The rulebook has no ${what} "${name}". It has ${listed.join(', ') || 'none'}${others}.`);
}

/** @type {(text: string, most: number, what: string, part: string) => number} */
function wholeNumber(text, most, what, part) {
  if (/^\d+$/.test(text.trim()) && Number(text) >= 1 && Number(text) <= most) return Number(text);
  throw new Error(`In "${part.trim()}", the ${what} must be a whole number from 1 to ${most}, as in goblin:3@12.`);
}

/** @type {(rules: Play.Rules, text: string) => Play.Recruit[]} */
export function parseGroup(rules, text) {
  const types = typesOf(rules);
  /** @type {Play.Recruit[]} */
  const recruits = [];
  for (const part of text.split('+')) {
    const [, name, countText = '1', levelText] = /** @type {string[]} */ (PART.exec(part));
    if (!name.trim()) throw new Error('The group lacks an enemy\'s name. Write it like goblin:3+orc.');
    const type = types.get(plain(name.trim()));
    if (!type) throw unknownName('enemy', name.trim(), rules.types.map((each) => each.name));
    const count = wholeNumber(countText, MOST_ENEMIES, 'count', part);
    const level = levelText === undefined ? 0 : wholeNumber(levelText, MOST_LEVELS, 'level', part);
    recruits.push(...Array(count).fill({ type, level }));
    if (recruits.length > MOST_ENEMIES) throw new Error(`A fight holds at most ${MOST_ENEMIES} enemies.`);
  }
  return recruits;
}
