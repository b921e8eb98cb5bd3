// Shows the view that the address names, like #/player?name=alice.

import { messageOf } from './api.js';
import { render } from './dom.js';
import { showEncounters } from './encounters.js';
import { showLiveFight } from './live.js';
import { notice } from './parts.js';
import { showPlayback } from './playback.js';
import { showPlayer, showPlayers } from './players.js';
import { showPlayground } from './playground/view.js';
import { showRecording, showRecordings } from './recordings.js';

/** @type {{name: string, tab: string, show: (visit: Visit) => void | Promise<void>}[]} */
const VIEWS = [
  { name: 'encounters', tab: 'encounters', show: showEncounters },
  { name: 'fight', tab: 'encounters', show: showLiveFight },
  { name: 'players', tab: 'players', show: showPlayers },
  { name: 'player', tab: 'players', show: showPlayer },
  { name: 'recordings', tab: 'recordings', show: showRecordings },
  { name: 'recording', tab: 'recordings', show: showRecording },
  { name: 'playback', tab: 'recordings', show: showPlayback },
  { name: 'playground', tab: 'playground', show: showPlayground },
];

let leaving = new AbortController();

async function navigate() {
  const [name, query] = location.hash.slice('#/'.length).split('?');
  const view = VIEWS.find((candidate) => candidate.name === name) || VIEWS[0];
  for (const link of Array.from(document.querySelectorAll('nav a'))) {
    link.classList.toggle('current', link.getAttribute('href') === `#/${view.tab}`);
  }

  // After the user leaves a view it may still draw, but into an element no longer in the page.
  const root = document.createElement('main');
  document.getElementsByTagName('main')[0].replaceWith(root);
  leaving.abort();
  leaving = new AbortController();
  try {
    await view.show({ root, query: new URLSearchParams(query), signal: leaving.signal });
  } catch (error) {
    render(root, notice('bad', messageOf(error)));
  }
}

addEventListener('hashchange', navigate);
navigate();
