// Numbers and names in words.

/** By the protocol's values. Each name is also a class that sets the role's colour. */
export const ROLES = ['idle', 'pursuing', 'waiting', 'attacking', 'returning', 'roaming'];
export const ATTACKING = ROLES.indexOf('attacking');

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @type {(value: number) => string} */
export const whole = (value) => Math.round(value).toLocaleString('en');

/** @type {(value: number) => string} */
export const short = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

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
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;

/** @type {(ms: number) => string} */
export function clock(ms) {
  const total = Math.floor(ms / 1000);
  const pad = (/** @type {number} */ part) => String(part % 60).padStart(2, '0');
  const minutes = Math.floor(total / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes)}`}:${pad(total)}`;
}

/** @type {(bytes: number) => string} */
export function size(bytes) {
  return bytes < 1000 * 1024 ? `${short(bytes / 1024)} KiB` : `${short(bytes / 2 ** 20)} MiB`;
}

/** @type {(unixSeconds: number) => string} */
export const date = (unixSeconds) => new Date(1000 * unixSeconds).toLocaleString();

/** @type {(name: string, count: number, level: number) => string} Level 0 is the type's own. */
export const several = (name, count, level) =>
  name + (level > 0 ? ` (level ${level})` : '') + (count > 1 ? ` ×${count}` : '');

/** @type {(text: string) => string} For a group written like `brute:2@5+sniper`. */
export function group(text) {
  const members = text.split('+').map((member) => member.split(':'));
  return members.map(([name, numbers = '1']) => {
    const [count, level = 0] = numbers.split('@').map(Number);
    return several(name, count, level);
  }).join(', ');
}

/** @type {(player: Player) => string} */
export const nameOf = (player) => player.name || `guest ${player.id}`;

/** @type {(snapshot: Snapshot, id: number) => string | undefined} Of a player or an ally. */
export function targetName({ players, allies }, id) {
  const ally = allies.find((each) => each.id === id);
  const player = players.find((each) => each.id === (ally ? ally.owner : id));
  return player && (ally ? `${nameOf(player)}'s ally ${id}` : nameOf(player));
}
