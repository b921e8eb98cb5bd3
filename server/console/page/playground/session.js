// One visit's fights: choosing, starting, pausing and ending them.

import { messageOf } from '../api.js';
import { Fight } from './fight.js';
import { setUp, withDefaults } from './setup.js';
import { createWorld } from './world.js';

export class Session {
  /**
   * @param {import('./setup.js').GameData} data
   * @param {import('./link.js').Link} link
   * @param {Partial<Play.Choices>} chosen
   * @param {() => void} onPrepared
   */
  constructor(data, link, chosen, onPrepared) {
    this.data = data;
    this.link = link;
    this.chosen = chosen;
    this.onPrepared = onPrepared;
    /** What was chosen, with the defaults for the rest. */
    this.choices = withDefaults(data.rules, chosen);
    /** @type {Play.World | null} Before its fight and after it, it is only a picture. */
    this.world = null;
    /** @type {Fight | null} */
    this.fight = null;
    this.isPaused = false;
    this.problem = '';
    /** @type {Map<string, Play.World>} By policy, for so long as all else stays the same. */
    this.attempts = new Map();
    this.attemptsAre = '';
    this.preparations = 0;
  }

  get isPlaying() {
    return this.fight !== null && !this.isPaused;
  }

  /**
   * Ends any fight, and lays out the next under the rules that the daemon has now.
   * @param {boolean} starts
   */
  async prepare(starts) {
    this.endFight();
    this.isPaused = false;
    const preparation = this.preparations;
    try {
      await this.data.refresh();
      if (preparation !== this.preparations) return;
      this.choices = withDefaults(this.data.rules, this.chosen);
      const setup = await setUp(this.data, this.link, this.choices);
      if (preparation !== this.preparations) return;
      this.layOut(setup, starts);
    } catch (error) {
      if (preparation !== this.preparations) return;
      this.world = null;
      this.problem = messageOf(error);
    }
    this.onPrepared();
  }

  /** @param {Play.Setup} setup @param {boolean} starts */
  layOut(setup, starts) {
    this.world = createWorld(setup);
    this.problem = '';
    this.choices.group = setup.generated?.enemies ?? this.choices.group;
    const sameness = JSON.stringify([this.data.rules.digest, { ...this.choices, policy: '' }]);
    if (sameness !== this.attemptsAre) this.attempts.clear();
    this.attemptsAre = sameness;
    if (!starts) return;
    this.fight = new Fight(this.link.client, this.world);
    this.attempts.set(setup.policy, this.world);
  }

  /** It also calls off a fight that is being prepared. */
  endFight() {
    this.preparations++;
    this.fight?.close();
    this.fight = null;
  }

  /**
   * Game time stands still in a pause, and while there is no daemon to give orders.
   * @param {number} ms @param {Play.Input} [input]
   */
  advance(ms, input) {
    try {
      if (input && this.isPlaying && this.link.client.isConnected()) this.fight?.advance(ms, input);
      else this.fight?.report();
      if (this.fight?.world.outcome) this.endFight();
      const refusal = this.link.pump();
      if (refusal) throw new Error(refusal);
      this.fight?.readOrders();
    } catch (error) {
      this.endFight();
      this.world = null;
      this.problem = `The fight was stopped: ${messageOf(error)}.`;
    }
  }
}
