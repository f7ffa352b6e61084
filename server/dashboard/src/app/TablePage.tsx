import { Client } from "@spellclock/client";
import { Empty } from "@spellclock/ui/kit/Panel.tsx";
import { useEvents } from "@spellclock/ui/table/events.ts";
import { TableProvider, useClient } from "@spellclock/ui/table/session.tsx";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { LinkDialog } from "../settings/SeatLink";
import { Header } from "./chrome";
import { Seated } from "./Seated";
import { forgetSeats, keep, recall, SERVER } from "./storage";

/** Connects a seat, and shows its table or why it cannot. */
export function TablePage({ token, renewed }: { token: string; renewed?: boolean }) {
  const [showsLink, setShowsLink] = useState(renewed);
  const client = useClient(
    useMemo(() => new Client(SERVER, { token, since: 0, hello: { walls: "in_play" } }), [token]),
  );
  const log = useEvents(client);
  const { status, seat, tableId, failure, view } = client;
  useLayoutEffect(() => {
    const retry = () => client.reconnect();
    addEventListener("offline", retry);
    return () => {
      removeEventListener("offline", retry);
      client.close();
    };
  }, [client]);
  useEffect(() => {
    if (failure?.code === "unauthorized") forgetSeats((kept) => kept.token === token);
    if (status !== "online") return;
    const kept = { token, table: tableId, tableName: view.table.name, seatName: seat.name, role: seat.role };
    // A shared screen or a copied address must not give the seat away.
    if (keep("seats", { ...recall("seats"), [seat.id]: kept })) history.replaceState(null, "", `#seat=${seat.id}`);
  }, [status, seat.name, view.table.name]);

  if (tableId && !failure) {
    return (
      <TableProvider client={client}>
        <Seated log={log} />
        {showsLink && <LinkDialog title="Your new link" token={token} onClose={() => setShowsLink(false)} />}
      </TableProvider>
    );
  }
  const waiting = status === "offline" ? "The server does not answer. Trying again…" : "Connecting…";
  return (
    <div class="page">
      <Header title="Spellclock">
        <span class="grow wide-only" />
      </Header>
      <main>
        <Empty icon={failure ? "door" : "clock"}>
          <p role="status">{failure?.message ?? waiting}</p>
          {failure && <a href="#home">Go to the front page</a>}
        </Empty>
      </main>
    </div>
  );
}
