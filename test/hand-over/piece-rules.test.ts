import { describe, expect, it } from 'vitest';
import { readMessage } from '../../src/domain/language/read-message.ts';
import { headingOf, requestTitle } from '../../src/domain/language/title.ts';
import {
  evolvePiece,
  NO_PIECE,
  type PieceEvent,
  type Standing,
} from '../../src/domain/ledger/piece-rules.ts';

describe('a title', () => {
  it.each([
    ['fix ci', 'fix ci'],
    ['deploy', 'deploy'],
    ['Add zoom to the product images', 'Add zoom to the product images'],
    ['Hi! Add a refund button.\r\nIt goes in the cart.', 'Add a refund button. It goes in the cart.'],
    ['/tools:implement docs/plans/2026/refunds.md', 'implement refunds.md'],
    ['/quick add a refund button to the cart', 'add a refund button to the cart'],
    ['```\nError: boom\n```\nthe importer crashes on empty rows', 'the importer crashes on empty rows'],
    [
      'TypeError: x is undefined\n    at run (a.js:1:1)\nwhy does checkout crash?',
      'why does checkout crash?',
    ],
    ['修复购物车的退款金额', '修复购物车的退款金额'],
    ['[BUG] $HOME is not expanded', '[BUG] $HOME is not expanded'],
    ['Napraw zwroty w koszyku', 'Napraw zwroty w koszyku'],
  ])('of %j is %j', (message, title) => expect(requestTitle(message)).toBe(title));

  it.each([
    'retry',
    'try again',
    'hmm',
    'hello there',
    'thanks!',
    '/review',
    '$ npm test\nFAIL a.test.ts',
    '',
  ])('is never %j', (message) => expect(requestTitle(message)).toBeNull());

  it('is one line of a long request, without its courtesies', () => {
    const title = requestTitle(
      `ok, can you please move the cart to the new store, ${'and all of its state '.repeat(20)}`,
    );
    expect(title).toMatch(/^Move the cart to the new store, and all .{110,125}…$/);
  });

  it("is a plan's heading, unless that names nothing", () => {
    expect(headingOf('Implement the following plan:\n\n# Plan: Add `JSON-LD` to pages\n…')).toBe(
      'Add JSON-LD to pages',
    );
    expect(headingOf('# SHOP-12: Partial refunds')).toBe('SHOP-12: Partial refunds');
    expect(headingOf('## Context\nRefunds are wrong.')).toBeNull();
  });
});

const AT_REST: Standing = { isCutOff: false, awaitsAnswer: false, steps: 'NONE' };
const says = (text: string, standing: Partial<Standing> = {}): PieceEvent => ({
  type: 'MESSAGE',
  text,
  kind: readMessage(text, null),
  standing: { ...AT_REST, ...standing },
});
const edits = (...names: string[]): PieceEvent => ({ type: 'FILES', names });
const commit: PieceEvent = { type: 'COMMIT', text: 'Zoom product images on hover' };
const ZOOM = 'Add image zoom to the product gallery';
const zoom = [says(ZOOM), edits('src/gallery.tsx')];

/** The title of each piece of work, as it ended. */
function titles(...events: PieceEvent[]) {
  const pieces = [NO_PIECE];
  for (const event of events) {
    const { piece, begins } = evolvePiece(pieces.at(-1)!, event);
    pieces[pieces.length - (begins ? 0 : 1)] = piece;
  }
  return pieces.map(({ title }) => title?.text);
}

