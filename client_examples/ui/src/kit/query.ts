import { useEffect, useRef, useState } from "preact/hooks";

const PAUSE_MS = 30;

export interface Query<T> {
  /** The latest answer. It stays while a newer question is on its way. */
  data?: T;
  error?: string;
}

/**
 * Ask again whenever `inputs` change; a false `ask` asks nothing. One question is out at a time and only the latest
 * waits, so a moving pointer stays within the server's rate limit.
 */
export function useQuery<T>(ask: (() => Promise<T>) | false | undefined, inputs: unknown[]): Query<T> {
  const [answer, setAnswer] = useState<Query<T>>({});
  const queue = useRef<{ next?: () => Promise<T>; busy?: boolean; wanted?: boolean }>({}).current;
  useEffect(() => {
    queue.next = ask || undefined;
    queue.wanted = !!ask;
    if (!ask) setAnswer({});
    else if (!queue.busy) work();
  }, inputs);

  async function work() {
    queue.busy = true;
    while (queue.next) {
      const asking = queue.next;
      queue.next = undefined;
      const latest = await asking().then(
        (data) => ({ data }),
        (error: Error) => ({ error: error.message }),
      );
      if (queue.wanted) setAnswer(latest);
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    queue.busy = false;
  }
  return answer;
}
