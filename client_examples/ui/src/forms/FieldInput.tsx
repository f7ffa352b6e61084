import type { Choice, FormField } from "@spellclock/client";
import { Chips, toggled } from "../kit/Chips";
import { Field, Switch } from "../kit/Field";
import { valueAt } from "./paths";
import { isSmall } from "./shapes";
import { ValueInput } from "./ValueInput";

const LONG_LABEL = 28;

interface Props {
  field: FormField;
  value: unknown;
  onChange(value: unknown): void;
  required?: boolean;
  /** Numbers get buttons, and text a wider box. */
  roomy?: boolean;
}

/** Any field of any form, with its caption and its help. */
export function FieldInput({ field, ...input }: Props) {
  const { label, kind, help, cost, choices = [] } = field;
  if (kind === "switch") {
    const usual = !!field.default;
    const change = (on: boolean) => input.onChange(on === usual ? undefined : on);
    return (
      <Switch
        label={cost ? `${label} (${cost})` : label}
        help={help}
        value={!!(input.value ?? usual)}
        onChange={change}
      />
    );
  }
  if (kind === "many" || kind === "parts") return <Several field={field} {...input} />;
  const wide = !isSmall(field) || choices.some((choice) => choice.label.length > LONG_LABEL);
  const problem = choices.find((choice) => choice.value === input.value)?.problem;
  return (
    <Field label={label} help={problem ?? help} note={cost ? `${cost} each` : undefined} wide={wide}>
      <ValueInput {...input} control={field} label={label} placeholder={field.default?.toString()} />
    </Field>
  );
}

function Several({ field, value, onChange }: Props) {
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
