import type { Listed } from "@spellclock/client";
import { useState } from "preact/hooks";
import { Problem, Warnings } from "../kit/attempt";
import { Button, CrossButton } from "../kit/Button";
import { matches } from "../kit/Chips";
import { TextInput } from "../kit/Field";
import { Part } from "../kit/Panel";
import { useAnswer, useSender, useView } from "../table/session";
import { Builder } from "./Builder";
import type { Chosen } from "./chosen";

const FEW = 8;

/** A caster's saved and known spells, and the way to the builder. A search also finds the rest of the library. */
export function SpellList({ caster, onChoose }: { caster: string; onChoose(spell: Chosen): void }) {
  const [view, sender] = [useView(), useSender()];
  const [building, setBuilding] = useState(false);
  const [search, setSearch] = useState<string>();
  const { saved = {}, sheet, spells, classes, skills } = view.creatures[caster] ?? {};
  const { data, error } = useAnswer("spell.list", { caster }, [sheet, spells, classes, skills, view.packs]);
  const library = new Map(data?.spells.map((spell) => [spell.name, spell]));
  const known = data?.known ?? [];
  const names = [...new Set([...known, ...(search ? library.keys() : [])])].filter((name) => matches(name, search));
  const bookmarks = Object.entries(saved).filter(([name]) => matches(name, search));
  return (
    <Part
      title="Spells"
      tools={
        <Button icon="spark" look="quiet" small onClick={() => setBuilding(true)}>
          Build a spell
        </Button>
      }
    >
      <div class="menu spells">
        {bookmarks.map(([name, chosen]) => (
          <div key={name} class="row">
            <Spell name={name} caster={caster} chosen={chosen as unknown as Chosen} onChoose={onChoose} />
            <CrossButton label={`Forget ${name}`} onClick={() => sender.send("spell.forget", { caster, name })} />
          </div>
        ))}
        {names.map((name) => (
          <Spell
            key={name}
            name={name}
            caster={caster}
            chosen={{ spell: name }}
            listed={library.get(name)}
            onChoose={onChoose}
          />
        ))}
      </div>
      {data && !names.length && !bookmarks.length && (
        <small>{search ? "No spell has this name." : "None known."}</small>
      )}
      <div class={known.length > FEW ? "first" : undefined}>
        <TextInput label="Search spells" placeholder="Search all spells…" value={search} onChange={setSearch} />
      </div>
      <Warnings texts={[error]} />
      <Problem of={sender} />
      {building && <Builder caster={caster} onAim={onChoose} onClose={() => setBuilding(false)} />}
    </Part>
  );
}

interface SpellProps {
  name: string;
  caster: string;
  chosen: Chosen;
  /** Its entry in the library. A design of the caster's own has none, and is priced here. */
  listed?: Listed;
  onChoose(spell: Chosen): void;
}

function Spell({ name, caster, chosen, listed, onChoose }: SpellProps) {
  const about = useAnswer("spell.design", !listed && { caster, ...chosen }).data ?? listed;
  return (
    <button type="button" class="grow" title={about?.description} onClick={() => onChoose(chosen)}>
      <b>{name}</b>
      <small>{about?.notation}</small>
      {about?.cost !== undefined && <span class="cost">{about.cost}</span>}
    </button>
  );
}
