import type { Effect, View } from "@spellclock/client";
import { useState } from "preact/hooks";
import { useCommandDialog } from "../forms/CommandDialog";
import { Problem } from "../kit/attempt";
import { Button, CrossButton, classes } from "../kit/Button";
import { plays, useSender, useSession, useView } from "../table/session";
import { endsSoon, timeLeft } from "../table/time";
import { modifierText, nameOf, spoken, triggerText } from "../table/words";

/** More than a GM reads through. Each row is drawn again with every commit. */
const SHOWN_AT_FIRST = 40;

/** The effects on a creature, around it, or of its making. */
export function effectsOf(view: View, id: string): [string, Effect][] {
  return Object.entries(view.effects).filter(
    ([, { target, inside, caster, area }]) =>
      target === id || caster === id || area?.anchor === id || inside?.includes(id),
  );
}

/** Effects with their time left, the soonest to end first. `on` is a creature that need not be named. */
export function Effects({ effects, on }: { effects: [string, Effect][]; on?: string }) {
  const [all, setAll] = useState(false);
  const last = Number.MAX_SAFE_INTEGER;
  return (
    <ul class="effects">
      {effects
        .toSorted(([, a], [, b]) => (a.ends ?? last) - (b.ends ?? last))
        .slice(0, all ? undefined : SHOWN_AT_FIRST)
        .map(([id, effect]) => (
          <EffectRow key={id} id={id} effect={effect} on={on} />
        ))}
      {effects.length > SHOWN_AT_FIRST && (
        <li>
          <Button small onClick={() => setAll(!all)}>
            {all ? "Show fewer" : `Show all ${effects.length}`}
          </Button>
        </li>
      )}
    </ul>
  );
}

function EffectRow({ id, effect, on }: { id: string; effect: Effect; on?: string }) {
  const [session, view, sender] = [useSession(), useView(), useSender()];
  const [dialog, ask] = useCommandDialog();
  const { name, target, trigger } = effect;
  const dismisses = (effect.dismissible || effect.concentration) && plays(session, view.creatures[effect.caster ?? ""]);
  const workings = [
    trigger && triggerText(trigger),
    ...(effect.modifiers ?? []).map(modifierText),
    ...(effect.conditions ?? []).map(spoken),
    effect.ward && `wards ${effect.ward.points} more`,
    effect.concentration && "concentration",
    effect.suppressed_by?.length && "suppressed",
    effect.secret ? "secret" : effect.secret_end && "secret duration",
    effect.text,
  ];
  const edit = { op: "effect.update", title: name, verb: "Save", fixed: { effect: id }, first: ["duration", "name"] };
  return (
    <li>
      <div class="row">
        <div class="grow">
          <b>{name}</b> {target && target !== on && <span class="muted">on {nameOf(view, target)} </span>}
          <span class={classes("left", endsSoon(view, effect) && "soon")}>{timeLeft(view, effect)}</span>
          <small>{workings.filter(Boolean).join(" · ")}</small>
        </div>
        {session.gm && trigger && (
          <Button icon="bolt" small onClick={() => sender.send("effect.fire", { effect: id })}>
            Fire now
          </Button>
        )}
        {session.gm && <Button icon="edit" label={`Change ${name}`} look="quiet" small onClick={() => ask(edit)} />}
        {(session.gm || dismisses) && (
          <CrossButton
            label={`End ${name}`}
            onClick={() => sender.send(session.gm ? "effect.remove" : "effect.dismiss", { effect: id })}
          />
        )}
      </div>
      <Problem of={sender} />
      {dialog}
    </li>
  );
}
