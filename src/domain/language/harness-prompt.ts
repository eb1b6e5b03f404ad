import { withoutCodeBlocks } from '../text.ts';

/** The elements in which harnesses wrap a prompt of their own making. */
const TAGS = `task-notification teammate-message agent-message cross-session-message system-reminder
  local-command-stdout local-command-stderr local-command-caveat bash-stdout bash-stderr hook_prompt
  subagent_notification turn_aborted environment_context`.split(/\s+/);
const OPENING_TAG = new RegExp(String.raw`^<(${TAGS.join('|')})[\s>]`, 'i');

/** Harnesses also put these notes in front of what a person typed. */
const NOTES = new Set(['system-reminder', 'local-command-caveat', 'turn_aborted', 'environment_context']);

const OPENING_WORDS =
  /^(?:(?:Subagent)?Stop hook feedback:|\[Request interrupted by user[^\]]{0,20}\]$|\[SYSTEM NOTIFICATION|This session is being continued from a previous conversation)/i;

/** Whether a harness made a prompt up, for example to report on a background task. No field tells. */
export function isHarnessPrompt(prompt: string): boolean {
  let rest = prompt.trim();
  for (let tag = OPENING_TAG.exec(rest)?.[1]; tag; tag = OPENING_TAG.exec(rest)?.[1]) {
    const closingTag = `</${tag}>`;
    const end = rest.indexOf(closingTag);
    if (!NOTES.has(tag.toLowerCase()) || end === -1) return true;
    rest = rest.slice(end + closingTag.length).trimStart();
    if (rest === '') return true;
  }
  return OPENING_WORDS.test(rest);
}

/** What a background task found, if a harness's prompt reports that. The files that it quotes are left out. */
export function taskResultIn(prompt: string): string {
  const [start, end] = [prompt.indexOf('<result>'), prompt.lastIndexOf('</result>')];
  const isReport = prompt.trimStart().startsWith('<task-notification>') && start !== -1 && end > start;
  return isReport ? withoutCodeBlocks(prompt.slice(start + '<result>'.length, end)) : '';
}
