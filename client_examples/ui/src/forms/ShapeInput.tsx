import type { Plain, View } from "@spellclock/client";
import { useId } from "preact/hooks";
import { AmountInput, type InputProps, NumberInput, type Option, Select, Switch, TextInput } from "../kit/Field";
import { type Session, useAnswer, useSession, useView } from "../table/session";
import { byName, inSheetOrder, nameOf, titled } from "../table/words";
import { ListInput, MapInput } from "./collections";
import { DurationInput } from "./DurationInput";
import { RecordInput, TaggedInput } from "./RecordInput";
import { SquareInput } from "./SquareInput";
import type { Shape } from "./shapes";
import { TriggerInput } from "./TriggerInput";

// The server has said what each value is, and checks it again.
// biome-ignore lint/suspicious/noExplicitAny: the value's type is known only from `shape`.
export type AnyInput = InputProps<any>;

/** The control for any value that a command can hold. */
export function ShapeInput({ shape, origin, ...input }: AnyInput & { shape: Shape; origin?: boolean }) {
  const session = useSession();
  const options = optionsOf(shape, session, useView());
  if (options) return <Select {...input} options={options} />;
  switch (shape.kind) {
    case "number":
      return <NumberInput {...input} min={shape.least} max={shape.most} />;
    case "amount":
    case "loose":
      return <AmountInput {...input} />;
    case "switch":
      return <Switch {...input} bare />;
    case "square":
      return <SquareInput {...input} origin={origin} />;
    case "list":
      return <ListInput {...input} item={shape.item} />;
    case "map":
      return <MapInput {...input} keys={shape.key} item={shape.item} />;
    case "step":
      return <TaggedInput {...input} tag="do" records={session.shapes.steps} />;
    case "command": {
      const deeds = Object.entries(session.shapes.commands).filter(([, command]) => command.deed);
      return <TaggedInput {...input} tag="op" records={Object.fromEntries(deeds.map(([op, c]) => [op, c.record]))} />;
    }
    case "record":
      if (shape.of === "When" || shape.of === "Trigger") return <TriggerInput {...input} record={shape.of} />;
      return shape.of === "Duration" ? <DurationInput {...input} /> : <RecordInput {...input} record={shape.of} />;
    case "word":
      return <SuggestingInput {...input} of={shape.of} />;
    default:
      return <TextInput {...input} />;
  }
}

/** All that a value can be, if that is known. */
export function optionsOf(shape: Shape, session: Session, view: View): Option<unknown>[] | undefined {
  const named = (values?: (string | number)[]) => values?.map((value) => ({ value, label: titled(String(value)) }));
  if (shape.kind === "choice") return named(shape.values);
  if (shape.kind === "word") return named(inSheetOrder(session.words[shape.of]));
  if (shape.kind !== "id") return undefined;
  if (shape.of === "creatures") return byName(view.creatures).map(([value, { name }]) => ({ value, label: name }));
  return Object.entries(view[shape.of]).map(([value, record]) => ({
    value,
    label:
      "start" in record
        ? `${record.door ? "Door" : "Wall"} from ${record.start} to ${record.end}`
        : [record.name, nameOf(view, (record as Plain).target as string)].filter(Boolean).join(" on "),
  }));
}

/** A name that the rules do not list, with the likely ones from the sheets in view. */
function SuggestingInput({ of, ...input }: AnyInput & { of: string }) {
  const list = useId();
  const library = useAnswer("spell.list", of === "spell" && {}).data?.spells.map(({ name }) => name) ?? [];
  const names = Object.values(useView().creatures).flatMap((creature) => {
    if (of === "side") return ["party", creature.side ?? "party"];
    if (of === "spell") return creature.spells ?? [];
    if (of === "weapon") return creature.attacks?.map((weapon) => weapon.name) ?? [];
    return Object.keys(creature.sheet?.[`${of}s`] ?? {});
  });
  return (
    <>
      <TextInput {...input} list={list} />
      <datalist id={list}>
        {[...new Set([...names, ...library])].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
