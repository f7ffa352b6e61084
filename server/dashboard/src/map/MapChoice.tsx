import { Problem } from "@spellclock/ui/kit/attempt.tsx";
import { Button } from "@spellclock/ui/kit/Button.tsx";
import { namedOptions, Select } from "@spellclock/ui/kit/Field.tsx";
import { useSender, useView } from "@spellclock/ui/table/session.tsx";

/** Lets a seat look at another map that it knows, while the others stay on the one in play. */
export function MapChoice({ map, onChange }: { map: string; onChange(map?: string): void }) {
  const options = namedOptions(Object.entries(useView().maps));
  if (options.length < 2) return null;
  return <Select label="Look at the map" required options={options} value={map} onChange={onChange} />;
}

/** Tells the GM when the players are not looking at this map. */
export function MapNotice({ map }: { map: string }) {
  const [{ maps, table }, sender] = [useView(), useSender()];
  const { name, shared } = maps[map] ?? {};
  if (map === table.map && shared) return null;
  return (
    <div class="banner map-notice">
      <b>{name}</b> {shared ? "is not in play." : "is not shared: players see nothing on it but their own creatures."}
      <Button small onClick={() => sender.send("map.switch", { map })}>
        {map === table.map ? "Share it" : "Bring into play"}
      </Button>
      <Problem of={sender} />
    </div>
  );
}
