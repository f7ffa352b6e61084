import type { Control } from "@spellclock/client";
import { ValueInput } from "@spellclock/ui/forms/ValueInput.tsx";
import { Problem } from "@spellclock/ui/kit/attempt.tsx";
import { Button } from "@spellclock/ui/kit/Button.tsx";
import { Chips, toggled } from "@spellclock/ui/kit/Chips.tsx";
import { Form } from "@spellclock/ui/kit/Dialog.tsx";
import { Editable } from "@spellclock/ui/kit/Editable.tsx";
import { Field, Switch } from "@spellclock/ui/kit/Field.tsx";
import { Panel } from "@spellclock/ui/kit/Panel.tsx";
import { useAnswer, useSender, useSession, useView } from "@spellclock/ui/table/session.tsx";
import { titled } from "@spellclock/ui/table/words.ts";
import { useState } from "preact/hooks";
import { useSystems } from "../table/systems";

/** The table's name, its options, and the other magic systems that it admits. */
export function Rules() {
  const [{ client, shapes }, { table }, sender] = [useSession(), useView(), useSender()];
  const { data } = useAnswer("table.options", {}, [table.options, table.guests]);
  const systems = useSystems(client.link);
  const own = systems.find(({ name }) => name === table.system);
  const guests = systems.filter((system) => system !== own && system.game === own?.game);
  return (
    <Panel title="Rules" tools={<small>{own?.title}</small>}>
      <div class="padded stack">
        <Field label="The table's name">
          <Editable
            label="The table's name"
            value={table.name}
            onCommit={(name) => sender.send("table.update", { name })}
          />
        </Field>
        {guests.length > 0 && (
          <Field label="Other magic systems in use">
            <Chips
              label="Other magic systems"
              options={guests.map(({ name, title }) => ({ value: name, label: title }))}
              chosen={table.guests ?? []}
              onToggle={(name) => sender.send("table.update", { guests: toggled(table.guests ?? [], name) })}
            />
          </Field>
        )}
        <Problem of={sender} />
        {Object.entries(data?.options ?? {}).map(([name, option]) => (
          <Option key={name} name={name} control={shapes.options[name] ?? { kind: "loose" }} {...option} />
        ))}
      </div>
    </Panel>
  );
}

function Option({ name, control, value, text }: { name: string; control: Control; value: unknown; text: string }) {
  const sender = useSender();
  const [typed, setTyped] = useState<{ value: unknown }>();
  const set = (value: unknown) =>
    sender.send("table.update", { options: { [name]: value ?? null } }, () => setTyped(undefined));
  const label = titled(name);
  return (
    <Form onSubmit={() => typed && set(typed.value)}>
      {control.kind === "switch" ? (
        <Switch label={label} help={text} value={value as boolean} onChange={set} />
      ) : (
        <Field label={label} help={text}>
          <div class="row">
            <ValueInput
              control={control}
              label={label}
              required={control.kind === "one"}
              value={typed ? typed.value : value}
              onChange={control.kind === "one" ? set : (value) => setTyped({ value })}
            />
            {typed && <Button>Set</Button>}
          </div>
        </Field>
      )}
      <Problem of={sender} />
    </Form>
  );
}
