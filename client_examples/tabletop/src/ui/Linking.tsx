import { Problem, useAttempt, Warnings } from "@spellclock/ui/kit/attempt.tsx";
import { Button, singleClick } from "@spellclock/ui/kit/Button.tsx";
import { Field, Select } from "@spellclock/ui/kit/Field.tsx";
import { useView } from "@spellclock/ui/table/session.tsx";
import { byName, count } from "@spellclock/ui/table/words.ts";
import type { Desk } from "./desk";

/** What is left to do for the scene on the GM's screen. */
export function SceneBar({ desk }: { desk: Desk }) {
  const [{ scene, gm }, { combat }, attempt] = [desk.status, useView(), useAttempt()];
  if (!scene || !gm) return null;
  const { linked, unlinked, unrevealed, counts, caveats, obstacle } = scene;
  const buttons: [shown: unknown, label: string, act: () => Promise<void>][] = [
    [!linked, "Link this scene", () => desk.linkScene()],
    [linked && unlinked, `Link ${count(unlinked, "token")}`, () => desk.linkScene()],
    [linked && counts && !combat, "Start a fight from the tracker", () => desk.startFight()],
    [linked && unrevealed, `Reveal ${count(unrevealed, "creature")}`, () => desk.reveal()],
  ];
  return (
    <>
      <Warnings texts={obstacle ? [obstacle] : caveats} />
      <div class="row wrap">
        {buttons
          .filter(([shown]) => shown && !obstacle)
          .map(([, label, act]) => (
            <Button
              key={label}
              small={linked}
              look={linked ? undefined : "primary"}
              disabled={attempt.busy}
              onClick={singleClick(() => attempt.run(act))}
            >
              {label}
            </Button>
          ))}
      </div>
      <Problem of={attempt} />
    </>
  );
}

/** Which creature the selected token stands for, and who plays it. */
export function TokenLink({ desk }: { desk: Desk }) {
  const [{ selection, scene, players }, view, attempt] = [desk.status, useView(), useAttempt()];
  const [only] = selection;
  if (!only || selection.length > 1 || !scene?.linked) return null;
  return (
    <>
      <div class="row token-link">
        <Field label={`The token ${only.name} is`}>
          <Select
            label="The token's creature"
            placeholder="Not linked"
            options={byName(view.creatures).map(([value, { name }]) => ({ value, label: name }))}
            value={only.creature}
            onChange={(id) => id && attempt.run(() => desk.link(only.token, id))}
          />
        </Field>
        {players && (
          <Field label="Moved by">
            <Select
              label="Moved by"
              placeholder={only.players.length ? "The GM, or an absent player" : "The GM"}
              options={players.map(({ id, name }) => ({ value: id, label: name }))}
              value={only.players[0]}
              onChange={(id) => attempt.run(() => desk.give(only.token, id))}
            />
          </Field>
        )}
      </div>
      <Problem of={attempt} />
    </>
  );
}

/** What the relay could not do, or would not do unasked. */
export function Notices({ desk }: { desk: Desk }) {
  const attempt = useAttempt();
  const settle = (text: string, allow: boolean) => singleClick(() => attempt.run(() => desk.settle(text, allow)));
  return (
    <>
      {desk.status.notices.map(({ text, command }) => (
        <div key={text} class="problem" role="alert">
          <span>{text}</span>
          {command && (
            <Button small disabled={attempt.busy} onClick={settle(text, true)}>
              Allow
            </Button>
          )}
          <Button icon="close" label="Dismiss this message" look="quiet" small onClick={settle(text, false)} />
        </div>
      ))}
      <Problem of={attempt} />
    </>
  );
}
