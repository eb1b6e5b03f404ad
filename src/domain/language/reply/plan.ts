export interface PlanStep {
  text: string;
  done: boolean;
}

/** A bullet or a number, then a check box. "301 redirects" and "2.5x faster" start with neither. */
const MARKERS =
  /^(?:[-*+•–](?:\s+|$)|\p{Nd}{1,3}(?:[.)-](?:\s+|$)|[、．）]\s*))?(?:\[([ xX✓✔]?)\](?:\s+|$))?/u;

/** One step for each line of a `plan` block that holds any text. */
export function readPlan(source: string): PlanStep[] {
  const steps: PlanStep[] = [];
  for (const rawLine of source.split('\n')) {
    const line = rawLine.trim();
    const [markers = '', tick = ''] = MARKERS.exec(line) ?? [];
    if (line.length > markers.length)
      steps.push({ text: line.slice(markers.length), done: tick.trim() !== '' });
  }
  return steps;
}
