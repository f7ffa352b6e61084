import { Problem } from "@spellclock/ui/kit/attempt.tsx";
import { Button } from "@spellclock/ui/kit/Button.tsx";
import { FileDrop } from "@spellclock/ui/kit/FileDrop.tsx";
import { Panel } from "@spellclock/ui/kit/Panel.tsx";
import { useSender, useSession, useView } from "@spellclock/ui/table/session.tsx";
import { count } from "@spellclock/ui/table/words.ts";

export function Packs() {
  const [{ client }, { packs }, sender] = [useSession(), useView(), useSender()];
  const add = (files: File[]) =>
    sender.run(async () => {
      for (const file of files) await client.send("pack.add", { file: file.name, text: await file.text() });
    });
  return (
    <Panel title="Homebrew">
      <ul class="entries">
        {Object.entries(packs).map(([file, { name, spells = [], creatures = [], conditions = {} }]) => (
          <li key={file} class="row">
            <div class="grow">
              <b>{name}</b>
              <small>
                {count(spells.length, "spell")}, {count(creatures.length, "creature")},{" "}
                {count(Object.keys(conditions).length, "condition")}
              </small>
            </div>
            <Button
              icon="close"
              label={`Remove ${name}`}
              look="quiet"
              small
              onClick={() => sender.send("pack.remove", { file })}
            />
          </li>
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
