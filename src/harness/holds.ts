// Which threads the hook has seen held, so that a hold outlasts the server. Each is an empty file.
import { existsSync } from 'node:fs';
import type { HoldCache } from '../client/gate.ts';
import { digest, type LocalState, removeFile, writeWhole } from './local-state.ts';

export function holdCacheOf(state: LocalState, threadId: string): HoldCache {
  const path = state.path('holds', digest(threadId));
  return {
    read: () => existsSync(path),
    write(isHeld) {
      if (isHeld) writeWhole(path, '');
      else if (existsSync(path)) removeFile(path);
    },
  };
}
