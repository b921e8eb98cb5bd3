// The JavaScript package's client, on the console's own WebSocket.

import { ask, messageOf } from '../api.js';

const MAX_BACKOFF_MS = 1000;
const BY_PROXY = 'no WebSocket opens; a proxy must pass on the Upgrade and Host headers';

export class Link {
  /** @param {AbortSignal} signal */
  static async open(signal) {
    /** @type {typeof import('../../../../client-sdk/javascript/src/types.js')} */
    const { connect } = await import(new URL('../sdk/browser.js', import.meta.url).href);
    const address = new URL('../api/play', import.meta.url).href.replace(/^http/, 'ws');
    return new Link(await connect(address, { maxBackoffMs: MAX_BACKOFF_MS }), signal);
  }

  /** @param {Play.Client} client @param {AbortSignal} signal */
  constructor(client, signal) {
    this.client = client;
    this.signal = signal;
    this.connections = 0;
    /** Why there is no link, once that is known; or ''. */
    this.outage = '';
    /** @type {Map<number, {resolve: (group: Play.Group) => void, reject: (error: Error) => void}>} */
    this.wishes = new Map();
  }

  /** @param {Play.Wish} wish @returns {Promise<Play.Group>} */
  generate(wish) {
    return new Promise((resolve, reject) => this.wishes.set(this.client.generate(wish), { resolve, reject }));
  }

  /** @returns {string} the daemon's refusal of something in the open fight, or '' */
  pump() {
    let refusal = '';
    this.client.pump();
    for (let event = this.client.nextEvent(); event; event = this.client.nextEvent()) {
      const wish = this.wishes.get(event.request);
      this.wishes.delete(event.request);
      if (event.kind === 'connected') {
        this.connections++;
        this.outage = '';
      } else if (event.kind === 'disconnected') {
        this.explainOutage(event.message);
      } else if (event.group) {
        wish?.resolve(event.group);
      } else if (event.kind === 'error') {
        wish?.reject(new Error(`No group could be generated: ${event.message}.`));
        if (event.encounter) refusal = event.message;
      }
    }
    return refusal;
  }

  close() {
    this.client.pump(); // so that the daemon hears how the fight ended
    this.client.disconnect();
  }

  /**
   * A browser does not tell a page why a WebSocket failed, but a plain request may show it.
   * @param {string} cause in the SDK's words, whose hint about the daemon's flags does not hold here
   */
  async explainOutage(cause) {
    this.outage = cause.includes('--websocket') ? BY_PROXY : cause;
    const fault = await ask('encounters', {}, this.signal).then(() => '', messageOf);
    if (fault && this.outage) this.outage = fault;
  }
}
