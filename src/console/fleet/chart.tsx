import { counted } from '../../domain/text.ts';
import { timeOfDay } from '../components/time.tsx';
import type { RestOfFleetQuery } from '../generated/graphql.ts';
import { hrefOf } from '../state/route.ts';

const hourOf = (time: string) => timeOfDay(time).slice(0, 5);
const entriesIn = (count: number) => counted(count, 'entry', 'entries');

/** Entries by hour, with the errors among them at the foot of each bar. */
export function Chart({ hours }: { hours: RestOfFleetQuery['stats']['byTime'] }) {
  const most = Math.max(1, ...hours.map(({ count }) => count));
  const total = (field: 'count' | 'errors') => hours.reduce((sum, hour) => sum + hour[field], 0);
  const share = (count: number, of: number) => (count > 0 ? `max(3px, ${(100 * count) / of}%)` : 0);
  return (
    <figure class="panel chart" aria-label="Activity and errors">
      <figcaption>
        <h3>Last 24 hours</h3>
        <a href={hrefOf('activity', { show: 'entries' })} data-tone="busy">
          {entriesIn(total('count'))}
        </a>
        <a href={hrefOf('activity', { show: 'errors' })} data-tone="bad">
          {counted(total('errors'), 'error')}
        </a>
      </figcaption>
      <div class="bars" role="img" aria-label={`Entries by hour, up to ${most} in one`}>
        {hours.map(({ start, count, errors }, index) => (
          <div
            key={start}
            title={`${hourOf(start)}: ${entriesIn(count)}, ${counted(errors, 'error')}`}
            data-hour={index % 6 === 0 ? hourOf(start) : undefined}
          >
            <span data-tone="busy" style={{ height: share(count - errors, most) }} />
            <span data-tone="bad" style={{ height: share(errors, most) }} />
          </div>
        ))}
      </div>
    </figure>
  );
}
