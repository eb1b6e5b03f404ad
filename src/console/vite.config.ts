import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  // Relative URLs let a proxy serve the console under any path.
  base: './',
  build: {
    outDir: '../../dist/console',
    emptyOutDir: true,
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    // The first versions with light-dark(), on which the theme rests.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: { index: here('index.html'), explorer: here('explorer/main.tsx') },
      // GraphiQL's page is not built here, so it needs a fixed name for its script.
      output: {
        entryFileNames: ({ name }) => (name === 'explorer' ? '[name].js' : 'assets/[name]-[hash].js'),
      },
    },
  },
  server: { proxy: { '^/(graphql|worklog/|commands.json)': { target: 'http://127.0.0.1:4000', ws: true } } },
});
