const STATUSES = ['PENDING', 'RUNNING', 'DONE', 'FAILED'] as const;

export interface PlanStep {
  text: string;
  /** Null if the line has no marker, or an empty check box. */
  status: (typeof STATUSES)[number] | null;
}

/** A bullet or a number, then a check box or a status. "301 redirects" and "2.5x faster" start with neither. */
const MARKERS =
  /^(?:[-*+•–](?:\s+|$)|\p{Nd}{1,3}(?:[.)-](?:\s+|$)|[、．）]\s*))?(?:\[([ x✓✔]?|pending|running|done|failed)\](?:\s+|$))?/iu;

/** Agents copy steps from the ledger's context, which writes them as `1. [done] “text” → “result”`. */
const QUOTED = /^(?:“([^“”]+)”|"([^"]+)")(?: (?:→|->) .*)?$/;
const QUOTED_RESULT = / (?:→|->) (?:“[^“”]*”|"[^"]*")$/;
const NOT_A_STEP = /^(?:Steps:|\(\d+ more not shown\))?$/;

/** One step for each line of a `plan` block that holds any text. */
export function readPlan(source: string): PlanStep[] {
  return source.split('\n').flatMap((rawLine) => {
    const line = rawLine.trim();
    const [markers = '', mark = ''] = MARKERS.exec(line) ?? [];
    const written = line.slice(markers.length);
    if (NOT_A_STEP.test(written)) return [];
    const named = STATUSES.find((status) => status === mark.toUpperCase());
    const [, curly, straight] = QUOTED.exec(written) ?? [];
    const text = curly ?? (named ? (straight ?? written.replace(QUOTED_RESULT, '')) : written);
    return { text, status: named ?? (mark.trim() ? 'DONE' : null) };
  });
}
