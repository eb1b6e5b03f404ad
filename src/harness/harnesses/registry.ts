import type { Fields } from '../../client/harness-input.ts';
import type { Harness } from '../harness.ts';
import type { Installer } from '../install/installer.ts';
import { claudeCode } from './claude-code/harness.ts';
import { codex } from './codex/harness.ts';
import { copilot } from './copilot/harness.ts';
import { gemini } from './gemini/harness.ts';
import { opencode } from './opencode/harness.ts';

/** An installer is loaded on demand, since no hook needs it. */
const registered = <Name extends string>(
  harness: Harness<Name>,
  load: () => Promise<{ installer: Installer }>,
) => ({
  ...harness,
  installer: async () => (await load()).installer,
});

const ALL = [
  registered(claudeCode, () => import('./claude-code/installer.ts')),
  registered(codex, () => import('./codex/installer.ts')),
  registered(gemini, () => import('./gemini/installer.ts')),
  registered(opencode, () => import('./opencode/installer.ts')),
  registered(copilot, () => import('./copilot/installer.ts')),
];

export type HarnessName = (typeof ALL)[number]['name'];

export const HARNESS_NAMES = ALL.map(({ name }) => name);

export const HARNESSES = Object.fromEntries(ALL.map((harness) => [harness.name, harness])) as Readonly<
  Record<HarnessName, (typeof ALL)[number]>
>;

export const allInstallers = () => Promise.all(ALL.map(({ installer }) => installer()));

/** Some harnesses also run the hooks that were installed for another. */
export const senderOf = (raw: Fields, installedFor: Harness): Harness =>
  ALL.find((harness) => harness.claims?.(raw, installedFor.name)) ?? installedFor;
