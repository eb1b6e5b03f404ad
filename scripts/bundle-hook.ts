// A harness starts `dist/cli/main.js` before every tool call, so it is bundled with the hook into one CommonJS file:
// Node's ES module loader alone adds a fifth to its start. Installed hooks name that path, so it must end in
// `.js`, and only a package.json beside it can make it CommonJS. That would apply to the whole folder, so the
// other commands, which stay ES modules, move to `dist/commands`. Run it after `tsc`.
import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { build, type Plugin } from 'esbuild';

if (existsSync('dist/cli/program.js')) {
  const names = readdirSync('dist/cli').filter((name) => name !== 'package.json');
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
      if (kind !== 'dynamic-import') return undefined;
      const inSource = relative('src', resolve(resolveDir, path)).replaceAll(sep, '/');
      return {
        external: true,
        path: `../${inSource.replace(/^cli\//, 'commands/').replace(/\.ts$/, '.js')}`,
      };
    });
  },
};

await build({
  entryPoints: ['src/cli/main.ts'],
  outfile: 'dist/cli/main.js',
  bundle: true,
  platform: 'node',
  format: 'cjs',
  packages: 'external',
  minifySyntax: true,
  minifyWhitespace: true,
  plugins: [lazyImportsStayOut],
  logLevel: 'warning',
});
