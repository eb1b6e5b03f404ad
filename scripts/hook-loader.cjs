#!/usr/bin/env node
// Becomes `dist/cli/main.js`. It runs the bundle from V8's code cache, which saves compiling it on every tool call.
// V8 ignores a cache that another version of Node made, and compiles the source as usual.
const { readFileSync } = require('node:fs');
const { Script } = require('node:vm');

function loadBundle(name) {
  const filename = `${__dirname}/${name}.js`;
  const script = new Script(readFileSync(filename, 'utf8'), {
    filename,
    cachedData: readFileSync(`${filename}.cache`),
  });
  const loaded = { exports: {} };
  // Code from a cache cannot use `import()` itself.
  script.runInThisContext()(loaded, require, (path) => import(path), loadBundle);
  return loaded.exports;
}

loadBundle('bundle');
