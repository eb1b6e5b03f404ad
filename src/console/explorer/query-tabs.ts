// GraphiQL runs one operation at a time, and drops it when another query tab is opened. Here each tab keeps its
// own run, and GraphiQL only watches the open tab's.
import { signal } from '@preact/signals';
import { type Params, post, Run } from './run.ts';
import type { TabState } from './storage.ts';

interface Observer {
  next(result: object): void;
  complete(): void;
}

interface Editor {
  getModel(): { uri: { path: string } } | null;
  setValue(text: string): void;
  getAction(id: string): { run(): Promise<void> } | null;
}

/** Yoga's bundle exports none of GraphiQL's hooks, so its editors are reached through Monaco. */
declare const __MONACO: { editor: { getEditors(): Editor[] } } | undefined;

const editor = (file: 'request-headers.json' | 'response.json') =>
  typeof __MONACO === 'undefined'
    ? undefined
    : __MONACO.editor.getEditors().find((each) => each.getModel()?.uri.path.endsWith(file));

export class QueryTabs {
  /** By tab id: the runs that go on, and those whose end has not been shown yet. */
  readonly runs = signal<ReadonlyMap<string, Run>>(new Map());
  #state: TabState = { activeTabIndex: 0, tabs: [] };
  #stopWatching = () => {};
  /** Set while we press play ourselves, to make GraphiQL watch this run again. */
  #resumed: Run | undefined;

  /** GraphiQL's fetcher. Only its request for the schema comes without `documentAST`. */
  readonly fetch = (params: Params, options: { headers?: Record<string, string> } = {}) => {
    if (!('documentAST' in options)) return post(params);
    const run = this.#resumed ?? this.#start(params, options.headers ?? {});
    return { subscribe: (observer: Observer) => this.#watch(run, observer) };
  };

  onChange(state: TabState): void {
    const left = this.#openId;
    this.#state = state;
    if (this.#openId !== left) {
      this.#stopWatching();
      // GraphiQL is still in the middle of its update.
      if (this.runs.peek().has(this.#openId)) queueMicrotask(() => this.#resume());
    }
    for (const [id, run] of this.runs.peek()) {
      if (!state.tabs.some((tab) => tab.id === id)) this.#drop(run);
    }
  }

  /** Leaves nothing of the last caller in any tab: no headers, results or running operations. */
  clear(reason: string): void {
    for (const tab of this.#state.tabs) Object.assign(tab, { headers: null, response: null });
    editor('request-headers.json')?.setValue('');
    editor('response.json')?.setValue('');
    for (const run of this.runs.peek().values()) {
      // A run with no caller is the one that is changing the sign-in.
      if (run.isOver) this.#drop(run);
      else if (run.caller) run.fail(reason);
    }
  }

  get #openTab() {
    return this.#state.tabs[this.#state.activeTabIndex];
  }

  get #openId(): string {
    return this.#openTab?.id ?? '';
  }

  #start(params: Params, given: Record<string, string>): Run {
    const keyName = Object.keys(given).find((name) => name.toLowerCase() === 'authorization');
    const { [keyName ?? '']: key, ...headers } = given;
    if (keyName) {
      // The key signs in once. Left in the tab or in its history, it would later act under another caller's name.
      const rest = Object.keys(headers).length > 0 ? JSON.stringify(headers, null, 2) : '';
      Object.assign(this.#openTab ?? {}, { headers: rest });
      editor('request-headers.json')?.setValue(rest);
    }
    this.#stopWatching();
    this.runs.peek().get(this.#openId)?.stop();
    const run = new Run(params, headers, keyName && String(key));
    this.runs.value = new Map(this.runs.peek()).set(this.#openId, run);
    return run;
  }

  #drop(run: Run): void {
    run.stop();
    this.runs.value = new Map([...this.runs.peek()].filter(([, other]) => other !== run));
  }

  async #resume(): Promise<void> {
    this.#resumed = this.runs.peek().get(this.#openId);
    try {
      if (this.#resumed) await editor('response.json')?.getAction('graphql-run')?.run();
    } finally {
      this.#resumed = undefined;
    }
  }

  #watch(run: Run, observer: Observer) {
    this.#stopWatching();
    let isWatched = true;
    const show = () => {
      if (!isWatched) return;
      const { result, isOver } = run.progress.peek();
      if (result) observer.next(result);
      if (!isOver) return;
      this.#stopWatching();
      this.#drop(run);
    };
    // Later, as GraphiQL would miss an end that came before `subscribe` had returned.
    const unwatch = run.progress.subscribe(() => queueMicrotask(show));
    this.#stopWatching = () => {
      this.#stopWatching = () => {};
      isWatched = false;
      unwatch();
      observer.complete();
    };
    return {
      // GraphiQL calls this for its stop button, but also just before it changes tab. A request that was sent
      // cannot be taken back, so its answer is still shown.
      unsubscribe: () => queueMicrotask(() => isWatched && run.isSubscription && run.stop()),
    };
  }
}
