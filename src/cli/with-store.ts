import { readSettings } from '../server/settings.ts';
import { openDatabase } from '../store/open-database.ts';
import { Store } from '../store/store.ts';

/** Works on the configured database directly, whether or not a server is running on it. */
export async function withStore<Result>(work: (store: Store) => Promise<Result>): Promise<Result> {
  const store = new Store(await openDatabase(readSettings(process.env).databaseUrl));
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}
