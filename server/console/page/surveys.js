// What is in a recording, kept up to date with its file, and what is wrong with that file.

import { Refusal, ask, keepLoading, messageOf } from './api.js';
import { h } from './dom.js';
import { percent } from './format.js';
import { notice } from './parts.js';

/** After this long, the daemon answers with its progress. A browser has few connections to spare. */
export const PATIENCE_MS = 200;

const REFRESH_MS = 2000;
const QUIET_AFTER_MS = 5000;
const NOT_FOUND = 404;

export class SurveyWatcher {
  /**
   * @param {string} name of the file
   * @param {number} encounter or 0 for all
   * @param {AbortSignal} signal
   * @param {() => void} onChange
   */
  constructor(name, encounter, signal, onChange) {
    this.name = name;
    /** @type {Survey | undefined} */
    this.survey = undefined;
    /** @type {number | undefined} The share of the file that has been read, while that goes on. */
    this.progress = 0;
    this.problem = '';
    this.grewAt = -Infinity;

    const refresh = keepLoading(signal, REFRESH_MS, async () => {
      const query = { name, encounter, known: this.survey ? this.survey.stamp : '', patience: PATIENCE_MS };
      this.take(await ask('recording', query, signal).catch((error) => {
        this.progress = undefined;
        throw error instanceof Refusal && error.status === NOT_FOUND ? new Error(this.explain(error)) : error;
      }));
      if (this.progress !== undefined) refresh();
    }, (problem) => {
      this.problem = problem;
      onChange();
    });
  }

  /** @param {Survey | Progress | null} answer null if the file has not changed */
  take(answer) {
    this.progress = answer && 'progress' in answer ? answer.progress : undefined;
    if (!answer || 'progress' in answer) return;
    const { survey } = this;
    if (survey && survey.id === answer.id && survey.bytes < answer.bytes) this.grewAt = performance.now();
    this.survey = answer;
  }

  /** @param {unknown} error from any request about the file */
  explain(error) {
    if (!(error instanceof Refusal) || error.status !== NOT_FOUND) return messageOf(error);
    if (this.survey) return `${this.name} is no longer in the recordings' folder.`;
    return this.name ? `There is no recording named ${this.name}.` : 'The address names no recording.';
  }

  isGrowing() {
    return performance.now() - this.grewAt < QUIET_AFTER_MS;
  }

  /** @returns {Content} */
  notices() {
    const { survey, progress, problem } = this;
    if (problem) return notice('bad', problem);
    if (progress !== undefined) {
      return notice('plain', `Replaying ${this.name}… ${percent(Math.min(progress, 1))}`,
        h('progress', { value: progress, 'aria-hidden': true }));
    }
    return survey && [
      isNewer(survey) && notice('warning',
        `Release ${survey.release} wrote this file. ` +
        `This is ${survey.ownRelease}, which leaves out whatever it does not know.`),
      notice('bad', upTo(survey, survey.fault)),
      this.isGrowing()
        ? notice('plain', 'This file is still being written, and the page follows it.')
        : notice('warning', upTo(survey, survey.cut)),
    ];
  }
}

/** @type {(survey: Survey) => boolean} */
function isNewer({ release, ownRelease }) {
  return /^\d/.test(release) && release.localeCompare(ownRelease, 'en', { numeric: true }) > 0;
}

/** @type {(survey: Survey, trouble: string | null) => string | null} */
function upTo({ encounters }, trouble) {
  return trouble && (encounters.length > 0 ? `${trouble}. What comes before that is shown.` : trouble);
}

/** @type {(survey: Survey) => string} For one that lists no encounter. Empty if nothing is amiss. */
export function whyNoFrame(survey) {
  if (survey.fault) return 'Nothing more can be read from the file.';
  if (survey.cut) return 'None comes before the cut. Whatever followed is lost.';
  if (survey.difference) return 'This release refuses what was recorded.';
  return isNewer(survey) ? 'This release finds none that it can read.' : '';
}
