import type { EventType, FollowOptions } from '../../client/types.ts';
import { connect } from './connect.ts';
import { eventBlock } from './formats.ts';
import { type Output, printResult, remark } from './terminal.ts';

export async function tail(
  taskId: string | undefined,
  options: Output & { thread?: string; type?: EventType[]; after?: string },
): Promise<void> {
  const client = connect();
  // A wrong address fails here. Later outages are waited out.
  const { mind, cursor } = await client.viewer();
  let wasOpen: boolean | undefined;
  const onConnection: FollowOptions['onConnection'] = ({ isOpen }) => {
    if (isOpen !== wasOpen)
      remark(isOpen ? `Following the mind "${mind}".` : 'The feed is lost. Trying again.');
    wasOpen = isOpen;
  };
  const { thread: threadId, type: types, after = cursor } = options;
  for await (const event of client.follow({ taskId, threadId, types, after, onConnection })) {
    await printResult(options, event, eventBlock(event));
  }
}
