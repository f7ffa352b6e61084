import type { Creature } from "@spellclock/client";
import { EFFECT_FORM } from "../fight/forms";
import { useCommandDialog } from "../forms/CommandDialog";
import { Button } from "../kit/Button";
import { Panel, Part, Scroller } from "../kit/Panel";
import type { Chosen } from "../spells/chosen";
import { SpellList } from "../spells/SpellList";
import { isWhole, plays, useSession, useView } from "../table/session";
import { count, nameOf, titled } from "../table/words";
import { Actions } from "./Actions";
import { Conditions } from "./Conditions";
import { Effects, effectsOf } from "./Effects";
import { Harm } from "./Harm";
import { Stats } from "./Stats";
import { Vitals } from "./Vitals";

interface Props {
  id: string;
  creature: Creature;
  onCast?(spell: Chosen): void;
  onMove?(): void;
}

/** All that this seat knows of one creature, and can do with it. */
export function CreatureCard({ id, creature, onCast, onMove }: Props) {
  const [session, view] = [useSession(), useView()];
  const mine = plays(session, creature);
  const effects = effectsOf(view, id);
  const classes = Object.entries(creature.classes ?? {}).map(([name, level]) => `${titled(name)} ${level}`);
  const about = [...classes, creature.alias && `seen as ${creature.alias}`, creature.hidden && "hidden"];
  return (
    <Panel title={creature.name} class="detail" tools={<small>{about.filter(Boolean).join(" · ")}</small>}>
      <Scroller class="padded">
        <Vitals id={id} creature={creature} />
        {isWhole(creature) && <Stats id={id} creature={creature} />}
        {session.gm && <Harm creatures={[id]} />}
        <div class="creature-actions">
          {mine && <Actions id={id} creature={creature} onMove={onMove} />}
          <Conditions id={id} creature={creature} />
        </div>
        {effects.length > 0 && (
          <Part title="Effects">
            <Effects effects={effects} on={id} />
          </Part>
        )}
        {mine && onCast && <SpellList caster={id} onChoose={onCast} />}
      </Scroller>
    </Panel>
  );
}

/** What the GM can do to several creatures at once. */
export function GroupCard({ ids }: { ids: string[] }) {
  const view = useView();
  const [dialog, ask] = useCommandDialog();
  return (
    <Panel title={count(ids.length, "creature")} class="detail">
      <Scroller class="padded">
        <p>{ids.map((id) => nameOf(view, id)).join(", ")}</p>
        <Harm creatures={ids} />
        <div class="creature-actions">
          <Button small onClick={() => ask({ ...EFFECT_FORM, fixed: { targets: ids } })}>
            Effect
          </Button>
        </div>
        {dialog}
      </Scroller>
    </Panel>
  );
}
