import type { Duration } from "@spellclock/client";
import { useState } from "preact/hooks";
import { AmountInput, type InputProps, plainOptions, Select } from "../kit/Field";

const UNITS = ["rounds", "seconds", "minutes", "hours", "days"] as const;
type Unit = (typeof UNITS)[number];

export function DurationInput({ label, value, onChange, required }: InputProps<Duration>) {
  const [picked, setPicked] = useState<Unit>("rounds");
  const unit = UNITS.find((unit) => value?.[unit] !== undefined) ?? picked;
  const change = (amount: number | string | undefined, to: Unit = unit) => {
    setPicked(to);
    onChange(amount === undefined ? undefined : { [to]: amount });
  };
  return (
    <div class="row duration">
      <AmountInput label={label} required={required} value={value?.[unit]} onChange={change} />
      <Select
        label={`${label}: unit`}
        required
        options={plainOptions(UNITS)}
        value={unit}
        onChange={(to) => change(value?.[unit], to)}
      />
    </div>
  );
}
