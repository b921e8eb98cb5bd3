import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { Chromium, serve } from './chromium.js';
import { Daemon, secretAndToken } from './daemon.js';
import * as engine from './everywhere/engine.js';
import * as fights from './everywhere/fights.js';
import * as mistakes from './everywhere/mistakes.js';

const MAX_DOWNLOAD_BYTES = 500000;
const VICTORY = 'alice won with 17 health';

// These run in the page.

async function call(file, name, ...values) {
  await (await import(`/everywhere/${file}.js`))[name](...values);
}

async function firstFight(address) {
  const said = new Promise((resolve) => (console.log = resolve));
  if (address) globalThis.process = { argv: ['', '', address] };
  await import('/node_modules/ringmaster/examples/first_fight.js');
  return said;
}

async function standInUntilTheDaemonIsWanted(address) {
  const { engineStandsIn } = await import('/everywhere/links.js');
  await new Promise((resolve, reject) => {
    globalThis.ending = engineStandsIn(address, resolve);
    globalThis.ending.catch(reject);
  });
}

async function waitForAWound() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  await new Promise((resolve) => {
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      if (/^1\d health$/.test(text)) resolve();
      fillText.call(this, text, ...place);
    };
  });
  return document.querySelector('#news').textContent;
}

test('in Chromium', { timeout: 900000 }, async (t) => {
  const { origin, served } = await serve(t);
  const browser = new Chromium(t);
  const inPage = (name, work) => t.test(name, async (inner) => {
    await browser.open(`${origin}/page.html`);
    await work(inner);
    assert.deepEqual(browser.errors.splice(0), []);
  });

  await inPage('the first fight, in process, from a small download', async (t) => {
    assert.equal(await browser.run(firstFight), VICTORY);
    const paths = [...served].filter((path) => path.includes('/ringmaster/src/'));
    const size = paths.reduce((sum, path) => sum + gzipSync(readFileSync(path), { level: 9 }).length, 0);
    t.diagnostic(`${size} bytes gzipped, in ${paths.length} files`);
    assert.deepEqual(paths.join(' ').match(/\w+\.wasm/g), ['ringmaster.wasm']);
    assert.ok(size <= MAX_DOWNLOAD_BYTES, `${size} bytes`);
  });

  await inPage('the first fight outlasts its daemon', async (t) => {
    const daemon = await Daemon.start(t, `--origins=${origin}`);
    daemon.restartAfter(40);
    assert.equal(await browser.run(firstFight, daemon.ws), VICTORY);
    assert.equal(daemon.restarts, 1);
    assert.equal(daemon.query('SELECT player, enemies, difficulty FROM fight_history'), 'alice|goblin|0.15');
  });

  await inPage('flush needs no timer, which a hidden tab would slow', async (t) => {
    const daemon = await Daemon.start(t, `--origins=${origin}`);
    await browser.run(() => (globalThis.setTimeout = () => 0));
    assert.equal(await browser.run(firstFight, daemon.ws), VICTORY);
  });

  await inPage('the engine, and mistakes', async (t) => {
    for (const [file, tests] of Object.entries({ engine, mistakes })) {
      for (const name of Object.keys(tests)) await t.test(name, () => browser.run(call, file, name));
    }
  });

  await inPage('a page in place of a file means that the file is missing', async () => {
    const connectWith = async (rules) => {
      const { connect } = await import('/node_modules/ringmaster/src/browser.js');
      await connect(undefined, { rules });
    };
    await browser.run(() => {
      const { fetch } = globalThis;
      globalThis.fetch = () => {
        globalThis.fetch = fetch;
        return fetch('app/ringmaster.wasm');
      };
    });
    await assert.rejects(browser.run(connectWith), /ringmaster.wasm is missing; copy/);
    await assert.rejects(browser.run(connectWith, 'app/rules.yaml'), /app\/rules.yaml: is missing/);
  });

  await inPage('fights', async (t) => {
    const daemon = await Daemon.start(t, `--origins=${origin}`, '--rules=everywhere/rules.yaml');
    for (const [way, address] of Object.entries({ 'in process': 'in-process', ws: daemon.ws })) {
      for (const name of Object.keys(fights)) {
        await t.test(`${name}, ${way}`, () => browser.run(call, 'fights', name, address));
      }
    }
  });

  await inPage('tokens', async (t) => {
    const [flag, token] = secretAndToken();
    await browser.run(call, 'links', 'tokenIsNeeded', (await Daemon.start(t, flag)).ws, token);
  });

  await inPage('the stand-in', async (t) => {
    const daemon = await Daemon.start(t, `--origins=${origin}`);
    await daemon.kill();
    await browser.run(standInUntilTheDaemonIsWanted, daemon.ws);
    await daemon.run();
    await browser.run(() => globalThis.ending);
    assert.equal(daemon.query('SELECT player FROM fight_history'), 'alice');
  });

  await inPage('a page is told of --origins, and of what it cannot reach', async (t) => {
    const daemon = await Daemon.start(t);
    await browser.run(call, 'links', 'outageSays', daemon.ws, 'this page in its --origins\\?$');
    await assert.rejects(browser.run(firstFight, daemon.tcp), /a browser can only reach a ws:/);
  });

  await inPage('the canvas example plays', async () => {
    await browser.open(`${origin}/node_modules/ringmaster/examples/index.html`);
    assert.match(await browser.run(waitForAWound), /^Wave 1: \w/);
    if (process.env.SCREENSHOT) {
      writeFileSync(process.env.SCREENSHOT, (await browser.send('Page.captureScreenshot')).data, 'base64');
    }
  });
});
