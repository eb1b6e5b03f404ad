import type { Maybe } from '../input.ts';
import { maskSecrets } from '../secrets.ts';
import { clip } from '../text.ts';
import type { Approval, Purpose, ToolCall } from './approval.ts';
import { classifyToolCall } from './classifier/classify-tool-call.ts';
import { maskCode } from './mask-code.ts';
import { type CallFacts, needOf } from './policy.ts';
import type { GateRequest } from './tool-call.ts';

const LONGEST_NAME = 300;
const LONGEST_LISTING = 4000;
/** Text is masked before it is clipped, with this much to spare, so that no secret is cut in two. */
const MASKING_MARGIN = 4000;

/** All that a person reads on a card. */
export type CardText = ToolCall & Pick<Approval, 'reason' | 'purpose'>;

/** A report is never refused, as that would cost the call its card. */
function reported(text: Maybe<string>, length: number): string | null {
  const storable = clip(text ?? '', length + MASKING_MARGIN)
    .toWellFormed()
    .replaceAll('\0', '\ufffd');
  return clip(maskSecrets(storable.replaceAll('\r\n', '\n')).trimEnd(), length) || null;
}

/** The call with its secrets masked, and its classification, whose words then hold none either. */
function masked({ call, classification }: Pick<GateRequest, 'call'> & CallFacts) {
  const shown = {
    ...call,
    command: call.command && maskCode(call.command),
    arguments: call.arguments && maskCode(call.arguments),
  };
  if (shown.command === call.command && shown.arguments === call.arguments) return { call, classification };
  const found = classifyToolCall(shown);
  const hidesWrite = found.writes.length < classification.writes.length;
  return hidesWrite
    ? { call, classification }
    : { call: shown, classification: { ...found, class: classification.class } };
}

export function cardTextOf(
  facts: GateRequest & CallFacts,
  work: Pick<Purpose, 'task' | 'request'>,
): CardText {
  const { call, classification } = masked(facts);
  const { report } = facts;
  return {
    ...call,
    reason: needOf({ ...facts, classification }).reason.toWellFormed(),
    purpose: {
      // Ledgers that were stored before masking, or set through the API, can hold secrets.
      task: reported(work.task, LONGEST_LISTING),
      request: reported(work.request, LONGEST_LISTING),
      // A write has its variables filled in, which can put a secret where it is first recognised.
      writes: classification.writes.map((write) => maskCode(write.command).toWellFormed()),
      report: report && {
        repository: reported(report.repository, LONGEST_NAME),
        branch: reported(report.branch, LONGEST_NAME),
        diffstat: reported(report.diffstat, LONGEST_LISTING),
        commits: reported(report.commits, LONGEST_LISTING),
      },
    },
  };
}
