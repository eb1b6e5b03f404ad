import type { Caller } from '../domain/access.ts';
import type { Budget } from '../domain/budget.ts';
import { identifier, type Maybe, optionalIdentifier } from '../domain/input.ts';
import type { Ledger, LedgerStatus } from '../domain/ledger/ledger.ts';
import type { Page, PageRequest } from '../domain/paging.ts';
import type { Worklog } from '../domain/worklog/worklog.ts';
import {
  findConversations,
  findLedgerSizes,
  findLedgers,
  findLinkedLedgerIds,
  listLedgerIds,
} from '../store/ledgers.ts';
import type { Environment } from './environment.ts';
import { readPage } from './pages.ts';

export interface LedgerListing extends PageRequest {
  readonly threadId?: Maybe<string>;
  readonly status?: Maybe<LedgerStatus>;
}

export type LedgerReads = ReturnType<typeof ledgerReads>;

/** The store gives an Error in a corrupt row's place, and `load` rejects with it. */
const sound = <Value>(value: Value) => (value ?? null) as Exclude<NonNullable<Value>, Error> | null;

export function ledgerReads({ store }: Environment) {
  async function byId({ mind }: Caller, id: string, budget: Budget): Promise<Ledger | null> {
    budget.spend((await store.load(mind.id, findLedgerSizes, id))?.bytes ?? 0);
    return sound(await store.load(mind.id, findLedgers, id));
  }

  const conversation = async ({ mind }: Caller, threadId: string) =>
    sound(await store.load(mind.id, findConversations, threadId));

  return {
    byId,
    conversation,

    active: async (caller: Caller, threadId: string) =>
      (await conversation(caller, identifier('threadId', threadId)))?.ledger ?? null,

    /** The ledger that was linked to the worklog last. */
    async linkedTo(caller: Caller, worklog: Worklog, budget: Budget): Promise<Ledger | null> {
      const id = await store.load(caller.mind.id, findLinkedLedgerIds, worklog.id);
      return id === undefined ? null : byId(caller, id, budget);
    },

    /** Newest first. */
    async list(caller: Caller, listing: LedgerListing, budget: Budget): Promise<Page<Ledger>> {
      const filter = {
        threadId: optionalIdentifier('threadId', listing.threadId),
        status: listing.status ?? null,
      };
      return readPage(store, caller.mind, listing, {
        order: 'desc',
        fetch: (range) => store.read(caller.mind.id, (scope) => listLedgerIds(scope, filter, range)),
        node: ({ id }) => byId(caller, id, budget),
      });
    },
  };
}
