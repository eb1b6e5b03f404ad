export interface Options {
  rounds: number;
  seconds: number;
}

/** One line of the report. The ratio is of rates, unless `work` says that it is of times or sizes. */
export interface Finding {
  work: string;
  against: string;
  figures: string;
  ratio: number;
}

export const percentile = (values: number[], rank: number) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length * rank) / 100)]!;

export const median = (values: number[]) => percentile(values, 50);

export const progress = (text: string) => process.stderr.write(`${text}\n`);

const rounded = (rate: number) => Number(rate.toPrecision(3)).toLocaleString('en');

export const milliseconds = (time: number) => `${rounded(time)} ms`;

/** Warms each contender up, then alternates them, so that a noisy moment costs all of them alike. */
export async function alternate(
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
