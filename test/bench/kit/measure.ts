export interface Options {
  rounds: number;
  seconds: number;
}

/** One line of the report. A ratio passes at or above `atLeast`, or at or below `atMost`; it may have no bar. */
export interface Finding {
  work: string;
  against: string;
  figures: string;
  ratio: number;
  atLeast?: number;
  atMost?: number;
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;

export const progress = (text: string) => process.stderr.write(`${text}\n`);

const rounded = (rate: number) => Number(rate.toPrecision(3)).toLocaleString('en');

/** Warms each contender up, then runs them in turns, so that a noisy moment costs all of them alike. */
export async function inTurns(
  contenders: Record<string, (seconds: number) => Promise<number>>,
  options: Options,
) {
  const rates = Object.fromEntries(Object.keys(contenders).map((name) => [name, [] as number[]]));
  for (let round = 0; round <= options.rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      const rate = await run(options.seconds * (round === 0 ? 2 : 1));
      if (round > 0) rates[name]!.push(rate);
    }
  }
  for (const [name, values] of Object.entries(rates))
    progress(`  ${name}: ${values.map(rounded).join('  ')} a second`);

  /** The median of each round's own ratio. */
  return (one: string, other: string) => ({
    ratio: median(rates[one]!.map((rate, round) => rate / rates[other]![round]!)),
    figures: `${rounded(median(rates[one]!))} and ${rounded(median(rates[other]!))} a second`,
  });
}
