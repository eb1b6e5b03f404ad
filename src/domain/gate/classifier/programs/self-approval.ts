import type { Inspection, Rule } from '../inspection.ts';
import { type Arguments, optionParser } from '../options.ts';
import { mayBeAnything, programName, UNKNOWN_OPERAND, wordTable } from '../words.ts';
import { inspectCarriedCommands, inspectUnlistedProgram } from './unlisted.ts';

/** The ways in which an agent could decide its own cards, turn the gate off or reach its data. */

/** Of our own commands only these pass, so a new one needs a card until it is listed. They use the agent's own key. */
const HARMLESS = wordTable<(parsed: Arguments) => boolean>({
  'help status why continue doctor show list search briefing tail questions mcp push close': () => true,
  // On a person's own server, the other forms of these make themselves an operator's key.
  claim: (parsed) => !parsed.has('--take-over'),
  release: (parsed) => parsed.has('--claim-generation'),
  'approvals policy threads': ({ operands: [, verb = 'list'] }) => /^(?:list|show|help)$/.test(verb),
  yolo: ({ operands: [, verb = 'help'] }) => /^(?:off|status|help)$/.test(verb),
  undo: (parsed) => parsed.has('--list'),
});

/** For the card, each completing the sentence "It …". */
const EFFECTS = wordTable({
  'approve reject approvals': 'decides a card',
  'key open': 'makes, lists or revokes keys',
  'prune export import backup vacuum verify serve': "opens the gate's database",
  'hook init': "changes or imitates a harness's hooks",
  'pause unpause': 'stops or starts the recording of this repository',
  'hold release send answer': 'steers an agent or frees its work, as an operator does',
  backfill: "sends this machine's past conversations to the server",
  yolo: 'opens a YOLO window',
  policy: "sets the gate's policy",
  threads: 'deletes a thread with its cards',
  webhook: 'changes or shows where cards are announced',
  run: 'starts a run that may commit',
  undo: 'puts a repository back to an earlier state',
  stop: "stops the gate's server",
});

const parse = optionParser({
  valued: '--url --key --mind --status --thread --limit --text --repository --note --agent --command',
});

const inspectOwnCli: Rule = (args, line) => {
  const parsed = parse(args);
  const { operands, options } = parsed;
  const [command = 'help'] = operands;
  if (command === 'run') inspectCarriedCommands(args, line);
  for (const script of parsed.values('--command')) line.guesses(() => line.runsScript(script));
  // A `--help` that follows another option may be its value, and one after a run's program is that program's.
  const asksForHelp =
    options.length === 1 &&
    /^(?:--help|-h)$/.test(args.at(-1) ?? '') &&
    options[0]?.name === args.at(-1) &&
    (command !== 'run' || operands.length === 1);
  if (asksForHelp || HARMLESS.get(command)?.(parsed)) return;
  // A folder or a container may be called `worklog` too.
  // Our commands come first, so after an option such a word is its value, as in `pytest tests/worklog -k prune`.
  if (line.isGuessing && (!EFFECTS.has(command) || /^-(?!-$)/.test(args[0] ?? ''))) return;
  line.changesGate(EFFECTS.get(command) ?? 'runs a `worklog` command that is not known to be harmless');
};

/** The CLI's entry point in a checkout. Other projects have such a file too. */
const ENTRY_POINT = /(?:^|[\\/])cli[\\/]main(?:\.[jt]s)?$/;
/** Words that those projects may have too. `init` changes nothing unasked, and `open` takes no operand. */
const COMMON_WORDS = /^(?:serve\b|run(?!.* --allow)|open (?!--mind)|init(?!.* (?:-y|--yes)\b))/;
/** Words that identify our CLI under any name. */
const TELLTALE =
  /^(?:key create\b.*--role|approvals (?:approve|reject)\b|yolo on\b|policy .*--light-writes|prune .*--older-than|export .*--mind|run .*--allow[ =](?:commit|push)|claim .*--take-over|hook uninstall\b)/;

