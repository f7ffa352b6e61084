import { randomId } from "@spellclock/client";
import { useAttempt, Warnings } from "@spellclock/ui/kit/attempt.tsx";
import { Button } from "@spellclock/ui/kit/Button.tsx";
import { toggled } from "@spellclock/ui/kit/Chips.tsx";
import { Dialog } from "@spellclock/ui/kit/Dialog.tsx";
import { Switch } from "@spellclock/ui/kit/Field.tsx";
import { FileDrop } from "@spellclock/ui/kit/FileDrop.tsx";
import { useQuery } from "@spellclock/ui/kit/query.ts";
import { useSession } from "@spellclock/ui/table/session.tsx";
import { useMemo, useState } from "preact/hooks";
import { ImportReport, type Report } from "./ImportReport";

/** Takes files or pasted text, shows what each would change, and imports it as one step. */
export function ImportDialog({ onClose }: { onClose(): void }) {
  const [files, setFiles] = useState<File[]>([]);
  const [text, setText] = useState("");
  const [file, ...rest] = files;
  if (file) {
    const next = () => (rest.length ? setFiles(rest) : onClose());
    return <Preview key={files.length} file={file} onDone={next} onBack={() => setFiles(rest)} onClose={onClose} />;
  }
  return (
    <Dialog
      title="Import"
      onClose={onClose}
      onSubmit={() => setFiles([new File([text], "")])}
      verb="Preview"
      incomplete={!text.trim()}
    >
      <textarea
        aria-label="Pasted text"
        placeholder="Paste a stat block, or rows from a spreadsheet"
        rows={7}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <FileDrop onFiles={setFiles}>
        Or drop files here: a party, encounter or map from another table, Foundry actors, GURPS Character Sheet,
        Improved Initiative, a roster, a Universal VTT map
      </FileDrop>
    </Dialog>
  );
}

function Preview({ file, onDone, onBack, onClose }: { file: File; onDone(): void; onBack(): void; onClose(): void }) {
  const [{ client }, attempt] = [useSession(), useAttempt(true)];
  const [party, setParty] = useState(false);
  const [left, setLeft] = useState<string[]>([]);
  const asked = { name: file.name, party: String(party) };
  // Forced, so that a sheet which breaks a rule can be read before it is overruled.
  const look = () =>
    client.api<Report>("POST", `import/preview?${new URLSearchParams({ ...asked, force: "true" })}`, file);
  const { data, error } = useQuery(look, [file]);
  const taken = data?.changes.map(({ name }) => name).filter((name) => !left.includes(name)) ?? [];
  const id = useMemo(randomId, [party, left]);
  const bring = async (force?: true) => {
    const query = new URLSearchParams({ ...asked, id, force: String(!!force) });
    if (left.length) for (const name of taken) query.append("only", name);
    await client.api("POST", `import?${query}`, file);
    onDone();
  };
  return (
    <Dialog
      title={file.name || "Pasted text"}
      onClose={onClose}
      onSubmit={() => attempt.run(bring)}
      attempt={attempt}
      verb="Import"
      incomplete={!(taken.length || data?.map)}
      footer={<Button onClick={onBack}>Back</Button>}
    >
      {!data && !error && <progress aria-label="Reading" />}
      <Warnings texts={[error]} />
      {data && <ImportReport report={data} left={left} onToggle={(name) => setLeft(toggled(left, name))} />}
      {data?.format !== "spellclock" && data?.changes.some(({ action }) => action === "add") && (
        <Switch
          label="These are of the party"
          help="Others arrive hidden, until you reveal them."
          value={party}
          onChange={setParty}
        />
      )}
    </Dialog>
  );
}
