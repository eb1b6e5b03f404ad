import { randomInt, randomUUID } from 'node:crypto';
import { STAMP_RANGE } from '../domain/activity/cursor.ts';

export const newStamp = () => randomInt(STAMP_RANGE);

/** Random, so that no id is used again, even after a backup is restored. Hex, so that it can be a search term. */
export const newId = () => randomUUID().replaceAll('-', '');
