// How each real harness is started headless and offline, against the scripted model.
import { execFileSync, spawn } from 'node:child_process';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';

export type ProgramName = keyof typeof PROGRAMS;

interface Program {
  binary: string;
  /** Writes its settings into the scratch home, and returns its environment variables. */
  prepare(home: string, project: string, modelUrl: string): Record<string, string>;
  /** `resumes` carries on the latest conversation in the directory. */
  args(prompt: string, resumes: boolean, flags: string[] | undefined): string[];
}

const binary = (name: string) => join(import.meta.dirname, 'node_modules/.bin', name);

export function writeFile(path: string, content: string | object) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
}

const claudeCode: Program = {
  binary: binary('claude'),
  prepare(home, project, modelUrl) {
    // What a first start in a terminal would ask.
    writeFile(join(home, '.claude.json'), {
      hasCompletedOnboarding: true,
      projects: { [project]: { hasTrustDialogAccepted: true } },
      customApiKeyResponses: { approved: ['dummy'] },
    });
    return {
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_API_KEY: 'dummy',
      ANTHROPIC_MODEL: 'claude-sonnet-4-5',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_TELEMETRY: '1',
      DISABLE_AUTOUPDATER: '1',
    };
  },
  args: (prompt, resumes, flags = ['--permission-mode', 'default', '--allowedTools', 'Bash,Write,Edit']) => [
    '-p',
    ...(resumes ? ['--continue'] : []),
    ...flags,
    '--',
    prompt,
  ],
};

const codex: Program = {
  binary: binary('codex'),
  prepare(home, project, modelUrl) {
    writeFile(
      join(home, '.codex/config.toml'),
      `model = "scripted"
model_provider = "scripted"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
tools.update_plan.enabled = true

[model_providers.scripted]
name = "scripted"
base_url = "${modelUrl}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"

[projects."${project}"]
trust_level = "trusted"
`,
    );
    return { SCRIPTED_KEY: 'dummy' };
  },
  args: (prompt, resumes, flags = []) => ['exec', ...flags, ...(resumes ? ['resume', '--last'] : []), prompt],
};

const gemini: Program = {
  binary: binary('gemini'),
  prepare(home, _project, modelUrl) {
    writeFile(join(home, '.gemini/settings.json'), {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
      tools: { useRipgrep: false },
    });
    return {
      GEMINI_API_KEY: 'dummy',
      GOOGLE_GEMINI_BASE_URL: modelUrl,
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_NO_RELAUNCH: 'true',
    };
  },
  args: (prompt, resumes, flags = ['--yolo']) => [
    ...flags,
    ...(resumes ? ['--resume', 'latest'] : []),
    ...['--model', 'gemini-2.5-flash', '--prompt', prompt],
  ],
};

const opencode: Program = {
  binary: binary('opencode'),
  prepare(home, _project, modelUrl) {
    const options = { baseURL: `${modelUrl}/v1`, apiKey: 'dummy' };
    writeFile(join(home, '.config/opencode/opencode.json'), {
      model: 'scripted/model',
      provider: { scripted: { npm: '@ai-sdk/openai-compatible', options, models: { model: {} } } },
    });
    const features = ['AUTOUPDATE', 'MODELS_FETCH', 'DEFAULT_PLUGINS', 'LSP_DOWNLOAD'];
    // OpenCode installs its plugin types at start. Offline, npm gives up at once instead of retrying.
    return {
      ...Object.fromEntries(features.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
      npm_config_offline: 'true',
    };
  },
  args: (prompt, resumes, flags = []) => ['run', ...flags, ...(resumes ? ['--continue'] : []), prompt],
};

const copilot: Program = {
  binary: binary('copilot'),
  prepare: (_home, _project, modelUrl) => ({
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
    COPILOT_PROVIDER_BASE_URL: `${modelUrl}/v1`,
    COPILOT_MODEL: 'scripted',
    // This also trusts the folder.
    COPILOT_ALLOW_ALL: 'true',
  }),
  args: (prompt, resumes, flags = ['--allow-all-tools']) => [
    ...flags,
    ...(resumes ? ['--continue'] : []),
    '-p',
    prompt,
  ],
};

export const PROGRAMS = { 'claude-code': claudeCode, codex, gemini, opencode, copilot };

/** Trusts every hook that Codex finds, as a person does in `/hooks`. */
export async function trustCodexHooks(cwd: string, env: Record<string, string | undefined>) {
  const child = spawn(codex.binary, ['app-server'], { cwd, env, stdio: ['pipe', 'pipe', 'ignore'] });
  const send = (message: object) => child.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
  for await (const line of createInterface(child.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id === 1) send({ id: 2, method: 'hooks/list', params: { cwds: [cwd] } });
    if (id !== 2) continue;
    for (const { key, currentHash, trustStatus } of result.data[0].hooks) {
      const entry = `\n[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`;
      if (trustStatus === 'untrusted') appendFileSync(join(env.HOME!, '.codex/config.toml'), entry);
    }
    child.stdin.end();
  }
}

/** In a terminal, Codex starts a background server from a copy of itself in its home, and leaves it running. */
export function stopCodexDaemon(home: string) {
  const processes = execFileSync('ps', ['-Awwo', 'pid=,args='], { encoding: 'utf8' }).trim().split(/\n\s*/);
  for (const [pid, program] of processes.map((line) => line.split(' ')))
    if (program?.startsWith(join(home, '.codex/'))) process.kill(Number(pid), 'SIGKILL');
}
