import { useState } from "preact/hooks";
import { Button } from "../kit/Button";
import { type InputProps, NumberInput } from "../kit/Field";
import { SquarePicker } from "../map/SquarePicker";

interface Props extends InputProps<(number | undefined)[]> {
  /** It is where an area starts, and so a corner. */
  origin?: boolean;
}

/** A square, typed or clicked on the map. */
export function SquareInput({ label, value, onChange, origin }: Props) {
  const [picking, setPicking] = useState(false);
  const [column, row] = value ?? [];
  const change = (...square: (number | undefined)[]) =>
    onChange(square.some((part) => part !== undefined) ? square : undefined);
  const part = { required: !!value };
  return (
    <div class="row square-input">
      <NumberInput
        {...part}
        label={`${label}: column`}
        placeholder="x"
        value={column}
        onChange={(x) => change(x, row)}
      />
      <NumberInput {...part} label={`${label}: row`} placeholder="y" value={row} onChange={(y) => change(column, y)} />
      <Button icon="map" label={`${label}: pick on the map`} onClick={() => setPicking(true)}>
        Pick
      </Button>
      {picking && <SquarePicker title={label} origin={origin} onPick={onChange} onClose={() => setPicking(false)} />}
    </div>
  );
}
