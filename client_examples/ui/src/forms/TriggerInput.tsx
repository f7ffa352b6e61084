import type { Plain, When } from "@spellclock/client";
import { type InputProps, Select } from "../kit/Field";
import { HAPPENINGS } from "../table/words";
import { RecordInput } from "./RecordInput";

/** The field that each kind of trigger most often needs. */
const USUAL: Partial<Record<When["on"], string[]>> = {
  word: ["text"],
  hp_below: ["value"],
  condition: ["condition"],
  time: ["after"],
  approaches: ["within", "side"],
  spell_cast: ["within", "side"],
  attacks: ["within", "side"],
  moves: ["within", "side"],
};

/** Something to wait for: first what, and then its particulars. */
export function TriggerInput({ label, value, onChange, required, record }: InputProps<Plain> & { record: string }) {
  const on = value?.on as When["on"] | undefined;
  return (
    <div class="rows grow">
      <Select
        label={label}
        required={required}
        placeholder="Choose…"
        options={Object.entries(HAPPENINGS).map(([value, words]) => ({ value, label: `When ${words}` }))}
        value={on}
        onChange={(on) => onChange(on ? { on } : undefined)}
      />
      {on && (
        <RecordInput
          key={on}
          label={`${label}: particulars`}
          record={record}
          first={[...(USUAL[on] ?? []), "then"]}
          help={{ text: "What it waits for, in your own words." }}
          omit={["on"]}
          value={value}
          onChange={onChange}
        />
      )}
    </div>
  );
}
