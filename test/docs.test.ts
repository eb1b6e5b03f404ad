import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const DOCS = new URL('../docs/', import.meta.url);
const PAGES = [
  '../README.md',
  '../CHANGELOG.md',
  '../CONTRIBUTING.md',
  '../SECURITY.md',
  ...readdirSync(DOCS).filter((name) => name.endsWith('.md')),
];
const read = (file: URL) => readFileSync(file, 'utf8');

const anchorsIn = (page: URL) =>
  Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    `#${heading!.replace(/[^\w -]/g, '')}`.toLowerCase().replaceAll(' ', '-'),
  );

const linksIn = (name: string) => {
  const page = new URL(name, DOCS);
  return Array.from(read(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g), ([, to]) => new URL(to!, page));
};

test.each(PAGES)('the links in %s lead somewhere', (name) => {
  const broken = linksIn(name).filter(
    (link) => !existsSync(link) || (link.hash && !anchorsIn(link).includes(link.hash)),
  );
  expect(broken.map(String)).toEqual([]);
});

test('the package holds all that its pages link to, apart from the source', () => {
  const { files } = JSON.parse(read(new URL('../package.json', DOCS)));
  const shipped = ['README.md', ...files].map((path) => new URL(`../${path}`, DOCS).href);
  const aboutSource = ['architecture.md', 'guarantees.md', 'performance.md'];
  const links = PAGES.filter((name) => !aboutSource.includes(name)).flatMap(linksIn);
  expect(links.map(String).filter((link) => !shipped.some((path) => link.startsWith(path)))).toEqual([]);
});

test('every guarantee names a test that exists', () => {
  const cited = [...read(new URL('guarantees.md', DOCS)).matchAll(/\[“(.*)”\]\((\S+\.test\.ts)\)/g)];
  expect(cited.length).toBeGreaterThan(30);
  const missing = cited.filter(([, title, file]) => !read(new URL(file!, DOCS)).includes(title!));
  expect(missing.map(([citation]) => citation)).toEqual([]);
});
