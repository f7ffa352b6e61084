import type { Control, Plain } from "@spellclock/client";
import { useState } from "preact/hooks";
import { Button, CrossButton } from "../kit/Button";
import { Chips, toggled } from "../kit/Chips";
import { Field, type InputProps } from "../kit/Field";
import { useSession, useView } from "../table/session";
import { withValue } from "./paths";
import { isSmall } from "./shapes";
import { optionsOf, ValueInput } from "./ValueInput";

const FEW_KEYS = 8;

export function ListInput({ label, value = [], onChange, item }: InputProps<unknown[]> & { item: Control }) {
  const options = optionsOf(item, useSession(), useView());
  const change = (list: unknown[]) => onChange(list.length ? list : undefined);
  if (options)
    return <Chips label={label} options={options} chosen={value} onToggle={(v) => change(toggled(value, v))} />;
  return (
    <div class="rows">
      {value.map((entry, index) => (
        <div key={index} class={isSmall(item) ? "row" : "row nested"}>
          <ValueInput
            control={item}
            label={`${label} ${index + 1}`}
            value={entry}
            onChange={(entry) => change(value.with(index, entry))}
          />
          <CrossButton label={`Remove ${label} ${index + 1}`} onClick={() => change(value.toSpliced(index, 1))} />
        </div>
      ))}
      <Add label={label} onClick={() => change([...value, undefined])} />
    </div>
  );
}

type Row = [key: string | undefined, item: unknown];

type MapProps = InputProps<Plain> & { keys: Control; item: Control };

/** A map with few possible keys, such as abilities, shows them all. */
export function MapInput(props: MapProps) {
  const { label, value = {}, onChange, keys, item } = props;
  const [session, view] = [useSession(), useView()];
  const options = keys.kind === "word" ? optionsOf(keys, session, view) : undefined;
  if (!options || options.length > FEW_KEYS) return <MapRows {...props} />;
  return (
    <fieldset class="row wrap keyed" aria-label={label}>
      {options.map(({ value: key, label }) => (
        <Field key={label} label={label}>
          <ValueInput
            control={item}
            label={label}
            value={value[key as string]}
            onChange={(entry) => onChange(withValue(value, [key as string], entry))}
          />
        </Field>
      ))}
    </fieldset>
  );
}

function MapRows({ label, value, onChange, keys, item }: MapProps) {
  // A row that is half filled in has no place in the map, so the rows are kept here.
  const [rows, setRows] = useState<Row[]>(() => Object.entries(value ?? {}));
  const change = (rows: Row[]) => {
    setRows(rows);
    const whole = rows.filter(([key, entry]) => key !== undefined && entry !== undefined);
    onChange(whole.length ? Object.fromEntries(whole.map(([key, entry]) => [key, loosely(item, entry)])) : undefined);
  };
  return (
    <div class="rows">
      {rows.map(([key, entry], index) => (
        <div key={index} class="row">
          <ValueInput
            control={keys}
            label={`${label} ${index + 1}`}
            placeholder="Name"
            value={key}
            onChange={(key) => change(rows.with(index, [key, entry]))}
          />
          <ValueInput
            control={item}
            label={`${label} ${index + 1}: value`}
            value={entry}
            onChange={(entry) => change(rows.with(index, [key, entry]))}
          />
          <CrossButton label={`Remove ${label} ${index + 1}`} onClick={() => change(rows.toSpliced(index, 1))} />
        </div>
      ))}
      <Add label={label} onClick={() => change([...rows, [undefined, undefined]])} />
    </div>
  );
}

/** Where the server has not said what a value is, `yes` and `no` stand for a switch. */
function loosely(control: Control, value: unknown): unknown {
  return control.kind === "loose" && (value === "yes" || value === "no") ? value === "yes" : value;
}

function Add({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <Button icon="plus" label={`Add to ${label}`} look="quiet" small onClick={onClick}>
      Add
    </Button>
  );
}
