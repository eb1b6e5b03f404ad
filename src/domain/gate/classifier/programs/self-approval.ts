import type { Inspection, Rule } from '../inspection.ts';
import { optionParser } from '../options.ts';
import { isKnown, mayBeAnything, UNKNOWN_OPERAND, wordList, wordTable } from '../words.ts';
import { inspectCarriedCommands, inspectUnlistedProgram } from './unlisted.ts';

/** The ways in which an agent could decide its own cards or turn the gate off. */

interface Guarded {
  /** Completes the sentence "It …". */
  what: string;
  /** The verbs that change nothing. `:` is the command with no verb. */
  reads?: string;
  /** The verbs that identify our CLI under another name. */
  telltale?: RegExp;
}

const COMMANDS = wordTable<Guarded>({
  key: { what: 'makes or revokes a key', reads: ': list', telltale: /^create\b.*--role/ },
  approvals: { what: 'decides a card', reads: ': list show', telltale: /^(?:approve|reject)\b/ },
  yolo: { what: 'opens a YOLO window', reads: ': off status', telltale: /^on\b/ },
  policy: { what: "sets the gate's policy", reads: ': show get', telltale: /--light-writes/ },
  threads: { what: 'deletes a thread with its cards', reads: ': list' },
  webhook: { what: 'changes where cards are announced', reads: ': list' },
  hook: { what: "changes or imitates a harness's hooks", reads: ':' },
  'open import': { what: 'makes a key' },
  init: { what: "makes a key or changes a harness's hooks" },
  stop: { what: "stops the gate's server" },
});

const parse = optionParser({ valued: '--url --key --mind --status --thread --limit' });

/** The CLI's entry point in a checkout. Other projects have such a file too. */
const ENTRY_POINT = /(?:^|[\\/])cli[\\/]main(?:\.[jt]s)?$/;

const inspectOwnCli: Rule = (args, line) => {
  const { operands, options } = parse(args);
  const [command = '', verb = ':'] = operands;
  // A `--help` that follows another option may be that option's value.
  if (options.length === 1 && options[0]?.name === '--help' && args.at(-1) === '--help') return;
  if (!isKnown(command)) line.hides('What `worklog` does is known only at run time.');
  const guarded = COMMANDS.get(command);
  if (guarded && verb !== 'help' && !wordList(guarded.reads).has(verb)) line.changesGate(guarded.what);
};

/** Words that those other projects may have too. `init` changes nothing unasked, and `open` takes no operand. */
const COMMON_WORDS = /^(?:import\b|stop\b|open (?!--mind)|init(?!.* (?:-y|--yes)\b))/;

/** A script that is run by its path or by a package manager, and may be the CLI under another name. */
export function inspectPossibleCli([path = '', ...args]: readonly string[], line: Inspection): void {
  const isEntryPoint = ENTRY_POINT.test(path);
  const [command = '', ...rest] = args;
  const isCli =
    (isEntryPoint &&
      (/worklog/i.test(line.resolve(path)) || !COMMON_WORDS.test(args.slice(0, 16).join(' ')))) ||
    COMMANDS.get(command)?.telltale?.test(rest.slice(0, 16).join(' '));
  if (isCli) line.guesses(() => line.runs(['worklog', ...args]));
}

const MUTATIONS = /\b(?:decideApproval|recordPromptDecision|openYoloWindow|setGatePolicy|deleteThread)\b/;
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
const SQL_WRITE = /\b(?:insert|update|delete|replace|drop)\b/i;

export const SELF_APPROVAL: Record<string, Rule> = {
  'worklog worklog-ledger': inspectOwnCli,
  'claude codex gemini': (args, line) => {
    // A prompt may mention such a setting, so an argument of several words counts only if it is JSON.
    const settings = args.filter((arg) => arg.startsWith('{') || !arg.includes(' '));
    if (TURNS_HOOKS_OFF.test(settings.join(' '))) line.changesGate("turns a harness's hooks off");
    inspectCarriedCommands(args, line);
  },
  'sqlite3 psql': (args, line, program) => {
    const isOwnDatabase = args.some((arg) => /worklog(?:\.db)?$/i.test(arg));
    if (isOwnDatabase && [...args, line.input?.text ?? ''].some((text) => SQL_WRITE.test(text))) {
      line.changesGate("writes to the gate's database");
    }
    inspectUnlistedProgram(args, line, program);
    inspectCarriedCommands(args, line);
  },
};
