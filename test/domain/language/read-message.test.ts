import { describe, expect, test } from 'vitest';
import {
  type CurrentTask,
  type MessageKind,
  readMessage,
  readWholeMessage,
} from '../../../src/domain/language/read-message.ts';

const task: CurrentTask = {
  goal: 'Find an available brand name for a fitness app',
  nextAction: 'the social sweep for potensfit, acerfit, voimfit',
  details: ['Check the trademark register'],
};

const EXAMPLES: Record<MessageKind, string[]> = {
  BARE_YES: ['yes', 'ok', 'Yes please!', 'sounds good', '👍🏽', 'نعم', 'haan', 'जी हाँ', 'oui', 'да', 'はい'],
  GO_AHEAD: ['proceed with next', 'ok go on', 'كمّل التالي', 'aage badho', 'goahead', 'keep goign', '继续'],
  TOPIC_SHIFT: ['new topic', 'forget the brand name, help me plan a trip', 'مهمة جديدة: اكتب قصيدة'],
  HOLD: [
    ...[
      "Don't continue",
      'no, stop',
      'No.',
      'wait a sec',
      'not yet',
      'hang on',
      'no thanks',
      "stop, don't do that",
    ],
    ...['وقف كل شي', 'لا، توقف', 'استنى شوي', 'नहीं, रुको', 'abhi mat karo', 'no, espera', 'não, pare'],
    ...['non, arrête', 'nein, stopp', 'нет, стоп', '不，先停下', 'いや、待って'],
  ],
  QUESTION: [
    'how many are free?',
    'how many are free',
    'wait, which ones are taken',
    'Thanks. Is acerfit free?',
    "what's next?",
    'quick question: does the register cover Canada?',
    'can you tell me how many are free?',
    'what happens if I say yes',
    'كم واحد متاح',
    'هل انتهيت؟',
    'kitne free hain',
    'ho gaya kya',
    'сколько осталось',
    '还剩几个',
  ],
  OTHER: [
    '',
    '  \n',
    'continue but skip the tests',
    'next.js fails',
    'ok thanks',
    'no, use tabs',
    "don't touch the schema",
    'continued',
    'contine porceed',
    'can you use tabs instead?',
    'how about shorter names?',
    "why don't you check Instagram too?",
    'use tabs instead?',
    'How many are free? Drop the taken ones.',
    'how many are free, and remove the rest',
    'what a mess',
    'stop the task',
    'everything is off',
    'the project is over budget',
    'sab band karo',
    'ممكن تغير الاسم؟',
    'kya tum naam badal sakte ho?',
  ],
};

describe.each(Object.entries(EXAMPLES))('%s', (kind, messages) => {
  test.each(messages)('%j', (message) => {
    expect(readMessage(message, task)).toBe(kind);
  });
});

test('nothing is a topic shift when there is no task', () => {
  expect(readMessage('new topic: write me a poem', null)).toBe('OTHER');
});

test("a task's details keep a message on the task", () => {
  const message = 'forget that, help me with trademark law';
  expect(readMessage(message, task)).toBe('OTHER');
  expect(readMessage(message, { ...task, details: [] })).toBe('TOPIC_SHIFT');
});

test('an instruction after any number of go-ahead words does not bind', () => {
  expect(readMessage(`${'ok continue '.repeat(5000)}but skip the tests`, task)).toBe('OTHER');
});

test('words of two languages other than English do not add up to a go-ahead', () => {
  expect(readMessage('ok weiter', task)).toBe('GO_AHEAD');
  expect(readMessage('vale weiter', task)).toBe('OTHER');
});

test.each([
  [
    1,
    ['1', '1.', '#1', 'option 1', 'A', 'the first one', 'The recommended one, please', 'go with the first'],
  ],
  [1, ['الأول', '١', 'الخيار الأول', 'पहला वाला', 'pehla wala', '१', 'la primera', 'a primeira opção']],
  [1, ['le premier', 'die erste', 'первый вариант', '第一个', '最初のもの', '1番で', 'ok, 1']],
  [2, ['2', 'option B', 'the second one', 'الثاني', 'दूसरा', '第二个', 'la deuxième']],
  [3, ['3', 'the third', 'третий']],
  [
    null,
    ['', 'yes', 'not the first one', '1 and 2', 'the first one?', 'first fix the tests', '12', 'one moment'],
  ],
])('option %j is picked by %j', (option, messages) => {
  expect(messages.filter((message) => readWholeMessage(message, null).choice !== option)).toEqual([]);
});

test.each([
  [
    true,
    [
      'Implement the plan',
      'Work on the next task',
      'execute the plan please',
      'نفذ الخطة',
      'ejecuta el plan',
    ],
  ],
  [false, ['continue', 'do it', 'proceed with next', 'continue with the plan', 'yes', 'كمّل التالي', 'start']],
])('whether a go-ahead is an order in itself: %s for %j', (isOrder, messages) => {
  expect(messages.filter((message) => readWholeMessage(message, null).givesOrder !== isOrder)).toEqual([]);
});

test.each([
  'New topic: check the trademark register',
  'new task - a brand name for the app',
  'Forget that. Fix the app name',
  'forget that, fix the login bug',
  '## New task\r\nrename the report',
  'OK, forget it! Use the register.',
  'مهمة جديدة: أصلح app',
  'انس ذلك. أصلح صفحة الدفع',
  'वो भूल जाओ। app ठीक करो',
  'Olvida eso. Arregla la app',
  'それは忘れて。appを直して',
])("the explicit cue in %j supersedes, even among the task's own words", (message) => {
  expect(readMessage(message, task)).toBe('TOPIC_SHIFT');
});

test.each([
  'instead of "Happy birthday", can you print "party time"',
  'can you write a story for `party.ts` and the history page?',
  'Add a new task: buy milk',
  'forget that, keep the short names',
])('%j is an ordinary follow-up', (message) => {
  expect(readMessage(message, task)).toBe('OTHER');
});
