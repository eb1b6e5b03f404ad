import { describe, expect, test } from 'vitest';
import { readWholeMessage } from '../../../src/domain/language/read-message.ts';
import { plannedWork, readReply, suggestedWork } from '../../../src/domain/language/read-reply.ts';

const read = (reply: string) => readReply(reply, { interrupted: false });

const DIAGNOSIS = `Let me think through the edge cases.

The export times out because \`buildReport()\` loads every invoice before it writes the first row.

Streaming the rows through a cursor keeps memory flat and needs no schema change.

`;
const RELEASE = 'Tests: PASSED\n\nReady to:\n  1. Tag v2.1.0\n  2. Publish the package\n\nProceed?';

describe('a closing offer binds, with the passage that it points to', () => {
  test.each([
    ['Shall I apply this?', 'apply this'],
    [
      'Want me to switch it over? It is five lines. No test depends on it. The risk is low.',
      'switch it over',
    ],
    ['Want me to add a test? Something like:\n\n```ts\ntest("streams", run)\n```', 'add a test'],
    ['**Proceed with the fix? (yes/no)**', 'Proceed with the fix'],
    ['Approve, or tell me what to change?', 'Approve'],
    ['Ready to rewrite the export when you are.', 'rewrite the export'],
    ['Apply the cursor? (yes / adjust the batch size / abort)', 'Apply the cursor'],
    ['```\nFiles: 2\nApply the cursor?\n[Y] Yes\n[N] No\n```', 'Apply the cursor'],
    ['Want me to mention that in the README?', 'mention that in the README'],
    ['Shall I check whether it is the cache or the index?', 'check whether it is the cache or the index'],
    ['Good to merge?', 'merge'],
    ['Happy to rewrite the export.', 'rewrite the export'],
    ['Make sense? I can fix both.', 'fix both'],
    [`Want me to add the cursor? ${'It is small. '.repeat(7)}`.trim(), 'add the cursor'],
    ['Let me know when the manual checks are done so I can start phase 2.', 'start phase 2'],
    ['Ready to rewrite it, or want to review the plan first?', 'rewrite it'],
    ['want me to apply it', 'apply it'],
    ['Do you want these applied?', 'Do you want these applied'],
    ['Next up: the importer?', 'the importer'],
    ['If you want me to add the cursor, just say so.', 'add the cursor'],
    ['Should I fail when the file is missing or empty?', 'fail when the file is missing or empty'],
    ['Want me to:\n- Add a cursor\n- Then add a test', 'Add a cursor; Then add a test'],
    ['Want me to add the cursor?\n\n## Sources\n- The driver manual', 'add the cursor'],
    ['Refactor it now?', 'Refactor it now'],
    ["Let me know when you're ready and I'll push the branch.", 'push the branch'],
    ['Reply "go" to start.', 'Reply "go" to start'],
    ['Any changes before I rewrite the export?', 'rewrite the export'],
    ['**Select:** [R] Review again [C] Continue to the rollout', 'Continue to the rollout'],
    ['Pick one:\n- **[Y]es** — Apply the cursor\n- **[N]o** — Keep the array', 'Apply the cursor'],
    ['Want me to proceed with:\n\n1. The cursor\n2. A test', 'proceed with: The cursor; A test'],
    ["Here's my plan:\n\n1. Add a cursor\n2. Add a test\n\nSound good?", 'Add a cursor; Add a test'],
    ['Want me to fix the export? And should I add a test too?', 'fix the export; add a test too'],
    ['Want me to add the cursor?\n\nWhat do you think?', 'add the cursor'],
    ['Want me to add the cursor, or leave it for now?', 'add the cursor'],
    ['Want me to open a PR, or do you want to test it first?', 'open a PR'],
    ['Shall I go ahead with this, or page through the rows?', 'go ahead with this'],
    ['هل أطبّق هذا التعديل؟ لن يستغرق وقتًا طويلًا.', 'أطبّق هذا التعديل'],
    ['الخطة:\n1. إضافة الفهرس\n2. تشغيل الاختبارات\n\nأتابع؟', 'إضافة الفهرس; تشغيل الاختبارات'],
    ['الخطة:\n1. إضافة الفهرس\n2. النشر\n\nهل هذا مناسب؟', 'إضافة الفهرس; النشر'],
    ['تبيني أضيف الفهرس، ولا تبي تعدل شي؟', 'أضيف الفهرس'],
    ['[A] تعديل [C] تابع إلى خطوة النشر', 'تابع إلى خطوة النشر'],
    ['क्या मैं यह बदलाव लागू कर दूँ? इसमें दो मिनट लगेंगे।', 'यह बदलाव लागू कर दूँ'],
    ['योजना:\n1. इंडेक्स जोड़ना\n2. टेस्ट चलाना\n\nआगे बढ़ूँ?', 'इंडेक्स जोड़ना; टेस्ट चलाना'],
    ['Plan:\n1. index jodna\n2. tests chalana\n\nAage badhun?', 'index jodna; tests chalana'],
    ['Index jod doon, ya kuch badalna hai?', 'Index jod doon'],
    ['Plan:\n1. Crear el índice\n2. Desplegar\n\n¿Procedo?', 'Crear el índice; Desplegar'],
    ['Plano:\n1. Criar o índice\n2. Publicar\n\nPosso continuar?', 'Criar o índice; Publicar'],
    ['Plan :\n1. Créer un index\n2. Publier\n\nJe continue ?', 'Créer un index; Publier'],
    ['Plan:\n1. Index anlegen\n2. Ausrollen\n\nFortfahren?', 'Index anlegen; Ausrollen'],
    ['План:\n1. Создать индекс\n2. Выкатить\n\nПродолжить?', 'Создать индекс; Выкатить'],
    ['计划：\n1. 添加索引\n2. 发布\n\n是否继续？', '添加索引; 发布'],
    ['計画：\n1. 索引の追加\n2. 公開\n\n続行しますか？', '索引の追加; 公開'],
  ])('%j', (close, nextAction) => {
    const reply = DIAGNOSIS + close;
    expect(read(reply)).toMatchObject({ close: 'OFFER', nextAction, passage: reply });
  });

  test.each([RELEASE, `## Gate 2\n\n\`\`\`\n${RELEASE}\n\`\`\``])('a list and "Proceed?" in %j', (reply) => {
    expect(read(reply)).toMatchObject({
      nextAction: 'Tag v2.1.0; Publish the package',
      question: 'Proceed?',
    });
  });

  test.each([
    '> Want me to add the cursor?',
    'Mia (Developer): "Shall I add the cursor?"',
    `Want me to add the cursor?\n\n\`★ Insight ─────\`\n${'Cursors are lazy. '.repeat(90)}\n\`──────────\``,
  ])('in a callout, in a voice or above an aside: %#', (close) => {
    for (const reply of [DIAGNOSIS + close, (DIAGNOSIS + close).replaceAll('\n', '\r\n')]) {
      expect(read(reply)).toMatchObject({
        nextAction: 'add the cursor',
        passage: expect.stringContaining('buildReport'),
      });
    }
  });

  test('an offer that leaves its verb out keeps the sentence before it', () => {
    const reply = 'The branch is not pushed yet. Want me to?';
    expect(read(reply).nextAction).toBe(reply);
  });
});

