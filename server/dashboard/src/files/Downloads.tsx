import type { Mark } from "@spellclock/client";
import { Problem, useAttempt } from "@spellclock/ui/kit/attempt.tsx";
import { Button } from "@spellclock/ui/kit/Button.tsx";
import { SelectField } from "@spellclock/ui/kit/Field.tsx";
import { useSession } from "@spellclock/ui/table/session.tsx";
import { useState } from "preact/hooks";
import { download } from "./download";

const EDITIONS = [
  { value: "gm", label: "The GM's, with secrets" },
  { value: "players", label: "The players'" },
];

/** The log and the recap, whole or of one evening. A seat other than the GM's gets what it saw. */
export function Downloads({ marks }: { marks: Mark[] }) {
  const [{ client }, attempt] = [useSession(), useAttempt()];
  const [part, setPart] = useState<string>();
  const [edition, setEdition] = useState<string | undefined>("gm");
  const gm = client.seat.role === "gm";
  const viewer = gm && edition === "players" ? edition : undefined;
  const save = (route: string, more: Record<string, string>, ending: string) => () => {
    const query = new URLSearchParams({ ...more, ...(part && { part }), ...(viewer && { viewer }) });
    const name = [client.view.table.name, part, viewer].filter(Boolean).join(" - ");
    attempt.run(() => download(client, `${route}?${query}`, name + ending));
  };
  return (
    <fieldset class="stack" disabled={attempt.busy}>
      <div class="row">
        <SelectField
          label="Stretch"
          placeholder="The whole game"
          options={marks.map(({ name }) => ({ value: name, label: name }))}
          value={part}
          onChange={setPart}
        />
        {gm && <SelectField label="Edition" required options={EDITIONS} value={edition} onChange={setEdition} />}
      </div>
      <div class="row wrap">
        <Button onClick={save("log", { gzip: "true" }, ".jsonl.gz")}>Download the log</Button>
        <Button onClick={save("recap", { format: "html" }, ".html")}>Recap as a page</Button>
        <Button onClick={save("recap", { format: "markdown" }, ".md")}>Recap as Markdown</Button>
      </div>
      {attempt.busy && <progress aria-label="Downloading" />}
      <Problem of={attempt} />
    </fieldset>
  );
}
