import type { Creature } from "@spellclock/client";
import { useState } from "preact/hooks";
import { EFFECT_FORM } from "../fight/forms";
import { useCommandDialog } from "../forms/CommandDialog";
import { CommandPicker } from "../forms/CommandPicker";
import { Problem } from "../kit/attempt";
import { Button } from "../kit/Button";
import { useSender, useSession, useView } from "../table/session";
import { SheetDialog } from "./SheetDialog";

/** What can be done with one creature, other than casting. */
export function Actions({ id, creature, onMove }: { id: string; creature: Creature; onMove?(): void }) {
  const [{ gm }, { combat, table }, sender] = [useSession(), useView(), useSender()];
  const [dialog, ask] = useCommandDialog();
  const [open, setOpen] = useState<"sheet" | "more">();
  const close = () => setOpen(undefined);
  const fixed = { creature: id };
  const attack = {
    op: "creature.attack",
    title: `${creature.name} attacks`,
    verb: "Attack",
    first: ["target", "weapon"],
  };
  const join = {
    op: "combat.join",
    title: `${creature.name}'s initiative`,
    verb: "Set",
    first: ["initiative", "group"],
  };
  const here = creature.at && creature.map === table.map;
  const buttons: [label: string, shown: unknown, act?: () => void][] = [
    ["Act now", creature.turn?.delaying, () => sender.send("turn.act", fixed)],
    [here ? "Move" : "Place on map", onMove && (here || gm), onMove],
    ["Attack", true, () => ask({ ...attack, fixed })],
    ["Effect", gm, () => ask({ ...EFFECT_FORM, fixed: { target: id } })],
    [creature.turn ? "Initiative" : "Join fight", gm && combat, () => ask({ ...join, fixed })],
    [
      creature.hidden ? "Reveal" : "Hide",
      gm,
      () => sender.send("creature.update", { ...fixed, set: { hidden: !creature.hidden } }),
    ],
    ["Sheet", true, () => setOpen("sheet")],
    ["Remove", gm, () => sender.send("creature.remove", fixed)],
    ["More…", true, () => setOpen("more")],
  ];
  return (
    <>
      {buttons
        .filter(([, shown]) => shown)
        .map(([label, , act]) => (
          <Button key={label} small onClick={act}>
            {label}
          </Button>
        ))}
      <Problem of={sender} />
      {dialog}
      {open === "sheet" && <SheetDialog id={id} creature={creature} onClose={close} />}
      {open === "more" && <CommandPicker creature={id} onClose={close} />}
    </>
  );
}
