import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const DOCS = new URL('../docs/', import.meta.url);
const PAGES = [
  '../README.md',
  '../CONTRIBUTING.md',
  '../SECURITY.md',
  ...readdirSync(DOCS).filter((name) => name.endsWith('.md')),
];
const read = (file: URL) => readFileSync(file, 'utf8');

const anchorsIn = (page: URL) =>
  Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    `#${heading!.replace(/[^\w -]/g, '')}`.toLowerCase().replaceAll(' ', '-'),
  );

test.each(PAGES)('the links in %s lead somewhere', (name) => {
  const page = new URL(name, DOCS);
  const links = Array.from(
    read(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g),
    ([, to]) => new URL(to!, page),
  );
  const broken = links.filter(
    (link) => !existsSync(link) || (link.hash && !anchorsIn(link).includes(link.hash)),
  );
  expect(broken.map(String)).toEqual([]);
});

test('every guarantee names a test that exists', () => {
  const cited = [...read(new URL('guarantees.md', DOCS)).matchAll(/\]\((\S+\.test\.ts)\): “(.*)”/g)];
  expect(cited.length).toBeGreaterThan(30);
  const missing = cited.filter(([, file, title]) => !read(new URL(file!, DOCS)).includes(title!));
  expect(missing.map(([citation]) => citation)).toEqual([]);
});
