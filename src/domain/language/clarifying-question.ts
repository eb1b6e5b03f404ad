export function clarifyingQuestion(
  message: string,
  facts: { goal: string | null; openQuestion: string | null; option: string | null },
): string {
  const named = [facts.goal, facts.openQuestion, facts.option].flatMap((fact) =>
    fact ? [`"${fact}". `] : [],
  );
  if (/\p{Script=Arabic}/u.test(message)) return `${named.join('')}بماذا أتابع؟`;
  if (/\p{Script=Devanagari}/u.test(message)) return `${named.join('')}मैं आगे क्या करूँ?`;
  return `${named.join('')}What should I continue with?`;
}
