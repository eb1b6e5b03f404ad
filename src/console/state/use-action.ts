import { useState } from 'preact/hooks';
import { messageOf } from '../api/api-error.ts';

/** The progress of something that a person asked for. */
export function useAction<Result>() {
  const [state, setState] = useState<{ isBusy: boolean; result?: Result; error?: string }>({ isBusy: false });

  async function run(work: () => Promise<Result>): Promise<void> {
    if (state.isBusy) return;
    setState({ isBusy: true });
    try {
      setState({ isBusy: false, result: await work() });
    } catch (error) {
      setState({ isBusy: false, error: messageOf(error) });
    }
  }

  return { ...state, run };
}
