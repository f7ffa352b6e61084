import type { Founded, Link } from "@spellclock/client";
import { Problem, useAttempt } from "@spellclock/ui/kit/attempt.tsx";
import { FileDrop } from "@spellclock/ui/kit/FileDrop.tsx";
import { useState } from "preact/hooks";
import { holdingsOf } from "../replay/logFile";
import { FoundedDialog } from "./FoundedDialog";

interface Props {
  host?: Link;
  onWatch(log: File): void;
  onFounded(): void;
}

/** Takes a log. Anyone can watch a player's; the host makes a table of the GM's. */
export function LogDrop({ host, onWatch, onFounded }: Props) {
  const attempt = useAttempt();
  const [founded, setFounded] = useState<Founded>();
  const take = async (log: File) => {
    if ((await holdingsOf(log)) === "glimpses") return onWatch(log);
    if (!host) throw new Error("This is a GM's log. Enter the host's token first, and it becomes a table.");
    setFounded(await host.api("POST", "/api/logs", log));
    onFounded();
  };
  return (
    <>
      <FileDrop onFiles={([log]) => log && attempt.run(() => take(log))}>
        {host ? "Drop a table's log here, to replay it or to play on from it" : "Drop a player's log here to replay it"}
      </FileDrop>
      {attempt.busy && <progress aria-label="Working" />}
      <Problem of={attempt} />
      {host && founded && <FoundedDialog table={founded} server={host.server} onClose={() => setFounded(undefined)} />}
    </>
  );
}
