// What is kept of a tool call: its path or its command's first line, and what came of it. No file contents.
import { checkResult, runsCheck } from '../../domain/briefing/check-output.ts';
import { LIMITS } from '../../domain/limits.ts';
import { clip, oneLine, withColoursOf, withoutCodeBlocks } from '../../domain/text.ts';
import type { Choice, StepsUpdate, ToolCall, ToolResult } from '../event.ts';
import type { FactInput } from '../generated/graphql.ts';
import { digest } from '../local-state.ts';
import { foundBy } from './search-results.ts';
import { cleaned, passage, storable } from './text.ts';

const LONGEST_LINE = 300;
const LONGEST_QUESTION = 4000;
const OUTPUT_END = { lines: 15, characters: 1000 };

/** These fail whenever they find nothing, and what they print is the content of files. */
const READING_PROGRAM =
  /^(?:cd|ls|cat|head|tail|nl|wc|sed -n|[ef]?grep|rg|find|diff|test|\[|which|stat|git (?:diff|grep|show|log))(?: |$)/;
const LEAVES_FILES =
  /^(?:$|[#)}]|(?:echo|printf|true|exit|tee|sort|uniq|cut|tr|jq|fi|done|git (?:status|add|commit|push))(?: |$))/;
const HERE_DOCUMENT = /(?<!<)<<-?[ \t]*(['"]?)(\w+)\1(.*)\r?\n(?:.*\r?\n)*?\t*\2\r?$/gm;
const STACK_FRAME = /^\s+at /;
const OPENS_PULL_REQUEST = /\b(?:pr|mr) (?:create|new)\b|create_?(?:pull|merge)_?request/i;
const PULL_REQUEST_URL = /https?:\/\/[^\s"'\\]+\/(?:pull|merge_requests)\/\d+/;

const joiningContinued = (text: string) => text.replace(/\s*(?:\\|(&&|\|))\s*\r?\n\s*/g, ' $1 ');

/** Only the first line is kept, as the rest is often a here-document that holds a whole file. */
function firstLine(text: string): string {
  const [first = '', ...rest] = cleaned(joiningContinued(text)).split(/\r?\n/);
  return `${clip(first, LONGEST_LINE)}${rest.length > 0 ? ' …' : ''}`;
}

function endOf(output: string): string {
  const lines = cleaned(output)
    .split(/\r?\n/)
    .filter((line) => !STACK_FRAME.test(line));
  return lines.slice(-OUTPUT_END.lines).join('\n').slice(-OUTPUT_END.characters).toWellFormed();
}

const partsOf = (command: string) =>
  command
    .replace(/'[^']*'|"[^"]*"/g, '')
    .split(/&&|[|;\n]+/)
    .map((part) => part.trim());

const onlyReads = (command: string) => partsOf(command).every((part) => READING_PROGRAM.test(part));

/** A script from its first line that runs a check. Agents often write a file and test it in one call. */
function fromCheckOn(command: string): string | undefined {
  const script = joiningContinued(command.replace(HERE_DOCUMENT, '$3'));
  const lines = script.match(/(?:'[^']*'|"[^"]*"|.)+/g) ?? [];
  const start = lines.findIndex(runsCheck);
  return start < 0 ? undefined : lines.slice(start).join('\n');
}

/** Nothing after the line's last check can change a file, so the check saw all that the line changed. */
export function endsWithCheck(command: string): boolean {
  const parts = partsOf(fromCheckOn(command) ?? '');
  const last = parts.findLastIndex(runsCheck);
  const isHarmless = (part: string) =>
    (READING_PROGRAM.test(part) || LEAVES_FILES.test(part)) && !/>(?![&>]|\s*\/(?:dev|tmp)\/)/.test(part);
  return last >= 0 && parts.slice(last + 1).every(isHarmless);
}

/** A test, build or lint run is a check. `summary` stands for the call of a tool that is no shell. */
export function callFact(call: ToolCall, summary: string, { status, output }: ToolResult, root: string) {
  const { tool, command } = call;
  const failed = status === 'failed';
  const script = command && (status === 'done' || failed) && fromCheckOn(command);
  const check = script && checkResult(script, cleaned(output), failed);
  if (check) {
    const lines = check.lines.join('\n');
    return {
      check: {
        command: firstLine(script),
        passed: !check.failed,
        output: check.failed ? withColoursOf(output, lines) : lines,
      },
    };
  }
  const found = status === 'done' ? foundBy(call, output, root) : undefined;
  const isWorthAnEntry = command && failed && !onlyReads(command);
  return {
    call: {
      tool,
      summary: firstLine(command ?? summary),
      failed: failed || status === 'refused',
      output: isWorthAnEntry ? withColoursOf(output, endOf(output)) : undefined,
      found: found && storable(found, LONGEST_LINE),
    },
  };
}

export function stepsFact({ plan, steps, putSteps }: StepsUpdate, id: string): FactInput {
  const line = (text: string) => storable(text, LIMITS.lineCharacters);
  const put = putSteps?.map((step) => ({ ...step, text: step.text && line(step.text) }));
  return { key: `steps:${id}`, steps: { plan: plan?.map(line), steps, putSteps: put } };
}

/** The steps show what such a call did, so it is kept only for the details that they have no room for. */
export function stepDetailFacts({ tool }: ToolCall, { stepDetails }: ToolResult, id: string): FactInput[] {
  const summary = stepDetails && storable(oneLine(withoutCodeBlocks(stepDetails)), LIMITS.lineCharacters);
  return summary ? [{ key: `call:${id}`, call: { tool, summary } }] : [];
}

export const choiceFact = ({ question, answer }: Choice, id: string): FactInput => ({
  key: `choice:${digest(id, question, answer)}`,
  choice: { question: storable(question, LONGEST_QUESTION), answer: passage(answer) },
});

/** What the person decided through a call, and what a subagent found. */
export const outcomeFacts = ({ choices = [], plan, report }: ToolResult, id: string): FactInput[] => [
  ...choices.map((choice) => choiceFact(choice, id)),
  ...(plan ? [{ key: `plan:${id}`, plan: { text: passage(plan) } }] : []),
  ...(report ? [{ key: `report:${id}`, report: { text: passage(withoutCodeBlocks(report)) } }] : []),
];

export function pullRequestFacts({ tool, command }: ToolCall, { status, output }: ToolResult): FactInput[] {
  const url =
    status === 'done' && OPENS_PULL_REQUEST.test(command ?? tool) && PULL_REQUEST_URL.exec(output)?.[0];
  return url ? [{ key: `pullRequest:${digest(url)}`, pullRequest: { url: cleaned(url) } }] : [];
}
