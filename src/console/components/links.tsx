import { hrefOf } from '../state/route.ts';
import { Icon } from './icon.tsx';
import { Revealed } from './text.tsx';

const linkTo =
  (section: 'worklogs' | 'threads', noun: string) =>
  ({ id }: { id: string }) => (
    <a class="subject" href={hrefOf(section, { id })} title={`${noun} ${id}`}>
      <Icon name={section} />
      <bdi>
        <Revealed text={id} />
      </bdi>
    </a>
  );

export const WorklogLink = linkTo('worklogs', 'Worklog');
export const ThreadLink = linkTo('threads', 'Thread');