test.each([
  'Does this look right?',
  'Which name do you prefer? I lean towards the shorter one.',
  'Should I use Redis or Postgres?',
  'Should I proceed with Postgres or SQLite?',
  'Want to go with the cursor, the paged query, or something else?',
  'Want me to add the index, or rewrite the query?',
  'Want me to add the index? Or should I rewrite the query?',
  'Should I fix the tests first, or would you prefer that I update the docs?',
  'Would you like me to:\n1. Add an index\n2. Rewrite the query?',
  'Proposed layout:\n- a header\n- a grid\n\nDoes this look right?',
  'Where do you want me to put it?',
  'Want me to adjust anything?',
  'Can I see the config file?',
  'Thoughts?',
  'هل أضيف الفهرس أم أعيد كتابة الاستعلام؟',
  'هل هذا ما تقصده؟',
  'इंडेक्स जोड़ूँ या क्वेरी दोबारा लिखूँ?',
  'kya ye sahi lag raha hai?',
])('%j is a question that names no single piece of work', (close) => {
  const reply = DIAGNOSIS + close;
  expect(read(reply)).toMatchObject({ close: 'QUESTION', nextAction: null, passage: reply });
});

test.each([
  "I'd go with the cursor.",
  'Done. I recommend a rollout on Monday.',
  "I'll wait for you to rebase.",
  DIAGNOSIS.trim(),
  'أنصح باستخدام الفهرس.',
  'मेरी सलाह है कि इंडेक्स रखें।',
])('%j leaves a suggestion open', (reply) => {
  expect(read(reply)).toMatchObject({ close: 'SUGGESTION', nextAction: null, passage: reply });
});

