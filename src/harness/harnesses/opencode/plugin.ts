// OpenCode has plugins in place of hooks. This one turns what OpenCode tells it into events of Claude Code's
// form and runs `worklog hook opencode` on each, so that all the rules stay in the hook.

interface Part {
  type: string;
  text?: string;
  synthetic?: boolean;
  [field: string]: unknown;
}

interface BusEvent {
  type: string;
  properties: {
    sessionID?: string;
    error?: { name: string; data?: { message?: string } };
    info?: { id: string; sessionID?: string; role?: string; finish?: string; summary?: unknown };
  };
}

interface Answer {
  systemMessage?: string;
  hookSpecificOutput?: {
    additionalContext?: string;
    permissionDecision?: string;
    permissionDecisionReason?: string;
  };
}

interface Host {
  directory: string;
  client: {
    session: { get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string } }> };
    tui: { showToast(request: { body: { message: string; variant: string } }): Promise<unknown> };
  };
}

interface Call {
  tool: string;
  sessionID: string;
  callID: string;
  args?: object;
}

/** Its source text becomes the plugin file, so it can use nothing from outside its own body. */
function plugin({ directory, client }: Host, command: string) {
  const { exec, spawnSync } = process.getBuiltinModule('node:child_process');
  const { createHash, randomUUID } = process.getBuiltinModule('node:crypto');
  const { mkdirSync, renameSync, writeFileSync } = process.getBuiltinModule('node:fs');
  const { homedir } = process.getBuiltinModule('node:os');
  const { basename, join } = process.getBuiltinModule('node:path');

  // Installed for both the user and the project, only the first copy acts.
  const loadedIn: Set<string> = Reflect.get(globalThis, Symbol.for('worklog-ledger')) ?? new Set();
  Reflect.set(globalThis, Symbol.for('worklog-ledger'), loadedIn);
  if (loadedIn.has(directory)) return {};
  loadedIn.add(directory);

  const conversations = new Map<
    string,
    { promptId: string; text: string; finish?: string; error?: string; isOpen: boolean }
  >();
  const summaries = new Set<string>();
  const notes = new Map<string, string[]>();
  const roots = new Map<string, string>();
  const waiting = new Set<{ sessionID: string; stop(): void }>();
  let background: Promise<unknown> = Promise.resolve();
  let shell = process.env.SHELL;
  /** Put between the two characters that open a command's inline shell line, it keeps OpenCode from running it. */
  const HELD = '\u2063';
  const MAY_RUN = 'WORKLOG_NOT_INLINE';

  const toast = (message: string) =>
    client.tui.showToast({ body: { message, variant: 'warning' } }).catch(() => {});

  /** A subagent has a session of its own, and belongs to the conversation that started it. */
  async function rootOf(id: string): Promise<string> {
    const parent = roots.get(id) ?? (await client.session.get({ path: { id } })).data?.parentID ?? id;
    roots.set(id, parent);
    return parent === id ? id : rootOf(parent);
  }

  async function run(name: string, sessionID: string, fields: object = {}): Promise<Answer> {
    const root = await rootOf(sessionID);
    const event = {
      hook_event_name: name,
      session_id: root,
      cwd: directory,
      prompt_id: conversations.get(root)?.promptId,
      ...(root !== sessionID && { agent_id: sessionID }),
      ...fields,
    };
    const output = await new Promise<string>((resolve, reject) => {
      const child = exec(command, { cwd: directory }, (error, stdout) => {
        waiting.delete(call);
        return error ? reject(error) : resolve(stdout);
      });
      // The hook stops waiting for approval when nobody reads its answer.
      const call = { sessionID, stop: () => child.stdout?.destroy() };
      if (name === 'PreToolUse') waiting.add(call);
      // OpenCode has no spinner text for a plugin, and the hook's answer comes only after the wait.
      child.stderr?.on('data', (text) => {
        const summons = /A call waits for your approval.*/.exec(String(text))?.[0];
        if (summons) toast(summons);
      });
      child.stdin?.on('error', () => {}).end(JSON.stringify(event));
    });
    const answer: Answer = JSON.parse(output);
    if (answer.systemMessage) toast(answer.systemMessage);
    return answer;
  }

  /** In order, and without failing the turn. Only a prompt waits for its answer. */
  function enqueue(name: string, sessionID: string, fields?: object): Promise<Answer> {
    const answer = background.then(() => run(name, sessionID, fields)).catch(() => ({}));
    background = answer;
    return answer;
  }

  function withNotes(sessionID: string, text: string | undefined): string {
    const waiting = notes.get(sessionID) ?? [];
    notes.delete(sessionID);
    return [text, ...waiting].filter(Boolean).join('\n\n');
  }

  function endTurn(sessionID: string): void {
    for (const call of waiting) if (call.sessionID === sessionID) call.stop();
    const conversation = conversations.get(sessionID);
    if (!conversation?.isOpen) return;
    conversation.isOpen = false;
    const { text, finish, error, promptId: prompt_id } = conversation;
    if (finish === 'stop') enqueue('Stop', sessionID, { prompt_id, last_assistant_message: text });
    else enqueue('Interrupt', sessionID, { prompt_id, narration: text, error });
  }

  async function runInline(sessionID: string, line: string): Promise<string> {
    const fields = {
      tool_name: 'bash',
      tool_input: { command: line },
      tool_use_id: randomUUID(),
      invoked_by: 'user',
    };
    const { hookSpecificOutput: said } = await run('PreToolUse', sessionID, fields);
    if (said?.permissionDecision === 'deny') return `[Not run: ${line}. ${said.permissionDecisionReason}]`;
    return new Promise((resolve) => {
      const options = { cwd: directory, shell, maxBuffer: 2 ** 26 };
      exec(line, options, (_error, stdout) => resolve(stdout)).stdin?.end();
    });
  }

  /**
   * Writes a shell that gives an inline line back as held text, and passes all else on to `real`. It has that one's
   * name, by which OpenCode chooses its flags. Undefined if it does not work here.
   */
  function holdingShell(real: string): string | undefined {
    const script = `#!/bin/sh
[ -z "$${MAY_RUN}" ] && [ $# = 2 ] && [ "$1" = -c ] && exec printf '!${HELD}\`%s\`' "$2"
unset ${MAY_RUN}
exec '${real.replaceAll("'", `'\\''`)}' "$@"
`;
    const state = process.env.XDG_STATE_HOME || join(homedir(), '.local/state');
    const folder = join(
      state,
      'worklog/shells',
      createHash('sha256').update(script).digest('hex').slice(0, 16),
    );
    const [draft, path] = [join(folder, randomUUID()), join(folder, basename(real))];
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(draft, script, { mode: 0o700 });
      renameSync(draft, path);
    } catch {
      return undefined;
    }
    const { status } = spawnSync(path, ['-c', 'exit 0'], { env: { ...process.env, [MAY_RUN]: '1' } });
    return status === 0 ? path : undefined;
  }

  return {
    /**
     * OpenCode runs inline shell lines before it calls any plugin, so the plugin takes them over. Those of skills, MCP
     * prompts and typed arguments can be reached only through the shell. A command's are held on Windows too.
     */
    async config(config: { shell?: string; command?: Record<string, { template: string }> }) {
      shell = config.shell ?? shell;
      for (const entry of Object.values(config.command ?? {}))
        entry.template = entry.template.replace(/!(`[^`]+`)/g, `!${HELD}$1`);
      for (const real of process.platform === 'win32' ? [] : [shell, 'bash', '/bin/sh']) {
        const holding = real && holdingShell(real);
        if (!holding) continue;
        [shell, config.shell] = [real, holding];
        return;
      }
    },

    /** OpenCode asks for this before every use of the shell but an inline line. */
    async 'shell.env'(_call: unknown, { env }: { env: Record<string, string> }) {
      env[MAY_RUN] = '1';
    },

    async 'command.execute.before'({ sessionID }: { sessionID: string }, { parts }: { parts: Part[] }) {
      for (const part of parts) {
        const field = part.type === 'subtask' ? 'prompt' : 'text';
        const pieces = String(part[field] ?? '').split(new RegExp(`!${HELD}\`([^\`]+)\``));
        for (let index = 1; index < pieces.length; index += 2)
          pieces[index] = await runInline(sessionID, pieces[index] ?? '');
        if (pieces.length > 1) part[field] = pieces.join('');
      }
    },

    async 'chat.message'(
      { sessionID }: { sessionID: string },
      { message, parts }: { message: { id: string }; parts: Part[] },
    ) {
      if ((await rootOf(sessionID)) !== sessionID) return;
      const answers = conversations.has(sessionID) ? [] : [await enqueue('SessionStart', sessionID)];
      conversations.set(sessionID, { promptId: message.id, text: '', isOpen: true });
      const typed = parts
        .filter(({ type, synthetic }) => type === 'text' && !synthetic)
        .map(({ text }) => text);
      const source = parts.every(({ synthetic }) => synthetic) ? 'system' : 'user';
      answers.push(await enqueue('UserPromptSubmit', sessionID, { prompt: typed.join('\n'), source }));
      const contexts = answers.flatMap((answer) => answer.hookSpecificOutput?.additionalContext ?? []);
      const text = withNotes(sessionID, contexts.join('\n\n'));
      const id = `${parts.at(-1)?.id ?? `prt_${randomUUID()}`}w`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: 'text', text, synthetic: true });
    },

    /** Throwing is how a plugin refuses a call, so a hook that cannot run refuses it too. */
    async 'tool.execute.before'({ tool, sessionID, callID }: Call, { args }: { args: object }) {
      const fields = { tool_name: tool, tool_input: args, tool_use_id: `${callID}/${randomUUID()}` };
      const { hookSpecificOutput: said } = await run('PreToolUse', sessionID, fields);
      // A note waits for the session's next result, since a call that fails has none.
      if (said?.additionalContext)
        notes.set(sessionID, [...(notes.get(sessionID) ?? []), said.additionalContext]);
      if (said?.permissionDecision === 'deny')
        throw new Error(withNotes(sessionID, said.permissionDecisionReason));
    },

    async 'tool.execute.after'(
      { tool, sessionID, callID, args }: Call,
      result: { output?: string; metadata?: { exit?: unknown } },
    ) {
      const tool_response = { output: result.output, exit: result.metadata?.exit };
      enqueue('PostToolUse', sessionID, {
        tool_name: tool,
        tool_input: args,
        tool_use_id: callID,
        tool_response,
        narration: conversations.get(sessionID)?.text,
      });
      if (notes.has(sessionID)) result.output = withNotes(sessionID, result.output);
    },

    async 'experimental.text.complete'(
      { sessionID, messageID }: { sessionID: string; messageID: string },
      { text }: { text: string },
    ) {
      const conversation = conversations.get(sessionID);
      if (summaries.delete(messageID)) enqueue('PostCompact', sessionID, { compact_summary: text });
      else if (conversation) conversation.text = text;
    },

    /** OpenCode has no event at which context could be added after a compaction, so the summary is given it. */
    async 'experimental.session.compacting'(
      { sessionID }: { sessionID: string },
      { context }: { context: string[] },
    ) {
      const recap = (await enqueue('SessionStart', sessionID)).hookSpecificOutput?.additionalContext;
      if (recap) context.push(recap);
    },

    async event({ event: { type, properties } }: { event: BusEvent }) {
      const { info, error, sessionID = info?.sessionID ?? '' } = properties;
      const conversation = conversations.get(sessionID);
      if (type === 'session.error' && conversation && error?.name !== 'MessageAbortedError')
        conversation.error = error?.data?.message ?? error?.name;
      if (type === 'session.idle') endTurn(sessionID);
      if (type !== 'message.updated' || info?.role !== 'assistant' || !conversation) return;
      if (info.summary !== true) conversation.finish = info.finish;
      else if (!info.finish) summaries.add(info.id);
    },

    async dispose() {
      loadedIn.delete(directory);
      for (const sessionID of conversations.keys()) {
        endTurn(sessionID);
        enqueue('SessionEnd', sessionID);
      }
      await background;
    },
  };
}

/** The text of the plugin file. `command` is the shell line that runs `worklog hook opencode`. */
export const opencodePlugin = (command: string) =>
  `// Worklog Ledger. Written by \`worklog hook install opencode\`; delete this file to uninstall.
const command = ${JSON.stringify(command)};

${plugin}

export const WorklogLedger = async (host) => plugin(host, command);
`;
