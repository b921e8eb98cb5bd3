// The players' panels. The larger the party, the less each shows until it is opened.

import { capacityMeter, explainedCapacity, explainedTempo, limitsPanel } from './capacity.js';
import { h } from './dom.js';
import { healthOf, nameOf, percent, seconds, whole } from './format.js';
import { healthMeter, meter } from './meters.js';
import { bar, playerLink } from './parts.js';

const MOST_IN_FULL = 2;
const MOST_EXPLAINED = 4;

/** @type {(player: Player) => Content} */
function cooldownChips({ cooldowns }) {
  return cooldowns.length > 0 &&
    h('div.cooldowns', { title: 'Global cooldowns: how long until any enemy may use each skill on this player' },
      cooldowns.map(({ attack, left }) => h('span.chip', { class: left > 0 && 'warning' },
        h('span.name', {}, attack), h('span.number', {}, left > 0 ? seconds(left) : 'ready'))));
}

/** @type {(snapshot: Snapshot, player: Player) => Shape} */
function gauges(snapshot, player) {
  return h('div.gauges', {}, meter('Health', bar(player.health / player.maxHealth, 'life'), healthOf(player)),
    !snapshot.turnBased && [capacityMeter(snapshot, player, 'grid'), capacityMeter(snapshot, player, 'attack')]);
}

/** @type {(snapshot: Snapshot, player: Player, inFull: boolean) => Content} */
function meters(snapshot, player, inFull) {
  const { allies, pacing, turnBased } = snapshot;
  const own = allies.filter(({ owner }) => owner === player.id);
  return [
    healthMeter(player),
    inFull && own.map((ally) => healthMeter(ally, `Ally ${ally.id}`)),
    !turnBased && [explainedCapacity(snapshot, player, 'grid'), explainedCapacity(snapshot, player, 'attack')],
    explainedTempo(player, inFull),
    pacing && meter('Intensity', bar(player.intensity, 'intensity'), percent(player.intensity)),
    inFull && !turnBased && cooldownChips(player),
  ];
}

/** @type {(snapshot: Snapshot, player: Player, size: 'full' | 'brief' | 'dense', button: Content) => Shape} */
function playerPanel(snapshot, player, size, button) {
  return h('section.panel.player', { key: player.id, class: size },
    h('h2', {},
      h('span.name', { title: player.name }, player.name ? playerLink(player.name) : nameOf(player)),
      player.lingering > 0 && h('span.chip.warning.lingering',
        { title: 'Attack weight that is counted beyond its swings' }, `${whole(player.lingering)} lingering`),
      button),
    size === 'dense' ? gauges(snapshot, player) : meters(snapshot, player, size === 'full'));
}

/** @type {(snapshot: Snapshot, opened: number, open: (id: number) => void) => Shape} */
export function partyPanel(snapshot, opened, open) {
  const { players, turnBased } = snapshot;
  const size = players.length <= MOST_IN_FULL ? 'full' : players.length <= MOST_EXPLAINED ? 'brief' : 'dense';
  const panel = (/** @type {Player} */ player) => {
    const isOpen = player.id === opened;
    const button = size !== 'full' && h('button',
      { 'aria-expanded': `${isOpen}`, onclick: () => open(isOpen ? 0 : player.id) }, isOpen ? 'Less' : 'More');
    return playerPanel(snapshot, player, isOpen ? 'full' : size, button);
  };
  const headings = turnBased ? ['Health'] : ['Health', 'Grid', 'Attack'];
  return h('div.party', {},
    size === 'dense' && h('div.gauges.heads', {}, headings.map((heading) => h('span', {}, heading))),
    players.map(panel),
    limitsPanel(snapshot));
}
