// The in-process engine: its rules, its records and its memory.

import { connect } from 'ringmaster';

import { Game, PATIENCE_MS, check, next, profileOf, same, thrown, withClient } from './support.js';

const RESULT = { player: 'alice', enemies: 'goblin:2', difficulty: 0.4 };
const FILES = {
  'data/rules.yaml': 'maps: {crypt: {file: ../maps/./crypt.map}}\nenemies: {rat: {}}',
  'maps/crypt.map': 'type octile\nheight 2\nwidth 3\nmap\n...\n...\n',
};

const fightsOn = (map, type) => async (client) => {
  const { fight } = new Game(client, { map: map && { name: map } });
  fight.addPlayer(1, null, 5);
  fight.spawn(2, type, { x: 1, y: 1 });
  fight.step(0);
  await next(client, 'opened');
  client.predict({ enemies: type });
  await next(client, 'estimate');
};

export async function rulesComeFromAPathOrFromTheGame() {
  for (const rules of ['rules/dungeon/rules.yaml', new URL('../rules/dungeon/rules.yaml', import.meta.url)]) {
    await withClient(undefined, { rules }, fightsOn('crypt', 'ghoul'));
  }
  for (const files of [FILES, (path) => FILES[path], async (path) => new TextEncoder().encode(FILES[path])]) {
    await withClient(undefined, { rules: 'data/rules.yaml', files }, fightsOn('crypt', 'rat'));
  }
}

export async function manyMapsAreAskedForTogetherAndOnce() {
  const names = Array.from({ length: 100 }, (_, i) => `m${i}`);
  const rulebook = `{enemies: {rat: {}}, maps: {${names.map((name) => `${name}: {file: ${name}.map}`).join(', ')}}}`;
  const askedBeforeAnswer = new Set();
  let asked = 0;
  const options = (lost) => ({
    rules: 'rules.yaml',
    async files(path) {
      asked++;
      await null;
      askedBeforeAnswer.add(asked);
      if (path === 'rules.yaml') return rulebook;
      return path === lost ? null : FILES['maps/crypt.map'];
    },
  });
  await withClient(undefined, options(), fightsOn('m99', 'rat'));
  same([...askedBeforeAnswer], [1, 101]);
  await thrown(() => connect(undefined, options('m50.map')), /m50.map.* is missing/);
}

/** Connects with these files, and gives the paths that were asked for in each round. */
async function roundsOfAsking(files, play) {
  const rounds = [[]];
  const read = async (path) => {
    rounds.at(-1).push(path);
    await null;
    if (rounds.at(-1).length > 0) rounds.push([]);
    if (files[path] instanceof Error) throw files[path];
    return files[path];
  };
  await withClient(undefined, { rules: 'data/rules.yaml', files: read }, play);
  return rounds.slice(0, -1);
}

export async function sheetsAndLevelsAreRead() {
  await withClient(undefined, { rules: 'desk/rules.yaml' }, async (client) => {
    for (const map of ['keep', 'yard', 'cellar']) await fightsOn(map, 'bowman')(client);
    client.generate({ map: { name: 'keep' }, partyPosition: { x: 2.5, y: 2.5 }, nearest: 10, furthest: 40 });
    const { points } = (await next(client, 'generated')).group;
    check(points.length > 0 && points.every(({ x, y }) => x > 17 || y > 8), 'they come at the spawn points');
  });
}

export async function whatLevelsNameIsAskedForTogetherAndOnce() {
  const tmx = (...tilesets) => `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
    ${tilesets.map((name, i) => `<tileset firstgid="${1 + 9 * i}" source="../../sets/${name}.tsx"/>`).join('')}
    <layer name="Ground" width="3" height="2">
    <data encoding="base64" compression="zlib">eJxjZGBgYETDTEAMAABwAAg=</data></layer></map>`;
  const tsx = '<tileset name="set" tilewidth="8" tileheight="8" tilecount="2"/>';
  const level = (identifier) => ({ identifier, pxWid: 48, pxHei: 32, externalRelPath: `world/${identifier}.ldtkl` });
  const levels = ['Hall', 'Unused', 'Tower'].map(level);
  const ldtkl = JSON.stringify({ pxWid: 48, pxHei: 32, layerInstances: [] });
  const files = {
    'data/rules.yaml': `
      sheets: [{enemies: rats.csv}, {enemies: "big bats.csv"}]
      maps:
        # old: {file: levels/old.tmx}
        a: {file: levels/a.tmx, wall: {layer: Ground, tileset: set, tiles: [1]}}
        b: {file: levels\\b.tmx, wall: {layer: Ground, tileset: set, tiles: [1]}}
        c: {file: levels/c.tmx, wall: []}
        d: {file: world.ldtk, level: Hall, wall: []}
        e: {file: world.ldtk, level: Tower, wall: []}`,
    'data/rats.csv': 'name,health\nrat,2\n',
    'data/big bats.csv': 'name;extends\nbat;rat\n',
    'data/levels/a.tmx': tmx('a'),
    'data/levels/b.tmx': tmx('b'),
    'data/levels/c.tmx': tmx('unneeded'),
    'sets/a.tsx': tsx,
    'sets/b.tsx': tsx,
    'sets/unneeded.tsx': new Error('the server is unwell'),
    'data/world.ldtk': JSON.stringify({ jsonVersion: '1.5.3', defs: {}, levels }),
    'data/world/Hall.ldtkl': ldtkl,
    'data/world/Tower.ldtkl': ldtkl,
  };
  same(await roundsOfAsking(files, fightsOn('b', 'bat')), [
    ['data/rules.yaml'],
    ['data/rats.csv', 'data/big bats.csv'],
    ['data/levels/a.tmx', 'data/levels/b.tmx', 'data/levels/c.tmx'],
    ['sets/a.tsx', 'sets/b.tsx', 'sets/unneeded.tsx'],
    ['data/world.ldtk'],
    ['data/world/Hall.ldtkl', 'data/world/Tower.ldtkl'],
  ]);
  await thrown(() => roundsOfAsking({ ...files, 'sets/b.tsx': null }), /b.tmx:.* sets\/b.tsx.* is missing/);
  await thrown(() => roundsOfAsking({ ...files, 'sets/b.tsx': new Error('ours') }), /ours/);
}

