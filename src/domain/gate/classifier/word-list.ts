/** A set, written as words separated by white space. */
export function wordList(words = ''): ReadonlySet<string> {
  return new Set(words.split(/\s+/).filter(Boolean));
}

/** A look-up table whose keys are written as word lists, so that several names can share a value. */
export function wordTable<Value>(rows: Record<string, Value>): ReadonlyMap<string, Value> {
  return new Map(
    Object.entries(rows).flatMap(([names, value]) =>
      [...wordList(names)].map((name) => [name, value] as const),
    ),
  );
}
