import type { Choice, Form, FormField, Plain } from "@spellclock/client";
import { Chips, toggled } from "../kit/Chips";
import { Field, Select, Switch, TextInput } from "../kit/Field";
import { Part } from "../kit/Panel";
import { Stepper } from "../kit/Stepper";
import { valueAt, withValue } from "./paths";

const LONG_LABEL = 28;

interface Props {
  form: Form;
  value: Plain;
  onChange(value: Plain): void;
}

/** The choices that a magic system offers, for a spell or a sheet. It knows no system. */
export function ChoiceForm({ form, value, onChange }: Props) {
  const parts = form.sections.flatMap(({ fields }) => fields.filter(({ kind }) => kind === "parts"));
  const isPart = (path: string[]) => parts.some((field) => String(field.path) === String(path.slice(0, -1)));
  return (
    <>
      {form.sections
        .filter(({ fields }) => fields.length)
        .map(({ title, fields }) => (
          <Part key={title} title={title}>
            <fieldset class="fields" aria-label={title}>
              {fields.map((field) => (
                <ChoiceField
                  key={String(field.path)}
                  field={field}
                  value={valueAt(value, field.path)}
                  onChange={(item) => onChange(withValue(value, field.path, item, isPart))}
                />
              ))}
            </fieldset>
          </Part>
        ))}
    </>
  );
}

function ChoiceField({ field, value, onChange }: { field: FormField; value: unknown; onChange(value: unknown): void }) {
  const { label, kind, help, cost, choices = [] } = field;
  if (kind === "switch") {
    const priced = cost ? `${label} (${cost})` : label;
    return <Switch label={priced} help={help} value={!!value} onChange={(on) => onChange(on || undefined)} />;
  }
  if (kind === "many" || kind === "parts") return <Several field={field} value={value} onChange={onChange} />;
  const wide = choices.some((choice) => choice.label.length > LONG_LABEL);
  const problem = choices.find((choice) => choice.value === value)?.problem;
  const input = { label, value: value as never, onChange };
  return (
    <Field label={label} help={problem ?? help} note={cost ? `${cost} each` : undefined} wide={wide}>
      {kind === "one" && <Select {...input} options={choices.map((one) => ({ ...one, label: optionText(one) }))} />}
      {kind === "number" && <Stepper {...input} min={field.least} max={field.most} />}
      {kind === "text" && (
        <div class="prose">
          <TextInput {...input} />
        </div>
      )}
    </Field>
  );
}

function optionText({ label, cost, problem }: Choice): string {
  return `${label}${cost ? ` (${cost})` : ""}${problem ? " ⚠" : ""}`;
}

function Several({ field, value, onChange }: { field: FormField; value: unknown; onChange(value: unknown): void }) {
  const { label, kind, help, most, choices = [] } = field;
  const chosen: unknown[] = kind === "parts" ? Object.keys(value ?? {}) : ((value as unknown[]) ?? []);
  // What a sheet holds stays in sight, even if it is no longer on offer.
  const strays = chosen.filter((one) => !choices.some((choice) => choice.value === one));
  const options = [...strays.map((one): Choice => ({ value: one, label: String(one) })), ...choices];
  const toggle = (one: unknown) => {
    const next = toggled(chosen, one);
    if (!next.length) onChange(undefined);
    else if (kind === "many") onChange(next);
    else onChange(Object.fromEntries(next.map((name) => [name, valueAt(value, [String(name)]) ?? {}])));
  };
  return (
    <Field label={label} help={help} note={most === undefined ? undefined : `${chosen.length} of ${most}`} wide>
      <Chips
        label={label}
        options={options.map((choice) => ({ ...choice, note: choice.cost?.toString() }))}
        chosen={chosen}
        onToggle={toggle}
      />
    </Field>
  );
}
