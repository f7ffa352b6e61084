import type { Moment } from "@spellclock/client";
import { Problem, useAttempt } from "@spellclock/ui/kit/attempt.tsx";
import { Button } from "@spellclock/ui/kit/Button.tsx";
import { Dialog } from "@spellclock/ui/kit/Dialog.tsx";
import { Select } from "@spellclock/ui/kit/Field.tsx";
import { useSession } from "@spellclock/ui/table/session.tsx";
import { useState } from "preact/hooks";
import { Downloads } from "../files/Downloads";
import { useMarks } from "../files/marks";

/** Beside the replay: the GM's way to a named moment, and anyone's to the recap. */
export function Extras({ onMoment }: { onMoment(cursor: number): void }) {
  const [{ client }, attempt, [marks]] = [useSession(), useAttempt(), useMarks()];
  const [open, setOpen] = useState(false);
  const go = async (at: string) =>
    onMoment((await client.api<Moment>("GET", `moment?${new URLSearchParams({ at })}`)).cursor);
  return (
    <div class="extras row wrap">
      {client.seat.role === "gm" && marks.length > 0 && (
        <div class="grow">
          <Select
            label="Go to"
            placeholder="Go to…"
            options={marks.map(({ name }) => ({ value: name, label: name }))}
            value={undefined}
            onChange={(name) => name && attempt.run(() => go(name))}
          />
        </div>
      )}
      <Button icon="log" onClick={() => setOpen(true)}>
        Recap and log
      </Button>
      <Problem of={attempt} />
      {open && (
        <Dialog title="Take the game with you" onClose={() => setOpen(false)}>
          <Downloads marks={marks} />
        </Dialog>
      )}
    </div>
  );
}
