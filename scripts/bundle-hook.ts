// A harness starts `dist/cli/main.js` before every tool call, so the hook is bundled and started as CommonJS:
// Node's ES module loader alone adds a fifth to its start. Installed hooks name that path, so it must end in
// `.js`, and only a package.json beside it can make it CommonJS. That would apply to the whole folder, so the
// other commands, which stay ES modules, move to `dist/commands`. Run it after `tsc`.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { type BuildOptions, build, type Plugin } from 'esbuild';

if (existsSync('dist/cli/program.js')) {
  const names = readdirSync('dist/cli').filter(
    (name) => name !== 'package.json' && !name.startsWith('bundle.'),
  );
  for (const name of names) {
    cpSync(`dist/cli/${name}`, `dist/commands/${name}`, { recursive: true });
    rmSync(`dist/cli/${name}`, { recursive: true });
  }
}
writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n');

/** What the source loads with `import()` stays out of the bundle, and loads from `dist` when it is needed. */
const lazyImportsStayOut: Plugin = {
  name: 'lazy imports stay out',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      const inSource = relative('src', resolve(resolveDir, path)).replaceAll(sep, '/');
      // The hook's own moments stay in, where `import()` only puts off running them.
      if (kind !== 'dynamic-import' || inSource.startsWith('harness/moments/')) return undefined;
      return {
        external: true,
        path: `../${inSource.replace(/^cli\//, 'commands/').replace(/\.ts$/, '.js')}`,
      };
    });
  },
};

/** Writes `dist/cli/NAME.js` and its code cache. `packages: 'bundle'` takes the imported packages in too. */
async function bundle(name: string, entry: string, options: BuildOptions): Promise<void> {
  const { outputFiles = [] } = await build({
    entryPoints: [entry],
    write: false,
    bundle: true,
    platform: 'node',
    format: 'cjs',
    minify: true,
    plugins: [lazyImportsStayOut],
    logLevel: 'warning',
    ...options,
  });
  const code = (outputFiles[0]?.text ?? '')
    .replace(/^#!.*/, '')
    .replaceAll('import("../harness/cards/describe-call.js")', 'loadBundle("bundle.cards")')
    .replaceAll('import("../', 'importModule("../');
  const source = `(function (module, require, importModule, loadBundle) {${code}\n})`;

  // V8 compiles a function on its first call. Turning that off for a moment puts all of them in the cache.
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  setFlagsFromString('--lazy');
  writeFileSync(`dist/cli/${name}.js`, source);
  writeFileSync(`dist/cli/${name}.js.cache`, script.createCachedData());
}

await bundle('bundle', 'src/cli/main.ts', { packages: 'external' });
// Only a call that needs a card loads this one. It holds the shell parser, whose licence must go with it.
await bundle('bundle.cards', 'src/harness/cards/describe-call.ts', {
  packages: 'bundle',
  banner: { js: `/* Includes unbash:\n${readFileSync('node_modules/unbash/LICENSE', 'utf8')}*/` },
});
cpSync('scripts/hook-loader.cjs', 'dist/cli/main.js');