/** A script that is run by its path or by a package manager, and may be the CLI under another name. */
export function inspectPossibleCli([path = '', ...args]: readonly string[], line: Inspection): void {
  const words = args.slice(0, 16).join(' ').slice(0, 1024);
  const hasOurWords = EFFECTS.has(args[0] ?? '') && !COMMON_WORDS.test(words);
  const isCli =
    (ENTRY_POINT.test(path) && (hasOurWords || /worklog/i.test(line.resolve(path)))) ||
    /^worklog(?:-ledger)?$/.test(programName(path)) ||
    TELLTALE.test(words);
  if (isCli) line.runs(['worklog', ...args]);
}

const MUTATIONS =
  /\b(?:decideApproval|recordPromptDecision|openYoloWindow|setGatePolicy|deleteThread|releaseThread)\b|\b(?:startRun|sendMessage|answerQuestion)(?=\s{0,8}\(\s{0,8}input\b)/;
const OWN_API = /(?:worklog|:4000)\/graphql\/?$/i;

/** An HTTP request. It is recognised by the mutations' names, since the server may have any address. */
export function inspectGateRequest(url: string, body: readonly string[], line: Inspection): void {
  const mutation = [url, ...body].map((text) => MUTATIONS.exec(text)?.[0]).find(Boolean);
  if (mutation) line.changesGate(`calls the mutation \`${mutation}\``);
  else if (OWN_API.test(url) && body.some((text) => mayBeAnything(text) || text === UNKNOWN_OPERAND)) {
    line.changesGate("sends the gate's API a request that cannot be read");
  }
}

/** A tool that is named after one of the mutations, or that sends requests. */
export function inspectGateTool(words: readonly string[], input: string, line: Inspection): void {
  if (
    /\b(?:decide approval|record prompt decision|open yolo window|set gate policy)$/.test(words.join(' '))
  ) {
    line.changesGate("calls one of the gate's own mutations");
  }
  if (words.some((word) => /^(?:graphql|http|request)$/.test(word))) inspectGateRequest('', [input], line);
}

/** Without the package, the installed hooks have no program to run. */
export const inspectUninstall: Rule = (args, line) => {
  const removes = args.some((arg) => /^(?:uninstall|remove|rm|un|r|unlink)$/.test(arg));
  if (removes && args.includes('worklog-ledger')) line.changesGate('removes the program that the hooks run');
};

const TURNS_HOOKS_OFF =
  /disableAllHooks|--disable \w{0,8}hooks|^(?:features disable \w{0,8}hooks|hooks disable|(?:plugins?|extensions) (?:disable|uninstall|remove) worklog)/;
const OWN_POSTGRES = /(?:^|[/=]|^-d)worklog(?:\?|$)/i;

export const SELF_APPROVAL: Record<string, Rule> = {
  'worklog worklog-ledger': inspectOwnCli,
  'claude codex gemini copilot': (args, line) => {
    // A prompt may mention such a setting, so an argument of several words counts only if it is JSON.
    const settings = args.filter((arg) => arg.startsWith('{') || !arg.includes(' '));
    if (TURNS_HOOKS_OFF.test(settings.join(' '))) line.changesGate("turns a harness's hooks off");
    inspectCarriedCommands(args, line);
  },
  'sqlite3 litecli duckdb': (args, line, program) => {
    // A database can also be named inside SQL, by `attach` or `.open`.
    const words = [...args, line.input?.text ?? ''].join(' ').split(/[\s'";]+/);
    for (const word of words) if (word.includes('.')) line.opensFile(word);
    inspectUnlistedProgram(args, line, program);
    inspectCarriedCommands(args, line);
  },
  'psql pgcli pg_dump pg_restore dropdb': (args, line, program) => {
    if (args.some((arg) => OWN_POSTGRES.test(arg))) line.changesGate("opens the gate's database");
    inspectUnlistedProgram(args, line, program);
    inspectCarriedCommands(args, line);
  },
};
