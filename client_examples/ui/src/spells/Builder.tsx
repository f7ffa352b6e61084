import type { Form, Plain } from "@spellclock/client";
import { useRef, useState } from "preact/hooks";
import { ChoiceForm } from "../forms/ChoiceForm";
import { useCommandDialog } from "../forms/CommandDialog";
import { actorOf, keyOf, recordOf } from "../forms/shapes";
import { Warnings } from "../kit/attempt";
import { Button } from "../kit/Button";
import { Dialog } from "../kit/Dialog";
import { Empty } from "../kit/Panel";
import { useAnswer, useSession, useView } from "../table/session";
import { commandTitle } from "../table/words";
import { type Chosen, fromDraft } from "./chosen";
import { Price } from "./Price";

interface Props {
  caster: string;
  onAim(spell: Chosen): void;
  onClose(): void;
}

/** Assembles a spell of any system. The server gives the choices and the price anew after each change. */
export function Builder({ caster, onAim, onClose }: Props) {
  const [{ shapes }, view] = [useSession(), useView()];
  const [dialog, ask] = useCommandDialog();
  const [draft, setDraft] = useState<Plain>({});
  const chosen = fromDraft(draft);
  const begun = Object.keys(chosen.spell).length > 0;
  const choices = useAnswer("spell.choices", { caster, spell: chosen.spell as Plain });
  const { data: design, error } = useAnswer("spell.design", begun && { caster, ...chosen });
  // A half-typed value can be refused, and the form must stay for it to be mended.
  const form = useRef<Form | undefined>(undefined);
  form.current = choices.data ?? form.current;

  const save = { op: "spell.save", title: "Save this spell", verb: "Save", first: ["name"], onDone: onClose };
  const uses = Object.entries(shapes.commands).flatMap(([op, { special }]) => {
    const record = special ? recordOf(shapes, op) : undefined;
    const [actor, design] = [actorOf(record), record?.fields.find(({ kind }) => kind === "design")];
    return actor && design ? [{ op, fixed: { [actor]: caster, [keyOf(design)]: chosen.spell } }] : [];
  });
  const aim = () => {
    onClose();
    onAim(chosen);
  };
  return (
    <>
      <Dialog
        wide
        title={`A spell for ${view.creatures[caster]?.name}`}
        onClose={onClose}
        footer={
          <>
            {design && <b class="narrow-only grow">Cost {design.cost}</b>}
            {uses.map((use) => (
              <Button key={use.op} disabled={!design} onClick={() => ask({ ...use, onDone: onClose })}>
                {commandTitle(use.op)}
              </Button>
            ))}
            <Button
              disabled={!design}
              onClick={() => ask({ ...save, initial: { name: design?.name }, fixed: { caster, ...chosen } })}
            >
              Save
            </Button>
            <Button look="primary" disabled={!design} onClick={aim}>
              Aim it
            </Button>
          </>
        }
      >
        <div class="builder">
          <div class="stack">
            {form.current && <ChoiceForm form={form.current} value={draft} onChange={setDraft} />}
          </div>
          <div class="price stack">
            {design && <Price caster={caster} design={design} />}
            {!begun && <Empty icon="spark">Make a choice, and its cost shows here.</Empty>}
            <Warnings texts={[error ?? choices.error, ...(design?.problems ?? [])]} />
          </div>
        </div>
      </Dialog>
      {dialog}
    </>
  );
}
