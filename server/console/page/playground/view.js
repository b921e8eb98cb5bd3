// The playground's page: it joins the session to the keys, the form, the canvas and the panels.

import { ask } from '../api.js';
import { h, render } from '../dom.js';
import { address, emptiness, notice } from '../parts.js';
import { Form } from './form.js';
import { Keys } from './keys.js';
import { Link } from './link.js';
import { banner, capacities, keyHelp, policyTable, reasons, vitals } from './panels.js';
import { Pen } from './pen.js';
import { drawScene } from './scene.js';
import { Session } from './session.js';
import { CHOICES, GameData } from './setup.js';

const LONGEST_FRAME_MS = 100; // A slower machine plays in slow motion.
const PANELS_EVERY_MS = 125;
const GOOD_NEWS_LASTS_MS = 10000; // of game time

/** @type {(root: HTMLElement) => (selector: string) => any} */
function layOut(root) {
  root.className = 'playground';
  render(root,
    h('form'),
    h('div.notices'),
    h('section.panel.ring', {},
      h('div.arena', { tabindex: 0, role: 'application', 'aria-label': 'The fight' },
        h('canvas'), h('div.vitals'), h('div.banner', { role: 'status' })),
      h('div.keys', {}, keyHelp())),
    h('div.side', {}, h('section.panel.policies'), h('section.panel.capacities'), h('section.panel.reasons')));
  return (selector) => root.querySelector(selector);
}

class View {
  /** @param {Visit} visit @param {Play.Rules} rules @param {Link} link */
  constructor({ root, query, signal }, rules, link) {
    this.part = layOut(root);
    this.link = link;
    this.signal = signal;
    const chosen = Object.fromEntries(CHOICES.filter((name) => query.has(name)).map((name) => [name, query.get(name)]));
    this.session = new Session(new GameData(rules, signal), link, chosen, () => this.showChoices());
    /** @type {HTMLElement} */
    this.arena = this.part('.arena');
    this.pen = new Pen(this.part('canvas'));
    this.connections = 1;
    /** @type {{fight: Play.Fight, at: number} | null} */
    this.resumed = null;
    this.frameAt = performance.now();

    const commands = {
      start: () => this.start(),
      wake: () => this.session.world?.outcome || this.session.problem || this.start(),
      restart: () => this.restart(),
      pause: () => this.pause(),
      focusField: () => this.arena.focus(),
      choose: (/** @type {Partial<Play.Choices>} */ changes) => this.choose(changes, false),
      choosePolicy: (/** @type {number} */ index) => this.choosePolicy(index),
    };
    this.form = new Form(this.part('form'), commands);
    this.keys = new Keys(this.arena, commands, signal);
    this.arena.onclick = commands.start;
    this.arena.onblur = commands.pause; // which it also gets when the window loses the focus
    document.addEventListener('visibilitychange', commands.pause, { signal });
  }

  run() {
    // Unlike animation frames, a timer goes on in a hidden tab, and so keeps the link alive.
    const timer = setInterval(() => {
      if (!this.session.isPlaying) this.session.advance(0);
      if (this.link.connections > this.connections) this.welcomeBack();
      if (!document.hidden) this.showPanels();
    }, PANELS_EVERY_MS);
    const resizes = new ResizeObserver(() => this.draw());
    resizes.observe(this.arena);
    this.signal.addEventListener('abort', () => {
      clearInterval(timer);
      resizes.disconnect();
      this.session.endFight();
      this.link.close();
    });
    requestAnimationFrame((time) => this.frame(time));
    this.arena.focus({ preventScroll: true });
    this.showChoices();
    this.session.prepare(false);
  }

  /** @param {number} time */
  frame(time) {
    if (this.signal.aborted) return;
    requestAnimationFrame((next) => this.frame(next));
    const ms = Math.round(time) - Math.round(this.frameAt);
    const input = this.keys.read();
    this.frameAt = time;
    if (!this.session.isPlaying) return;
    this.session.advance(Math.max(0, Math.min(ms, LONGEST_FRAME_MS)), input);
    this.draw();
  }

  start() {
    if (!this.session.fight) return this.restart();
    this.arena.focus();
    this.session.isPaused = false;
  }

  restart() {
    this.arena.focus();
    this.session.prepare(true);
  }

  pause() {
    this.session.isPaused = true;
  }

  /** @param {Partial<Play.Choices>} changes @param {boolean} starts */
  choose(changes, starts) {
    const kept = Object.entries({ ...this.session.chosen, ...changes })
      .filter(([name, value]) => value || name === 'map');
    this.session.chosen = Object.fromEntries(kept);
    history.replaceState(null, '', address('playground', Object.fromEntries(kept)));
    this.session.prepare(starts);
  }

  /** @param {number} index */
  choosePolicy(index) {
    const policy = this.session.data.rules.policies[index];
    if (!policy) return;
    this.arena.focus();
    this.choose({ policy }, this.session.attempts.size > 0);
  }

  showChoices() {
    this.form.show(this.session.data.rules, this.session.choices);
    this.draw();
    this.showPanels();
  }

  draw() {
    if (this.session.world) drawScene(this.pen, this.session.world);
  }

  welcomeBack() {
    const { fight, problem } = this.session;
    this.connections = this.link.connections;
    this.resumed = fight && { fight, at: fight.world.now };
    if (problem) this.session.prepare(false); // The outage may have been its cause.
  }

  notices() {
    const { problem, world, fight } = this.session;
    const { outage } = this.link;
    const hasResumed = fight && this.resumed?.fight === fight && fight.world.now - this.resumed.at < GOOD_NEWS_LASTS_MS;
    const obstacle = world?.setup.generated?.obstacle;
    return [
      notice('bad', outage ? '' : problem),
      notice('bad', outage && `There is no link to the daemon: ${outage}. The fight waits while the page tries again.`),
      notice('plain', hasResumed && !outage ? 'The daemon is back, and the fight has resumed where it was.' : ''),
      notice('warning', obstacle ? `This is the nearest group to that difficulty: ${obstacle}.` : ''),
    ];
  }

  showPanels() {
    const { world, fight, isPlaying, data, choices, attempts } = this.session;
    this.arena.classList.toggle('vacant', !world);
    render(this.part('.notices'), this.notices());
    render(this.part('.vitals'), world && vitals(world));
    render(this.part('.banner'), world && !isPlaying && h('div', {}, banner(world, fight !== null)));
    render(this.part('.policies'),
      policyTable(data.rules.policies, choices.policy, attempts, (index) => this.choosePolicy(index)));
    render(this.part('.capacities'), capacities(fight));
    render(this.part('.reasons'), world && reasons(world, fight));
  }
}

/** @type {(visit: Visit) => Promise<void>} */
export async function showPlayground(visit) {
  /** @type {Play.Rules} */
  const rules = await ask('rules', {}, visit.signal);
  if (!rules.hasSdk) {
    render(visit.root, emptiness('This daemon was built without the playground',
      'It needs the SDK in WebAssembly. ', h('code', {}, './dev build'),
      ' installs the tools for that, and makes a ', h('code', {}, 'build/ringmasterd'), ' that has it.'));
    return;
  }
  const link = await Link.open(visit.signal);
  if (visit.signal.aborted) link.close();
  else new View(visit, rules, link).run();
}
