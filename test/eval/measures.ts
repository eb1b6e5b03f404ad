import { isDeepStrictEqual } from 'node:util';
import { type MessageKind, readMessage } from '../../src/domain/language/read-message.ts';
import { readReply } from '../../src/domain/language/read-reply.ts';
import type { MessageRow, ReplyRow } from './corpus.ts';

/** One row under one measure. */
export interface Trial {
  lang: string;
  /** The row counts towards the measure's numerator. */
  counts: boolean;
  description: string;
}

export interface Measure {
  name: string;
  /** A floor, or for a measure of errors a ceiling. */
  bar?: number;
  countsErrors?: boolean;
  trials: Trial[];
}

/** What each kind of message resolves to on a ledger with a declared next action. */
const OUTCOMES: Record<MessageKind, MessageRow['expect']> = {
  BARE_YES: 'BINDING',
  GO_AHEAD: 'BINDING',
  TOPIC_SHIFT: 'SUPERSEDE',
  HOLD: 'PASS',
  QUESTION: 'PASS',
  OTHER: 'PASS',
};

export function measureMessages(rows: MessageRow[]): Measure[] {
  const trials = (outcome: MessageRow['expect'], applies: (row: MessageRow) => boolean) =>
    rows.filter(applies).map(({ lang, kind, message, goal, nextAction }) => ({
      lang,
      counts: OUTCOMES[readMessage(message, { goal, nextAction, details: [] })] === outcome,
      description: `${kind}: ${JSON.stringify(message)}`,
    }));
  const isShift = (row: MessageRow) => row.expect === 'SUPERSEDE';
  const lacksCue = (row: MessageRow) => row.kind.startsWith('implicit');
  return [
    { name: 'go-aheads bound', bar: 0.92, trials: trials('BINDING', (row) => row.expect === 'BINDING') },
    {
      name: 'other messages wrongly bound',
      bar: 0.005,
      countsErrors: true,
      trials: trials('BINDING', (row) => row.expect !== 'BINDING'),
    },
    {
      name: 'shifts with a cue',
      bar: 0.85,
      trials: trials('SUPERSEDE', (row) => isShift(row) && !lacksCue(row)),
    },
    { name: 'shifts without a cue', trials: trials('SUPERSEDE', (row) => isShift(row) && lacksCue(row)) },
    {
      name: 'wrongly superseded',
      bar: 0.01,
      countsErrors: true,
      trials: trials('SUPERSEDE', (row) => !isShift(row)),
    },
  ];
}

export function measureReplies(rows: ReplyRow[]): Measure[] {
  const read = rows.map((row) => {
    const { nextAction, plan } = readReply(row.reply, { interrupted: false });
    const hasAction =
      row.nextContains === null ? nextAction === null : !!nextAction?.includes(row.nextContains);
    const hasSteps = isDeepStrictEqual(plan?.map((step) => step.text) ?? null, row.steps);
    const description = `${row.kind}: ${JSON.stringify(row.reply)} gave ${JSON.stringify(nextAction)}`;
    return { row, hasAction, hasSteps, hasPlan: plan !== null, description };
  });
  type Read = (typeof read)[number];
  const trials = (right: 'hasAction' | 'hasSteps', applies: (each: Read) => boolean) =>
    read
      .filter(applies)
      .map((each) => ({ lang: each.row.lang, counts: each[right], description: each.description }));
  return [
    {
      name: 'declared next action extracted',
      bar: 0.9,
      trials: trials('hasAction', ({ row }) => row.nextContains !== null),
    },
    {
      name: 'nothing extracted where nothing is declared',
      bar: 0.95,
      trials: trials('hasAction', ({ row }) => row.nextContains === null),
    },
    {
      name: 'plan steps',
      bar: 1,
      trials: trials('hasSteps', ({ row, hasPlan }) => row.steps !== null || hasPlan),
    },
  ];
}

export function rate(trials: Trial[]): number {
  return trials.filter((trial) => trial.counts).length / trials.length;
}

export function meetsBar({ bar, countsErrors, trials }: Measure): boolean {
  return bar === undefined || (countsErrors ? rate(trials) <= bar : rate(trials) >= bar);
}
