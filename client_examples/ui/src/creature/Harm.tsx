import { useState } from "preact/hooks";
import { Problem } from "../kit/attempt";
import { Button } from "../kit/Button";
import { Form } from "../kit/Dialog";
import { AmountInput, Select } from "../kit/Field";
import { useSender, useSession } from "../table/session";
import { titled } from "../table/words";

const NONLETHAL = "nonlethal";

/** Damage or healing for some creatures, with one roll. Enter deals damage. */
export function Harm({ creatures }: { creatures: string[] }) {
  const sender = useSender();
  const [amount, setAmount] = useState<number | string>();
  const [type, setType] = useState<string>();
  const done = () => {
    setAmount(undefined);
    (document.activeElement as HTMLElement | null)?.blur(); // So that the keys for undo and the next turn work.
  };
  const hurt = () => {
    const kind = type === NONLETHAL ? { nonlethal: true } : { type };
    if (amount !== undefined && !sender.busy) sender.send("creature.damage", { creatures, amount, ...kind }, done);
  };
  const heal = () => amount !== undefined && sender.send("creature.heal", { creatures, amount }, done);
  const idle = amount === undefined || sender.busy;
  return (
    <Form class="harm" onSubmit={hurt}>
      <div class="row">
        <AmountInput label="Amount" placeholder="7, 2d6" value={amount} onChange={setAmount} />
        <Select
          options={[NONLETHAL, ...(useSession().words["damage type"] ?? [])].map((value) => ({
            value,
            label: titled(value),
          }))}
          label="Damage type"
          placeholder="Type"
          value={type}
          onChange={setType}
        />
        <Button look="danger" disabled={idle}>
          Damage
        </Button>
        <Button disabled={idle} onClick={heal}>
          Heal
        </Button>
      </div>
      <Problem of={sender} />
    </Form>
  );
}