describe('a piece of work', () => {
  it.each([
    'Fix the login bug',
    'Emit JSON-LD for search engines',
    'Repariere den Export der Rechnungen',
    '给订单列表加上分页功能',
  ])('begins with %j once the last is committed', (request) =>
    expect(titles(...zoom, commit, says(request))).toEqual([ZOOM, request]),
  );

  it('begins once the steps are done, and not while one is open or the turn was cut off', () => {
    const request = 'Paginate the order history';
    expect(titles(...zoom, says(request, { steps: 'DONE' }))).toEqual([ZOOM, request]);
    expect(titles(...zoom, commit, says(request, { steps: 'OPEN' }))).toEqual([ZOOM]);
    expect(titles(...zoom, commit, says(request, { isCutOff: true }))).toEqual([ZOOM]);
  });

  it.each([
    'the zoom is too slow on the gallery',
    'make it a bit faster',
    'add tests',
    'push and open a PR',
    'no, use a lens overlay',
    'Error: cannot read naturalWidth of undefined',
    'what does devicePixelRatio mean here?',
    '### Missing null check\nThe gallery zoom reads image.width too early.',
    'hmm',
  ])('keeps the follow-up %j', (message) => {
    expect(titles(...zoom, commit, says(message), edits('src/gallery.tsx'))).toEqual([ZOOM]);
  });

  it('needs more to begin while the last is finished but not committed', () => {
    const next = 'Now add JSON-LD structured data to the product gallery';
    expect(titles(...zoom, says(next))).toEqual([ZOOM, next]);
    expect(
      titles(...zoom, says('Use a darker background colour for the overlay'), edits('src/gallery.tsx')),
    ).toEqual([ZOOM]);
  });

  it('begins when a request after a commit needs new steps, however many words it shares', () => {
    const request = 'The product gallery needs image captions';
    expect(titles(...zoom, commit, says(request))).toEqual([ZOOM]);
    expect(titles(...zoom, commit, says(request), { type: 'STEPS', names: ['Read the alt text'] })).toEqual([
      ZOOM,
      request,
    ]);
  });

  it('begins with the rest of a request whose first part was a commit', () => {
    const request = 'yes, and afterwards write a changelog generator for the monthly releases';
    const steps: PieceEvent = { type: 'STEPS', names: ['Parse the tags'] };
    expect(titles(...zoom, says(request), commit, steps)).toEqual([ZOOM, request]);
  });

  it('is renamed while nothing has changed, by the request that the agent then works on', () => {
    const request = 'The invoice export drops umlauts in customer names';
    const opening = [says('Review the open tickets'), says(request, { isCutOff: true })];
    expect(titles(...opening, edits('src/invoice-export.ts'))).toEqual([request]);
    expect(titles(...opening, edits('docs/tickets.md'))).toEqual(['Review the open tickets']);
  });

  it('begins with a question once that leads to changes elsewhere', () => {
    const question = 'why does the invoice export drop umlauts?';
    expect(titles(...zoom, commit, says(question))).toEqual([ZOOM]);
    expect(titles(...zoom, commit, says(question), edits('src/invoice-export.ts'))).toEqual([ZOOM, question]);
  });

  it('begins with an accepted proposal of other work', () => {
    const accepts = (text: string): PieceEvent => ({
      type: 'ACCEPTED',
      text,
      isOffer: true,
      standing: AT_REST,
    });
    expect(titles(...zoom, commit, accepts('push the branch and open a pull request'))).toEqual([ZOOM]);
    expect(titles(...zoom, commit, accepts('cache the sitemap in Redis'))).toEqual([
      ZOOM,
      'Cache the sitemap in Redis',
    ]);
  });

  it('is renamed by its plan, and ends when another plan replaces that', () => {
    const plan = (heading: string): PieceEvent => ({ type: 'PLAN', text: `# ${heading}\n1. Do it` });
    expect(titles(says(ZOOM), plan('Zoom lens'), plan('Image Zoom'))).toEqual(['Image Zoom']);
    expect(titles(plan('Image Zoom'), edits('a.ts'), plan('Image Zoom, revised'))).toEqual([
      'Image Zoom, revised',
    ]);
    expect(titles(plan('Image Zoom'), edits('a.ts'), plan('Structured data'))).toEqual([
      'Image Zoom',
      'Structured data',
    ]);
  });

  it("is named by the agent's words until there is a better source, and by its goal above all", () => {
    const words: PieceEvent = { type: 'WORDS', text: 'Sure. Let me audit the payment webhooks for retries.' };
    expect(titles(says('/audit'), words)).toEqual(['Audit the payment webhooks for retries.']);
    expect(titles(says('/audit'), words, edits('a.ts'), commit)).toEqual(['Zoom product images on hover']);
    const plan: PieceEvent = { type: 'PLAN', text: '# Zoom lens' };
    expect(
      titles(says(ZOOM), { type: 'GOAL', text: 'Ship zoom' }, plan, says('Emit JSON-LD for search engines')),
    ).toEqual(['Ship zoom']);
  });
});
