import type { Maybe } from '../input.ts';
import { maskSecrets } from '../secrets.ts';
import { clip } from '../text.ts';
import type { Approval, ToolCall } from './approval.ts';
import { classifyToolCall } from './classifier/classify-tool-call.ts';
import { maskCode } from './mask-code.ts';
import { type CallFacts, needOf } from './policy.ts';
import { LONGEST_LISTING, MOST_UPDATES, type ReportInput, type RepositoryReport } from './report.ts';
import type { GateRequest } from './tool-call.ts';
import { type CardCircumstances, testsOf, warningsOf } from './warnings.ts';

const LONGEST_NAME = 300;
const LONGEST_LINE = 1000;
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
  // Only the first reading knew where the database lies.
  if (classification.changesGate && !found.changesGate)
    found.reason = "It reaches the gate's data, which only a person may allow.";
  const hidesWrite = found.writes.length < classification.writes.length;
  return hidesWrite
    ? { call, classification }
    : { call: shown, classification: { ...found, class: classification.class } };
}

function shownReport(report: ReportInput): RepositoryReport {
  const updates = report.updates ?? [];
  return {
    repository: reported(report.repository, LONGEST_NAME),
    branch: reported(report.branch, LONGEST_NAME),
    diffstat: reported(report.diffstat, LONGEST_LISTING),
    commits: reported(report.commits, LONGEST_LISTING),
    loses: reported(report.loses, LONGEST_LISTING),
    snapshot: reported(report.snapshot, LONGEST_LINE),
    exact: report.exact === true && updates.length <= MOST_UPDATES,
    updates: updates.slice(0, MOST_UPDATES).map((update) => ({
      remote: reported(update.remote, LONGEST_NAME),
      ref: reported(update.ref, LONGEST_NAME) ?? '',
      commits: update.commits ?? 0,
      forced: update.forced ?? false,
      isDefault: update.isDefault ?? false,
      before: reported(update.before, LONGEST_NAME),
      restore: reported(update.restore, LONGEST_LINE),
    })),
  };
}

export function cardTextOf(
  facts: Pick<GateRequest, 'call' | 'report' | 'reportHash'> & CallFacts,
  circumstances: CardCircumstances,
): CardText {
  const { call, classification } = masked(facts);
  const report = facts.report && shownReport(facts.report);
  // The line alone does not show whether `git checkout x` names a branch or a file. The report does.
  const losesUnforeseen = Boolean(report?.loses) && classification.risk !== 'DESTROYS';
  // Nor does it show what an alias stands for.
  const pushesUnforeseen =
    classification.risk === 'ROUTINE' && report?.updates.some(({ remote }) => remote !== null);
  const { reason } = needOf({ ...facts, classification });
  return {
    ...call,
    reason: `${losesUnforeseen ? 'It would destroy work. ' : ''}${reason}`.toWellFormed(),
    purpose: {
      revision: 1,
      // Ledgers that were stored before masking, or set through the API, can hold secrets.
      task: reported(circumstances.task, LONGEST_LISTING),
      request: reported(circumstances.request, LONGEST_LISTING),
      // A write has its variables filled in, which can put a secret where it is first recognised.
      writes: classification.writes.map((write) => maskCode(write.command).toWellFormed()),
      risk: losesUnforeseen ? 'DESTROYS' : pushesUnforeseen ? 'PUBLISHES' : classification.risk,
      warnings: warningsOf(classification, facts.report, circumstances).flatMap(
        (warning) => reported(warning, LONGEST_LINE) ?? [],
      ),
      tests: reported(testsOf(classification, facts.report, circumstances), LONGEST_LINE),
      report,
      reportHash: facts.reportHash,
    },
  };
}

/** Why the policy denies a card's call, as it may by a rule that is newer than the card. Null if it does not. */
export function forbiddenBy(policy: CallFacts['policy'], call: ToolCall): string | null {
  if (policy.deny.length === 0) return null;
  const { need, reason } = needOf({ policy, classification: classifyToolCall(call), sensitive: false });
  return need === 'FORBIDDEN' ? reason : null;
}