export async function aMapsPathIsNotAUrl() {
  for (const rules of ['odd/rules.yaml', new URL('../odd/rules.yaml?v=2', import.meta.url)]) {
    await withClient(undefined, { rules }, fightsOn('crypt', 'rat'));
  }
}

export async function rulesMayBeUtf16() {
  const encode = (text, isLittle) => {
    const view = new DataView(new ArrayBuffer(2 * text.length));
    text.split('').forEach((unit, i) => view.setUint16(2 * i, unit.charCodeAt(0), isLittle));
    return new Uint8Array(view.buffer);
  };
  for (const isLittle of [true, false]) {
    const options = (text) => ({ rules: 'r.yaml', files: { 'r.yaml': encode(`\ufeff${text}`, isLittle) } });
    await withClient(undefined, options('enemies: {aé龍𠀀: {}}'), fightsOn(undefined, 'aé龍𠀀'));
    for (const half of ['\ud800x', '\udc00', '\ud800']) {
      await thrown(() => connect(undefined, options(`#\n#${half}`)), /r.yaml:2:2: this is not UTF-16/);
    }
  }
}

export async function badRulesSayWhy() {
  const start = (files) => () => connect(undefined, { rules: 'data/rules.yaml', files });
  await thrown(start(undefined), /^RingmasterError: connect: data\/rules.yaml.* is missing/);
  await thrown(start({ ...FILES, 'maps/crypt.map': undefined }), /crypt.map.* is missing/);
  await thrown(start(() => 'enemies: {rat: {helth: 3}}'), /rules.yaml:1:\d+: .*helth/);
  await thrown(start(() => '['.repeat(100000)), /^RingmasterError: connect: data\/rules.yaml/);
  await thrown(start(() => 7), /^TypeError: connect: options.files\["data\/rules.yaml"\] must be/);
  await thrown(() => connect(undefined, { files: FILES }), /needs options.rules/);
  const ours = new Error('ours');
  const fail = () => {
    throw ours;
  };
  for (const files of [fail, async () => fail()]) check(await thrown(start(files), /ours/) === ours, 'it is our error');
}

export async function recordsOutlastTheEngine() {
  const [records, before] = await withClient(undefined, {}, async (client) => {
    for (let i = 0; i < 30; i++) client.report(RESULT);
    await client.flush(PATIENCE_MS);
    return [client.engineSave(), await profileOf(client, 'alice')];
  });
  same(before.fights, 30);
  await withClient(undefined, { records }, async (client) => {
    same(await profileOf(client, 'alice'), before);
    client.report(RESULT);
    same((await profileOf(client, 'alice')).fights, 31);
  });
  await withClient(undefined, { records, rules: 'rules/level/rules.yaml' }, async (client) => {
    const refitted = await profileOf(client, 'alice'); // to that rulebook's own baseline
    check(refitted.fights === 30 && refitted.skill !== before.skill, 'the same fights give another skill');
  });
  await thrown(() => connect(undefined, { records: records.slice(0, -9) }), /^RingmasterError: connect: .*corrupt/);
  await thrown(() => connect(undefined, { records: new Uint8Array(4096) }), /not a database/);
}

export async function unsentResultsAreRestoredOnce() {
  const saved = await withClient(undefined, {}, (client) => {
    client.report(RESULT);
    return client.saveResults();
  });
  await withClient(undefined, {}, async (client) => {
    for (const alreadyKnown of [false, true]) {
      client.restoreResults(saved);
      same((await next(client, 'recorded')).alreadyKnown, alreadyKnown);
    }
    await thrown(() => client.restoreResults(saved.slice(0, -1)), /^RingmasterError: restoreResults/);
  });
}

export async function memoryDoesNotGrowOverManyFights() {
  const { instantiate } = WebAssembly;
  let memory;
  WebAssembly.instantiate = async (...values) => {
    const instance = await instantiate(...values);
    memory = instance.exports.memory;
    return instance;
  };
  await withClient(undefined, {}, async (client) => {
    WebAssembly.instantiate = instantiate;
    const map = { cells: new Uint8Array(64 * 64), width: 64, height: 64, cellSize: 1 };
    const sizes = [];
    for (let round = 0; round < 300; round++) {
      const game = new Game(client, { map });
      game.addPlayer(1, null, 9, 9); // a guest, since the records of a named player do grow
      for (const id of [2, 3, 4]) game.spawn(id, 'goblin', 11, 6 + id);
      await game.playFor(1);
      await thrown(() => client.open({ map, label: 'x'.repeat(5000), seed: -1 }), /seed/);
      game.fight.close('victory');
      while (client.nextEvent());
      sizes.push(memory.buffer.byteLength);
    }
    same(sizes.at(-1), sizes[20]);
  });
}
