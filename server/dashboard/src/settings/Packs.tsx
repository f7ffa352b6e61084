import type { Pack } from "@spellclock/client";
import { Problem } from "@spellclock/ui/kit/attempt.tsx";
import { CrossButton } from "@spellclock/ui/kit/Button.tsx";
import { Entry } from "@spellclock/ui/kit/Entry.tsx";
import { FileDrop } from "@spellclock/ui/kit/FileDrop.tsx";
import { Panel } from "@spellclock/ui/kit/Panel.tsx";
import { useSender, useSession, useView } from "@spellclock/ui/table/session.tsx";
import { count } from "@spellclock/ui/table/words.ts";

function contents({ spells = [], creatures = [], conditions = {} }: Pack): string {
  const conditionCount = count(Object.keys(conditions).length, "condition");
  return `${count(spells.length, "spell")}, ${count(creatures.length, "creature")}, ${conditionCount}`;
}

export function Packs() {
  const [{ client }, { packs }, sender] = [useSession(), useView(), useSender()];
  const add = (files: File[]) =>
    sender.run(async () => {
      for (const file of files) await client.send("pack.add", { file: file.name, text: await file.text() });
    });
  return (
    <Panel title="Homebrew">
      <ul class="entries">
        {Object.entries(packs).map(([file, pack]) => (
          <Entry key={file} name={pack.name} note={contents(pack)}>
            <CrossButton label={`Remove ${pack.name}`} onClick={() => sender.send("pack.remove", { file })} />
          </Entry>
        ))}
      </ul>
      <div class="padded stack">
        <FileDrop accept=".toml" onFiles={add}>
          Drop a pack of spells, conditions and creatures here, or choose its .toml file
        </FileDrop>
        <Problem of={sender} />
      </div>
    </Panel>
  );
}
