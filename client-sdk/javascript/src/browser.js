// The package's entry in a page or a worker.

import { connectIn } from './connect.js';
import { urlOf } from './engine.js';
import { isWebSocket, webSocketTo } from './websocket.js';

export * from './api.js';
export { RingmasterError } from './errors.js';

/**
 * Development servers answer for a missing file with their index.html.
 * @param {Uint8Array} bytes
 */
function isWebPage(bytes) {
  return /^\s*<(!doctype html|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 256)));
}

/**
 * A file's bytes, or null if it is missing.
 * @param {string | URL} url
 */
async function download(url) {
  const response = await fetch(url).catch((cause) => {
    throw new Error(`connect: cannot fetch ${url}: ${cause.message}`);
  });
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(`connect: ${response.url} gave HTTP ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  return isWebPage(bytes) ? null : bytes;
}

export const connect = connectIn({
  // compileStreaming would refuse it from a server that does not know the type application/wasm.
  async compile(url) {
    const bytes = await download(url);
    if (!bytes) throw new Error(`connect: ${url} is missing; copy it there from the package's src/`);
    return WebAssembly.compile(bytes);
  },

  readFile: (path, rules) => download(urlOf(path, rules)),

  dialler(trustedCertificates) {
    if (trustedCertificates !== undefined) {
      throw new TypeError('connect: options.trustedCertificates is for Node, since a browser has its own');
    }
    return (address) => {
      if (!isWebSocket(address)) throw new Error('a browser can only reach a ws:// or wss:// URL');
      return webSocketTo(address);
    };
  },
});
