import { Refusal } from "@spellclock/client";
import { useState } from "preact/hooks";
import { Button, CrossButton } from "./Button";

export interface Attempt {
  busy: boolean;
  failure?: { message: string; overrule?(): void };
  /** Do some work, and keep its failure to show. After a `rule` refusal the GM can run it again with `force`. */
  run(work: (force?: true) => Promise<unknown>): void;
  clear(): void;
}

export function useAttempt(mayOverrule = false): Attempt {
  const [state, setState] = useState<Pick<Attempt, "busy" | "failure">>({ busy: false });
  const run = async (work: (force?: true) => Promise<unknown>, force?: true) => {
    setState({ busy: true });
    try {
      await work(force);
      setState({ busy: false });
    } catch (error) {
      const overruled = mayOverrule && !force && error instanceof Refusal && error.code === "rule";
      const overrule = overruled ? () => run(work, true) : undefined;
      setState({ busy: false, failure: { message: (error as Error).message, overrule } });
    }
  };
  return { ...state, run: (work) => run(work), clear: () => setState({ busy: false }) };
}

/** An attempt's failure, to be put beside its cause. */
export function Problem({ of: { failure, clear } }: { of: Attempt }) {
  if (!failure) return null;
  return (
    <div class="problem" role="alert">
      <span>{failure.message}</span>
      {failure.overrule && (
        <Button small onClick={failure.overrule}>
          Overrule
        </Button>
      )}
      <CrossButton label="Dismiss this message" onClick={clear} />
    </div>
  );
}

export function Warnings({ texts }: { texts: (string | undefined)[] }) {
  return (
    <div class="warnings" aria-live="polite">
      {texts.map((text) => text && <p key={text}>{text}</p>)}
    </div>
  );
}
