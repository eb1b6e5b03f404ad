import { readMessage } from '../../src/domain/language/read-message.ts';
import { readReply } from '../../src/domain/language/read-reply.ts';

const MIB = 1024 * 1024;
const SIZES = [MIB / 16, MIB / 8, MIB / 4, MIB / 2, MIB];
const task = { goal: 'Add CSV export to the invoices page', nextAction: 'write the endpoint', details: [] };

/** Each unit is repeated to fill the size. None declares an action, so the reader cannot stop early. */
const UNITS: Record<string, string> = {
  'ordinary prose':
    'The cache was stale, so the **totals** in `cart.ts` were wrong. It is fixed.\n\n- one\n- two\n\n',
  'Arabic prose': 'أصلحت الخلل في صفحة الدفع. الآن تعمل جميع الاختبارات بنجاح.\n',
  'one long line': 'The totals were wrong and nobody knew why. ',
  'one long word': 'a',
  'go-ahead words': 'ok continue ',
  'opening words': 'now the now ',
  'cue words': 'forget that and ',
  'tiny sentences': 'A. ',
  'combining marks': '\u0301\u0316',
  'white space': ' \t',
  'line ends': '\n',
  'nested lists': '- - - - - - - - a\n',
  'nested quotes': '> ',
  'alternating quotes': '> # a\nb\n',
  'nested brackets': '[(',
  'unclosed emphasis': '*a _b ',
  backticks: '` `` ',
  'quotation marks': " 'a “b ",
  fences: '```\n',
  'table rows': 'a|b\n-|-\n',
};

function fastestMilliseconds(run: () => void, repeats = 3): number {
  const times = Array.from({ length: repeats }, () => {
    const start = performance.now();
    run();
    return performance.now() - start;
  });
  return Math.min(...times);
}

function report(title: string, read: (text: string) => void): void {
  console.log(`\n${title}: milliseconds. In the last column, linear time gives about 4 and quadratic 16.\n`);
  console.log(`| Text | ${SIZES.map((size) => `${size / 1024} KiB`).join(' | ')} | 1 MiB ÷ 256 KiB |`);
  console.log(`|---|${'---|'.repeat(SIZES.length + 1)}`);
  for (const [name, unit] of Object.entries(UNITS)) {
    const times = SIZES.map((size) => {
      const text = unit.repeat(Math.floor(size / Buffer.byteLength(unit)));
      return fastestMilliseconds(() => read(text));
    });
    const ratio = times.at(-1)! / times.at(-3)!;
    console.log(`| ${name} | ${[...times, ratio].map((value) => value.toFixed(1)).join(' | ')} |`);
  }
}

const CALLS = 2000;
console.log('| Short message | Microseconds |\n|---|---|');
for (const message of [
  'ok',
  'proceed with next',
  'كمّل التالي',
  'go ahaed',
  'the sidebar text is unreadable now',
  'forget that, help me plan a trip',
]) {
  const milliseconds = fastestMilliseconds(() => {
    for (let call = 0; call < CALLS; call++) readMessage(message, task);
  });
  console.log(`| ${message} | ${((milliseconds * 1000) / CALLS).toFixed(1)} |`);
}
report('readMessage', (text) => readMessage(text, task));
report('readReply', (text) => readReply(text, { interrupted: true }));
