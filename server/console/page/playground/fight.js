// A world, and the daemon's encounter that gives its enemies their orders.

import { enemyAct, isAttacker } from './enemies.js';
import { heroAct } from './hero.js';
import { mark } from './world.js';

export const MARK_LASTS_MS = 700;

export class Fight {
  /** @param {Play.Client} client @param {Play.World} world */
  constructor(client, world) {
    const { setup, hero } = world;
    this.world = world;
    this.encounter = client.open({
      stage: setup.stage.name,
      policy: setup.policy,
      map: setup.map ? { name: setup.mapName } : undefined,
      seed: setup.seed,
      target: setup.generated?.target,
    });
    this.encounter.addPlayerWith(hero.id, { maxHealth: hero.maxHealth, radius: hero.radius });
    for (const enemy of world.enemies) {
      this.encounter.spawnAtLevel(enemy.id, enemy.type.name, enemy, enemy.level);
      if (!enemy.type.decidesForItself) this.encounter.requestAttack(enemy.id);
    }
    this.report();
  }

  /** @param {number} ms a whole number @param {Play.Input} input */
  advance(ms, input) {
    const { world } = this;
    world.now += ms;
    world.marks = world.marks.filter(({ at }) => world.now - at < MARK_LASTS_MS);
    heroAct(this, input, ms / 1000);
    for (const enemy of world.enemies) if (enemy.health > 0) enemyAct(this, enemy, ms / 1000);
    this.removeTheFallen();

    const attackers = world.enemies.filter(isAttacker).length;
    world.figures.mostAttackers = Math.max(world.figures.mostAttackers, attackers);
    if (world.hero.health === 0) world.outcome = 'defeat';
    else if (world.enemies.length === 0) world.outcome = 'victory';
    this.report();
  }

  removeTheFallen() {
    const { world } = this;
    for (const enemy of world.enemies.filter(({ health }) => health === 0)) {
      mark(world, 'fell', enemy, '');
      this.encounter.remove(enemy.id);
    }
    world.enemies = world.enemies.filter(({ health }) => health > 0);
  }

  /** It is also called in a pause, since a fight resumes after an outage only with a step. */
  report() {
    const { hero, enemies, now } = this.world;
    for (const body of [hero, ...enemies]) this.encounter.setActor(body.id, body, body.health);
    this.encounter.step(now);
  }

  /** After replies have come in, so that each enemy's colour agrees with its reason. */
  readOrders() {
    for (const enemy of this.world.enemies) enemy.order = this.encounter.orderFor(enemy.id);
  }

  close() {
    this.encounter.close(this.world.outcome ?? 'abandoned');
  }
}
