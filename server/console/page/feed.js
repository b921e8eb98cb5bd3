// A question that a view keeps asking, its latest answer, and whether that is still current.

import { Refusal, ask, keepLoading, withQuery } from './api.js';
import { h } from './dom.js';
import { date } from './format.js';
import { notice } from './parts.js';

/** The refusals after which an earlier answer is untrue, or no longer this user's to see. */
const isFinal = (/** @type {unknown} */ error) => error instanceof Refusal && error.status < 500;

/** @template Answer */
export class Feed {
  /**
   * @param {AbortSignal} signal
   * @param {object} plan
   * @param {string} plan.route
   * @param {number} plan.periodMs
   * @param {() => import('./api.js').Query} plan.query
   * @param {(answer: Answer) => boolean} [plan.accept] may change the query; false to ask again
   * @param {() => void} plan.draw
   */
  constructor(signal, { route, periodMs, query, accept = () => true, draw }) {
    /** @type {{answer: Answer, question: string, turn: number, at: number} | undefined} */
    this.latest = undefined;
    this.problem = '';
    /** Counts the times that the user has asked for something else. */
    this.turn = 0;
    this.question = () => withQuery(route, query());

    const load = async () => {
      while (!signal.aborted) {
        const asked = this.question();
        const answer = await ask(route, query(), signal).catch((error) => {
          if (isFinal(error)) this.latest = undefined;
          throw error;
        });
        if (asked === this.question() && !signal.aborted && accept(answer)) {
          this.latest = { answer, question: this.question(), turn: this.turn, at: Date.now() / 1000 };
          return;
        }
      }
    };
    this.refresh = keepLoading(signal, periodMs, load, (problem) => {
      this.problem = problem;
      draw();
    });
  }

  askAnew() {
    this.turn++;
    this.refresh();
  }

  /**
   * Any problem, and under it the answer, marked if it is old.
   * @param {(answer: Answer, turn: number) => Content} describe
   * @returns {Content}
   */
  show(describe) {
    const { latest, problem } = this;
    if (!latest || (problem && latest.question !== this.question())) return notice('bad', problem);
    return [
      notice('bad', problem, h('span.faint', {}, `Below is how it stood at ${date(latest.at)}`)),
      h('div.answer', { class: problem && 'stale' }, describe(latest.answer, latest.turn)),
    ];
  }
}
