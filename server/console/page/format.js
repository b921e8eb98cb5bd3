// Numbers and names in words.

/** By the protocol's values. Each name is also a class that sets the role's colour. */
export const ROLES = ['idle', 'pursuing', 'waiting', 'attacking', 'returning', 'roaming'];
export const ATTACKING = ROLES.indexOf('attacking');

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @type {(value: number) => string} */
export const whole = (value) => Math.round(value).toLocaleString('en');

/** As many digits as the engine's floats have. */
const FLOAT_DIGITS = 7;
const DOUBLE_DIGITS = 17;

/** @type {Map<number, Intl.NumberFormat>} One is slow to make, and a fight shows many numbers. */
const formats = new Map();

/**
 * Only a fraction is rounded, to so many significant digits. An extreme gets an exponent.
 * @type {(value: number, digits: number) => string}
 */
function toDigits(value, digits) {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-6)) return Number(value.toPrecision(digits)).toExponential();
  const maximumSignificantDigits = Math.max(digits, String(Math.floor(size)).length);
  const format = formats.get(maximumSignificantDigits) || new Intl.NumberFormat('en', { maximumSignificantDigits });
  formats.set(maximumSignificantDigits, format);
  return format.format(value || 0); // not -0
}

/** @type {(value: number) => string} */
export const short = (value) => toDigits(value, FLOAT_DIGITS);

/** @type {(actor: Actor) => string} To a hundredth, unless a wound or a last sliver would vanish. */
export function healthOf({ health, maxHealth }) {
  const rounded = Math.round(100 * health) / 100;
  return short(rounded > 0 && rounded < maxHealth && health < maxHealth && maxHealth > 1 ? rounded : health);
}

/** @type {(values: number[], least?: number) => string[]} With enough digits to tell them apart. */
export function distinctly(values, least = FLOAT_DIGITS) {
  const texts = values.map((value) => toDigits(value, least));
  return least >= DOUBLE_DIGITS || new Set(texts).size === new Set(values).size ? texts : distinctly(values, least + 1);
}

/** @type {(value: number, digits?: number) => string} */
export function signed(value, digits = 0) {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : (value < 0 ? '−' : '+') + size;
}

/** @type {(share: number) => string} */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @type {(ms: number) => string} */
export const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => (count === 1 ? noun : `${noun}s`);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${whole(count)} ${plural(count, noun)}`;

/** @type {(ms: number) => string} */
export function clock(ms) {
  const total = Math.floor(ms / 1000);
  const pad = (/** @type {number} */ part) => String(part % 60).padStart(2, '0');
  const minutes = Math.floor(total / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes)}`}:${pad(total)}`;
}

/** @type {(bytes: number) => string} */
export function size(bytes) {
  if (bytes < 1024) return counted(bytes, 'byte');
  return bytes < 2 ** 20 ? `${toDigits(bytes / 1024, 4)} KiB` : `${toDigits(bytes / 2 ** 20, 4)} MiB`;
}

/** @type {(unixSeconds: number) => string} */
export const date = (unixSeconds) => new Date(1000 * unixSeconds).toLocaleString();

/** @type {(name: string, count: number, level: number) => string} Level 0 is the type's own. */
export const several = (name, count, level) =>
  name + (level > 0 ? ` (level ${level})` : '') + (count > 1 ? ` ×${whole(count)}` : '');

/** @type {(text: string) => string} For a group written like `brute:2@5+sniper`. */
export function group(text) {
  const members = text.split('+').map((member) => member.split(':'));
  return members.map(([name, numbers = '1']) => {
    const [count, level = 0] = numbers.split('@').map(Number);
    return several(name, count, level);
  }).join(', ');
}

/** @type {(text: string) => string} For searches, which mind neither letter case nor Unicode form. */
export const folded = (text) => text.normalize('NFKC').toLowerCase().toUpperCase().normalize('NFKC').trim();

/** @type {(player: Player) => string} */
export const nameOf = (player) => player.name || `guest ${player.id}`;

/** @type {(snapshot: Snapshot, id: number) => string | undefined} Of a player or an ally. */
export function targetName({ players, allies }, id) {
  const ally = allies.find((each) => each.id === id);
  const player = players.find((each) => each.id === (ally ? ally.owner : id));
  return player && (ally ? `${nameOf(player)}'s ally ${id}` : nameOf(player));
}
