// A player's capacities and tempo, and in words what made them so.

import { h } from './dom.js';
import { counted, signed, whole } from './format.js';
import { meter } from './meters.js';
import { bar } from './parts.js';

const MOST_NOTCHES = 40;
const MOST_OVERLOAD = 10000; // which stands for no limit

/** @typedef {'grid' | 'attack'} Kind */

const LABELS = { grid: 'Grid', attack: 'Attack' };
const MEANINGS = {
  grid: 'The weight of the enemies that may attack this player at once',
  attack: 'The weight of the attacks that may be made on this player at once',
};

/** @type {(snapshot: Snapshot, amount: number) => Record<string, string>} */
const causes = ({ resumed }, amount) => ({
  skill: amount > 0 ? 'for high skill' : 'for low skill',
  // A resume hands back the capacity, and not how it came about.
  dda: resumed ? 'by DDA or from before the resume' : 'by DDA',
  steering: 'by steering',
  earlier: 'from earlier in the fight',
  heaviest: 'to let the heaviest enemy in',
  draining: 'until those who hold it let go',
});

/** @type {(snapshot: Snapshot, player: Player, kind: Kind) => string} Empty if there is nothing to explain. */
function explanation(snapshot, player, kind) {
  const { used, capacity, stage = capacity, changes = [] } = player[kind];
  const terms = changes.map(([cause, amount]) => `${signed(amount)} ${causes(snapshot, amount)[cause]}`);
  const overload = kind === 'grid' && snapshot.limits ? snapshot.limits.overload : 0;
  const allowed = overload < MOST_OVERLOAD ? ` by ${whole(overload)}` : '';
  const excuse = used - capacity <= overload
    ? `enemies that are close may overload it${allowed}` : 'what is under way still counts';
  return [
    terms.length > 0 && `The stage’s ${whole(stage)}, ${terms.join(', ')}`,
    used > capacity && `${whole(used - capacity)} over: ${excuse}`,
  ].filter(Boolean).join('. ');
}

/** @type {(snapshot: Snapshot, player: Player, kind: Kind) => Shape} */
export function capacityMeter(snapshot, player, kind) {
  const { used, capacity } = player[kind];
  const gauge = bar(used / capacity, used > capacity ? 'over' : 'load');
  gauge.attributes.style['--notches'] = capacity > 0 && capacity <= MOST_NOTCHES ? capacity : 1;
  return meter(LABELS[kind], gauge, `${whole(used)} / ${whole(capacity)}`,
    `${MEANINGS[kind]}. ${explanation(snapshot, player, kind) || 'It is the stage’s own figure'}.`);
}

/** @type {(snapshot: Snapshot, player: Player, kind: Kind) => Content} */
export function explainedCapacity(snapshot, player, kind) {
  const words = explanation(snapshot, player, kind);
  return [capacityMeter(snapshot, player, kind), words && h('p.note', { class: kind }, words)];
}

/** @type {(player: Player, inFull: boolean) => Content} */
export function explainedTempo({ tempo }, inFull) {
  const effect = tempo < 1 ? 'Steering stretches the waits between attacks' : 'Steering brings skills round sooner';
  const words = tempo === 1 ? 'Steering leaves attacks at their usual pace' : effect;
  const value = `× ${tempo.toFixed(2)}${inFull || tempo === 1 ? '' : ' by steering'}`;
  return tempo > 0 && [
    meter('Tempo', bar(tempo / (tempo + 1), 'load'), value, words),
    inFull && h('p.note.tempo', {}, words),
  ];
}

/** @type {(snapshot: Snapshot) => Content} What keeps enemies out though a player has room. */
export function limitsPanel({ limits, players, turnBased }) {
  if (turnBased) return h('section.panel.limits', {}, h('p.note', {}, 'Turns use no capacity.'));
  if (!limits || !(limits.partyGrid || limits.partyAttack || limits.attackers)) return null;
  const { partyGrid, partyAttack, attackers } = limits;
  const used = players.reduce((sum, { grid }) => sum + grid.used, 0);
  const words = [
    partyGrid > 0 && `${whole(partyGrid)} grid capacity for the whole party`,
    partyAttack > 0 && `${whole(partyAttack)} attack capacity for the whole party`,
    attackers > 0 && `${counted(attackers, 'attacker')} on each player`,
  ];
  return h('section.panel.limits', {},
    partyGrid > 0 && meter('Party grid', bar(used / partyGrid, 'load'), `${whole(used)} / ${whole(partyGrid)}`),
    h('p.note', {}, `The stage allows ${words.filter(Boolean).join(', and ')}.`));
}
