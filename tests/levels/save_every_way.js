/* global tiled, TextFile, TileMap */
// An extension for Tiled, whose version 1.8 runs scripts from the command line only as formats.
// It saves each map of a list in every way, and reports the tiles that Tiled itself finds there.
"use strict";

const LAYER_FORMATS = ["XML", "CSV", "Base64", "Base64Gzip", "Base64Zlib", "Base64Zstandard"];

function tilesOf(layer) {
  const tiles = [];
  for (let y = 0; y < layer.height; y++) {
    for (let x = 0; x < layer.width; x++) {
      const tile = layer.tileAt(x, y);
      if (tile) tiles.push([x, y, tile.tileset.name, tile.id]);
    }
  }
  return tiles;
}

function saveEveryWay(path) {
  const map = tiled.mapFormat("tmx").read(path);
  const report = { path, width: map.width, height: map.height, layers: [], copies: [] };
  // Tiled 1.8 gives a tile its tileset only while a script holds that.
  report.tilesets = map.tilesets;
  for (let i = 0; i < map.layerCount; i++) {
    const layer = map.layerAt(i);
    report.layers.push({ name: layer.name, tiles: layer.isTileLayer ? tilesOf(layer) : null });
  }
  delete report.tilesets;
  for (const infinite of [false, true]) {
    map.infinite = infinite;
    for (const layerFormat of LAYER_FORMATS) {
      map.layerDataFormat = TileMap[layerFormat];
      for (const extension of ["tmx", "json"]) {
        const copy = `${path}.${layerFormat}.${infinite ? "infinite" : "finite"}.${extension}`;
        tiled.mapFormat(extension).write(map, copy);
        report.copies.push(copy);
      }
    }
  }
  return report;
}

tiled.registerMapFormat("every-way", {
  name: "Every way",
  extension: "report",
  write(map, path) {
    const reports = JSON.parse(map.property("maps")).map(saveEveryWay);
    const file = new TextFile(path, TextFile.WriteOnly);
    file.write(JSON.stringify(reports));
    file.commit();
  },
});
