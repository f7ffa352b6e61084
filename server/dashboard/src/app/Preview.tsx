import type { Seat, Told, View } from "@spellclock/client";
import { Empty } from "@spellclock/ui/kit/Panel.tsx";
import { useQuery } from "@spellclock/ui/kit/query.ts";
import { ReadOnlyView, useClient, useSession } from "@spellclock/ui/table/session.tsx";
import { Fight } from "../fight/Fight";

/** The table as another seat sees it. The server does the hiding, as it does for that seat. */
export function Preview({ seat }: { seat: Seat }) {
  const client = useClient(useSession().client);
  const look = async () => {
    const [view, { events }] = await Promise.all([
      client.api<View>("GET", `seats/${seat.id}/state`),
      client.api<{ events: Told[] }>("GET", `seats/${seat.id}/events`),
    ]);
    return { view, log: { events, dropped: 0 } };
  };
  const { data, error } = useQuery(look, [seat, client.cursor, client.status]);
  if (!data) return <Empty icon="eye">{error ?? "Looking…"}</Empty>;
  return (
    <ReadOnlyView view={data.view}>
      <Fight log={data.log} />
    </ReadOnlyView>
  );
}
