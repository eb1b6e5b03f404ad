import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';

interface SteadyListProps<Item> {
  readonly class: string;
  readonly items: readonly Item[];
  readonly nameOf: (item: Item) => string;
  readonly children: (item: Item) => ComponentChildren;
}

/** A list whose order may change. While it has the pointer or the focus, rows stay put and new ones go last. */
export function SteadyList<Item>({ items, nameOf, children, ...props }: SteadyListProps<Item>) {
  const box = useRef<HTMLDivElement>(null);
  const ranks = useRef(new Map<string, number>());
  const [, setLeftAt] = useState(0);
  const rankOf = (item: Item) => ranks.current.get(nameOf(item)) ?? ranks.current.size;
  const isInUse = box.current?.matches(':hover, :focus-within');
  const ordered = isInUse ? items.toSorted((one, other) => rankOf(one) - rankOf(other)) : items;
  ranks.current = new Map(ordered.map((item, rank) => [nameOf(item), rank]));
  return (
    <div ref={box} {...props} onPointerLeave={({ timeStamp }) => setLeftAt(timeStamp)}>
      {ordered.map(children)}
    </div>
  );
}
