import type { Creature } from "@spellclock/client";
import { useCommandDialog } from "../forms/CommandDialog";
import { Problem } from "../kit/attempt";
import { Button } from "../kit/Button";
import { Icon } from "../kit/Icon";
import { plays, useSender, useSession } from "../table/session";
import { conditionText, spoken } from "../table/words";

/** A creature's conditions. The GM gives and lifts any; a player drops prone and stands up. */
export function Conditions({ id, creature }: { id: string; creature: Creature }) {
  const [session, sender] = [useSession(), useSender()];
  const [dialog, ask] = useCommandDialog();
  const { gm } = session;
  const mine = plays(session, creature);
  const add = {
    op: "condition.add",
    title: `A condition for ${creature.name}`,
    verb: "Give it",
    fixed: { creature: id },
  };
  return (
    <>
      {gm && (
        <Button small onClick={() => ask(add)}>
          Condition
        </Button>
      )}
      {!gm && mine && !creature.conditions.includes("prone") && (
        <Button small onClick={() => sender.send("condition.add", { creature: id, condition: "prone" })}>
          Drop prone
        </Button>
      )}
      {creature.conditions.map((condition) =>
        gm || (mine && condition === "prone") ? (
          <button
            key={condition}
            type="button"
            class="chip condition"
            aria-label={`Lift ${spoken(condition)}`}
            onClick={() => sender.send("condition.remove", { creature: id, condition })}
          >
            {conditionText(creature, condition)} <Icon name="close" />
          </button>
        ) : (
          <span key={condition} class="chip condition">
            {conditionText(creature, condition)}
          </span>
        ),
      )}
      <Problem of={sender} />
      {dialog}
    </>
  );
}
