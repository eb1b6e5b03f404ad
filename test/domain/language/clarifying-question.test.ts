import { expect, test } from 'vitest';
import { clarifyingQuestion } from '../../../src/domain/language/clarifying-question.ts';

const facts = { goal: 'Name the brand', openQuestion: 'Is .io acceptable', option: 'check `acerfit`' };
const noFacts = { goal: null, openQuestion: null, option: null };

test.each([
  ['continue', 'Should I'],
  ['👍', 'Should I'],
  ['كمّل التالي', 'هل أتابع'],
  ['يلا next', 'هل أتابع'],
  ['yalla kammel', 'هل أتابع'],
  ['ok आगे बढ़ो', 'क्या मैं'],
  ['aage badho', 'Kya main'],
  ['sigue', '¿Sigo'],
  ['pode continuar', 'Sigo com'],
  ['vas-y', 'Dois-je'],
  ['weiter', 'Soll ich'],
  ['дальше', 'Продолжить'],
  ['继续', '要继续'],
  ['続けて', '進めて'],
])('%j gets one question in its language that names every fact', (message, wording) => {
  const question = clarifyingQuestion(message, facts);
  for (const part of [wording, ...Object.values(facts)]) expect(question).toContain(part);
  for (const text of [question, clarifyingQuestion(message, noFacts)]) {
    expect(text).toMatch(/^[^?؟？]+[?؟？]$/);
    expect(text).not.toContain('null');
  }
});
