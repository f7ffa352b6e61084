import { CreatureCard, GroupCard } from "@spellclock/ui/creature/CreatureCard.tsx";
import { Effects } from "@spellclock/ui/creature/Effects.tsx";
import { Log } from "@spellclock/ui/fight/Log.tsx";
import { Order } from "@spellclock/ui/fight/Order.tsx";
import { Prompts } from "@spellclock/ui/fight/Prompts.tsx";
import { TurnBar } from "@spellclock/ui/fight/TurnBar.tsx";
import { Undo } from "@spellclock/ui/fight/Undo.tsx";
import { toggled } from "@spellclock/ui/kit/Chips.tsx";
import { plainOptions } from "@spellclock/ui/kit/Field.tsx";
import { Keyless } from "@spellclock/ui/kit/keys.ts";
import { Empty, Panel, Scroller } from "@spellclock/ui/kit/Panel.tsx";
import { Tabs } from "@spellclock/ui/kit/Tabs.tsx";
import type { Aimer } from "@spellclock/ui/map/aimer.ts";
import { CastFlow } from "@spellclock/ui/spells/CastFlow.tsx";
import type { Chosen } from "@spellclock/ui/spells/chosen.ts";
import { SpellList } from "@spellclock/ui/spells/SpellList.tsx";
import { useEvents } from "@spellclock/ui/table/events.ts";
import { isWhole, useSession, useView } from "@spellclock/ui/table/session.tsx";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Gesture, PanelController, Status } from "../controller";
import { Notices, SceneBar, TokenLink } from "./Linking";

const TABS = plainOptions(["Order", "Creature", "Spells", "Effects", "Log"]);

/** The dashboard's own parts in one column, with the tabletop as their map. */
export function Play({ controller, status }: { controller: PanelController; status: Status }) {
  const [{ gm, client }, view] = [useSession(), useView()];
  const log = useEvents(client);
  const [tab, setTab] = useState("Order");
  const [chosen, setChosen] = useState<string[]>([]);
  const [casting, setCasting] = useState<{ caster: string; spell: Chosen }>();
  const [aimer, setAimer] = useState<Aimer>();

  const selected = status.selection.flatMap(({ creature }) => creature ?? []);
  useEffect(() => {
    if (status.selection.length) setChosen(selected);
  }, [selected.join(), status.selection[0]?.token]);
  useEffect(() => status.asked && setTab(status.asked.part), [status.asked?.at]);
  useLayoutEffect(() => {
    const follow = (gesture: Gesture) => {
      if (gesture.type === "hover") aimer?.hover?.(gesture.point);
      if (gesture.type === "pick") aimer?.pick(gesture.point, gesture.creature);
      if (gesture.type === "cancel") aimer?.cancel();
    };
    controller.onGesture.add(follow);
    return () => controller.onGesture.delete(follow);
  }, [aimer]);
  const marked = aimer && (aimer.squares ?? []).concat(aimer.caught?.flatMap((id) => placeOf(id)) ?? []);
  useEffect(() => void controller.aim(marked), [JSON.stringify(marked)]);
  useEffect(() => () => void controller.aim(), []);

  function placeOf(id: string) {
    const at = view.creatures[id]?.at;
    return at && !aimer?.squares?.length ? [at] : [];
  }
  function choose(id: string, additive: boolean) {
    setChosen(additive ? toggled(chosen, id) : [id]);
    if (!additive) setTab("Creature");
  }

  const ids = (chosen.length ? chosen : (client.seat.creatures ?? []).slice(0, 1)).filter((id) => view.creatures[id]);
  const [id = ""] = ids;
  const creature = view.creatures[id];
  const effects = Object.entries(view.effects);
  return (
    <Keyless.Provider value>
      <Notices controller={controller} />
      <Prompts />
      {casting ? (
        <CastFlow {...casting} onAimer={setAimer} onClose={() => setCasting(undefined)} />
      ) : (
        <>
          {gm && <SceneBar controller={controller} />}
          <TurnBar />
          {gm && <Undo />}
          <Tabs label="Parts" tabs={TABS} value={tab} onChange={setTab} />
          {tab === "Order" && <Order selection={ids} onSelect={choose} />}
          {tab === "Creature" && (
            <>
              {gm && <TokenLink controller={controller} />}
              {gm && ids.length > 1 && <GroupCard ids={ids} />}
              {creature && !(gm && ids.length > 1) && <CreatureCard key={id} id={id} creature={creature} />}
              {!creature && <Empty icon="person">Select a linked token, or a name in the order.</Empty>}
            </>
          )}
          {tab === "Spells" &&
            (creature && isWhole(creature) ? (
              <Panel title={creature.name}>
                <Scroller class="padded">
                  <SpellList key={id} caster={id} onChoose={(spell) => setCasting({ caster: id, spell })} />
                </Scroller>
              </Panel>
            ) : (
              <Empty icon="spark">Select the token of a caster that you play.</Empty>
            ))}
          {tab === "Effects" && (
            <Panel title="Effects">
              <Scroller class="padded">
                {effects.length ? <Effects effects={effects} /> : <Empty>Nothing is running.</Empty>}
              </Scroller>
            </Panel>
          )}
          {tab === "Log" && <Log log={log} />}
        </>
      )}
    </Keyless.Provider>
  );
}
