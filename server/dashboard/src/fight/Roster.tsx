import { creatureForm } from "@spellclock/ui/fight/forms.ts";
import { useCommandDialog } from "@spellclock/ui/forms/CommandDialog.tsx";
import { Problem } from "@spellclock/ui/kit/attempt.tsx";
import { Button } from "@spellclock/ui/kit/Button.tsx";
import { Dialog } from "@spellclock/ui/kit/Dialog.tsx";
import { Field, NumberInput, plainOptions, SelectField, Switch } from "@spellclock/ui/kit/Field.tsx";
import { useSender, useView } from "@spellclock/ui/table/session.tsx";
import { useState } from "preact/hooks";
import { ImportDialog } from "../files/ImportDialog";

/** The GM's buttons over the order: add or import creatures, and end the fight. */
export function RosterTools() {
  const [view, sender] = [useView(), useSender()];
  const [dialog, ask] = useCommandDialog();
  const [spawning, setSpawning] = useState(false);
  const [importing, setImporting] = useState(false);
  const kinds = Object.values(view.packs).flatMap((pack) => pack.creatures?.map(({ name }) => name as string) ?? []);
  return (
    <>
      {view.combat && (
        <Button look="quiet" small onClick={() => sender.send("combat.end")}>
          End fight
        </Button>
      )}
      {kinds.length > 0 && <Button icon="list" label="Add from a pack" small onClick={() => setSpawning(true)} />}
      <Button icon="upload" label="Import" small onClick={() => setImporting(true)} />
      <Button icon="plus" label="Add creatures" small onClick={() => ask(creatureForm(view))}>
        Add
      </Button>
      <Problem of={sender} />
      {dialog}
      {importing && <ImportDialog onClose={() => setImporting(false)} />}
      {spawning && <Spawn kinds={kinds} onClose={() => setSpawning(false)} />}
    </>
  );
}

function Spawn({ kinds, onClose }: { kinds: string[]; onClose(): void }) {
  const [view, sender] = [useView(), useSender()];
  const [kind, setKind] = useState(kinds[0]);
  const [copies, setCopies] = useState<number>();
  const [hidden, setHidden] = useState(false);
  const { initial, fixed } = creatureForm(view);
  const set = { ...initial, ...fixed, copies, hidden };
  return (
    <Dialog
      title="Add from a pack"
      onClose={onClose}
      onSubmit={() => kind && sender.send("creature.spawn", { kind, set }, onClose)}
      attempt={sender}
      verb="Add"
    >
      <div class="fields">
        <SelectField label="Creature" required options={plainOptions(kinds)} value={kind} onChange={setKind} />
        <Field label="Copies">
          <NumberInput label="Copies" placeholder="1" min={1} value={copies} onChange={setCopies} />
        </Field>
        <Switch label="Hidden" value={hidden} onChange={setHidden} />
      </div>
    </Dialog>
  );
}
