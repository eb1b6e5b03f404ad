export interface Bid {
  /** The room that it takes when it is whole. */
  readonly length: number;
  /** With less room than this it says nothing, and is left out. */
  readonly least: number;
  readonly weight: number;
}

const HALVINGS = 24;

/**
 * Divides room in proportion to the weights (water-filling). What a short bid does not need goes to the others.
 * Returns the room of each, and 0 for one that is left out.
 */
export function shareRoom(room: number, bids: readonly Bid[]): number[] {
  const sharesAt = (level: number) =>
    bids.map(({ length, least, weight }) => {
      const share = Math.min(length, Math.floor(level * weight));
      return share >= Math.min(least, length) ? share : 0;
    });
  const total = (shares: number[]) => shares.reduce((sum, share) => sum + share, 0);

  let [low, high] = [0, bids.reduce((most, { length, weight }) => Math.max(most, (length + 1) / weight), 0)];
  if (total(sharesAt(high)) <= room) return sharesAt(high);
  for (let step = 0; step < HALVINGS; step++) {
    const level = (low + high) / 2;
    if (total(sharesAt(level)) <= room) low = level;
    else high = level;
  }

  // Equal bids come in together or not at all, which can leave room. The heaviest get it.
  const shares = sharesAt(low);
  let spare = room - total(shares);
  for (const [index, { length, least }] of [...bids.entries()].sort(([, a], [, b]) => b.weight - a.weight)) {
    const share = shares[index] ?? 0;
    const grown = Math.min(length, share + spare);
    if (grown < Math.min(least, length)) continue;
    shares[index] = grown;
    spare -= grown - share;
  }
  return shares;
}
