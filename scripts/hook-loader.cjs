#!/usr/bin/env node
// Becomes `dist/cli/main.js`. It runs the bundle from V8's code cache, which saves compiling it on every tool call.
// V8 ignores a cache that another version of Node made, and compiles the source as usual.
const { readFileSync } = require('node:fs');
const { Script } = require('node:vm');

const filename = `${__dirname}/bundle.js`;
const script = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData: readFileSync(`${filename}.cache`),
});
// Code from a cache cannot use `import()` itself.
script.runInThisContext()(require, (path) => import(path));