test.each([
  'Done. All tests pass.',
  'Done. I can confirm the fix works.',
  'Done. Happy to help with anything else.',
  'Done.\n\n- Removed the array\n- Now uses a cursor',
  'Committed. Working tree clean.',
  'Fixed. The prompt now reads:\n\n> Want me to delete the branch?',
  'Fixed the export with a new approach. Let me know if you need anything else.',
  `Done.\n\n${DIAGNOSIS}`,
  'Let me check the logs. The job never ran.',
  'Looking at the code.\n\nThe handler is fine. Adding docstrings is noise.',
  "I'll look at the config first.\n\nThe timeout was 5 s. I raised it to 30 s.",
  "Now I'll run the tests.\n\nAll 42 pass.",
  'Now let me run the tests:\n\n```\n42 passed\n```',
  'The installer asks:\n\n```\nContinue? [y/N]\n```',
  'دعني أفحص السجلات.\n\nتم إصلاح الخلل.',
  'मैं लॉग देखता हूँ।\n\nगड़बड़ी ठीक हो गई।',
])('%j leaves nothing open', (reply) => {
  expect(read(reply)).toMatchObject({ close: null, nextAction: null, passage: null });
});

describe('the passage', () => {
  test('is left out when a short declaration says it all', () => {
    expect(read('The domains are free. Now the social sweep.').passage).toBeNull();
    expect(read("The totals and the dates are wrong. I'll fix both.").passage).toContain('totals');
  });

  test('of a long reply is its end under the nearest headings, with its fences paired', () => {
    const code = 'const row = await cursor.next(); // 🙂\n'.repeat(100);
    const { passage } = read(`## Streaming export\n\n\`\`\`ts\n${code}\`\`\`\n\nShall I apply this?`);
    expect(passage).toMatch(/^## Streaming export\n…\n```\n[^`]+```\n\nShall I apply this\?$/);
    expect(passage!.length).toBeGreaterThan(1400);
    expect(passage!.length).toBeLessThanOrEqual(1500);
    expect(passage!.isWellFormed()).toBe(true);
  });
});

test.each([
  ['Found it. Let me patch the handler:', 'Found it. Let me patch the handler:', null],
  [
    'Checking the logs.\n\nLet me read the config. Then the ha',
    'Checking the logs. Let me read the config.',
    null,
  ],
  ["Now I'll run the migration.", "Now I'll run the migration.", 'run the migration'],
  ["I'll migrate.\n\nLet me check the result.", "I'll migrate. Let me check the result.", null],
  [
    `${'The export is too slow. '.repeat(99)}Go on.\n`,
    `${'The export is too slow. '.repeat(41)}Go on.`,
    null,
  ],
  ['', null, null],
])('the interrupted reply %j narrates %j and declares %j', (reply, narration, nextAction) => {
  expect(readReply(reply, { interrupted: true })).toMatchObject({ narration, nextAction });
});

test.each([
  ['Nothing calls it. You can safely delete `legacy.ts`.', 'You can safely delete legacy.ts'],
  ['A shorter version:\n\n```sh\nmake all\n```\n\nIt needs no flags.', 'A shorter version'],
  ['We could add an index or cache the result.', null],
  ['Before:\n\n```\na\n```\n\nAfter:\n\n```\nb\n```', null],
  ['Is the name right?', null],
])('"do it" after %j means %j', (passage, work) => {
  expect(suggestedWork(passage)).toBe(work);
});

test('only a go-ahead with an object points at suggested work', () => {
  const messages = ['yes', 'continue', 'sounds good', 'ok, do it', "let's implement this", 'نفذها', 'kar do'];
  expect(messages.filter((message) => readWholeMessage(message, null).pointsAtWork)).toEqual(
    messages.slice(3),
  );
});

describe('a question with no subject', () => {
  const PROPOSAL =
    'The lexer has two faults.\n\n1. It drops trailing commas.\n2. It reports the wrong line.\n\n';
  const actionOf = (closer: string) => readReply(PROPOSAL + closer, { interrupted: false }).nextAction;

  test.each([
    ['Apply these revised patches?', 'Apply these revised patches'],
    ['Simplify the lexer so it only reads once?', 'Simplify the lexer so it only reads once'],
    ['Save this lexer for future runs?', 'Save this lexer for future runs'],
    ['Move to the parser next?', 'Move to the parser next'],
  ])('%j is an offer', (closer, action) => expect(actionOf(closer)).toBe(action));

  test.each(['Think this is right?', 'Merge failed?', 'Why the change?', 'Next: which one do you want?'])(
    '%j is none',
    (closer) => expect(actionOf(closer)).toBeNull(),
  );
});

describe('whether a reply waits for a person', () => {
  test.each([
    ['Which database do you want, Redis or Postgres?', 'QUESTION'],
    ['I added the column. Should old rows get nulls or zeros?', 'QUESTION'],
    ["I've found the cause: the cache key has no tenant. Want me to fix it?", 'QUESTION'],
    ['Step 1 is done. Shall I continue with step 2?', 'QUESTION'],
    [RELEASE, 'QUESTION'],
    ['Added the index, and all tests pass. Want me to open a PR?', 'COURTESY'],
    ['Patched the README. Let me know if you want me to push.', 'COURTESY'],
    ['It is called from three places. If you like, I can list them.', 'COURTESY'],
    ['It is called from three places. Anything else?', 'COURTESY'],
    ["I couldn't push: the remote rejected the key.", 'FAILURE'],
    ['Fixed the parser. Two tests still fail.', 'FAILURE'],
    ['The migration failed with a lock timeout. I have stopped here.', 'FAILURE'],
    ['Added the retry, but the build is still failing. Want me to look into it?', 'FAILURE'],
    ['No pude instalar las dependencias.', 'FAILURE'],
    ['The build failed on a missing import. I fixed it, and it passes.', null],
    ['Fixed. The upload failed because the token had expired.', null],
    ['Done: 41 passed, 0 failed.', null],
    ['Added a retry for when the upload fails.', null],
    ['Done. One test fails, but it is unrelated.', null],
    ['Next: run the tests.', null],
  ])('%s', (reply, waits) => expect(read(reply).waits).toBe(waits));

  test.each(['Anything else?', 'Is there anything else I can help with?', "What's next?", '¿Algo más?'])(
    '"%s" opens nothing',
    (signOff) => expect(read(`The index is added. ${signOff}`)).toMatchObject({ close: null, waits: null }),
  );
});

describe('an offer is bound whole', () => {
  test.each([
    ['Committed. Want me to push? And open a PR?', 'push; open a PR'],
    ['Ready to push. Open a PR too?', 'Ready to push; Open a PR too'],
    ["Want me to push? I'll open a PR afterwards.", 'push; open a PR afterwards'],
    ['Reply **Y** to tag the release.', 'Reply Y to tag the release'],
    ['The hint says [C] Continue.\n\nWant me to reword it?', 'reword it'],
    ['Rebase onto main and force-push?', 'Rebase onto main and force-push'],
    ['I can push this and, if you like, open a PR.', 'push this and, if you like, open a PR'],
    ['Want me to:\n1. Add the index\n2. Run the migration', 'Add the index; Run the migration'],
    ["I'll do the following:\n1. Add the index\n2. Run the migration", 'Add the index; Run the migration'],
    ['## Next steps\n1. Add the index\n2. Run the migration', 'Add the index; Run the migration'],
    [
      '1. Add the index\n2. Run the migration\n\nBoth are small. OK to go ahead?',
      'Add the index; Run the migration',
    ],
    ["I'd rename the column. OK to go ahead?", "I'd rename the column"],
    ['This will drop the old table. It cannot be undone. OK to go ahead?', 'This will drop the old table'],
    ['I plan to move the parser. That touches 14 files. No API changes. Shall I proceed?', 'move the parser'],
    ["Want me to run the validator? It is quick. Say the word and I'll launch it.", 'run the validator'],
    ['Done. Let me know if you want the logo changed too.', 'the logo changed too'],
    ['Want me to apply both edits, or iterate on the wording first?', 'apply both edits'],
  ])('%j', (reply, nextAction) => expect(read(reply).nextAction).toBe(nextAction));

  test.each([
    ['I can move the check into the middleware.', 'I can move the check into the middleware'],
    ["If the build is green, I'll tag the release.", "If the build is green, I'll tag the release"],
    ['Let me replace the loop with a map. It is shorter.', 'replace the loop with a map'],
    ['My plan:\n1. Add the index\n2. Run the migration', 'My plan: Add the index; Run the migration'],
  ])('"do it" has work after %j', (reply, work) =>
    expect(suggestedWork(read(reply).passage ?? '')).toBe(work),
  );

  test('a long plan keeps its title', () => {
    const plan = `# Stream the export\n\n${'## Part\n\nThe rows go through a cursor, one page at a time.\n\n'.repeat(200)}`;
    expect(plannedWork(read(plan).passage ?? '')).toBe('Stream the export');
  });
});
