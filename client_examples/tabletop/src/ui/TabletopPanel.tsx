import type { Client } from "@spellclock/client";
import { Problem, useAttempt, Warnings } from "@spellclock/ui/kit/attempt.tsx";
import { Button, classes } from "@spellclock/ui/kit/Button.tsx";
import { Form } from "@spellclock/ui/kit/Dialog.tsx";
import { TextInput } from "@spellclock/ui/kit/Field.tsx";
import { TableProvider, useClient } from "@spellclock/ui/table/session.tsx";
import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Desk } from "./desk";
import { Play } from "./Play";

/** Show the panel until the returned function is called. */
export function showPanel(desk: Desk, within: Element): () => void {
  render(<TabletopPanel desk={desk} />, within);
  return () => render(null, within);
}

function TabletopPanel({ desk }: { desk: Desk }) {
  const [, setTurn] = useState({});
  useLayoutEffect(() => {
    const refresh = () => setTurn({});
    desk.onStatus.add(refresh);
    return () => desk.onStatus.delete(refresh);
  }, [desk]);
  const { client, status } = desk;
  return (
    <div class="tabletop">
      <Warnings texts={[status.trouble]} />
      {status.paired && client ? <Connected desk={desk} client={client} /> : <Pair desk={desk} />}
    </div>
  );
}

function Pair({ desk }: { desk: Desk }) {
  const attempt = useAttempt();
  const [link, setLink] = useState<string>();
  return (
    <Form class="panel padded stack" onSubmit={() => attempt.run(() => desk.pair(link ?? ""))}>
      <h2>Connect to Spellclock</h2>
      <p class="muted">
        {desk.status.gm
          ? "In Spellclock's dashboard, open Table, then Connect a tabletop, and make a pairing link."
          : "To see your character and cast, paste the link to your seat. Public markers show on the map without it."}
      </p>
      <TextInput label="Link" placeholder="Paste the link" required value={link} onChange={setLink} />
      <Problem of={attempt} />
      <Button look="primary" disabled={attempt.busy}>
        Connect
      </Button>
    </Form>
  );
}

function Connected({ desk, client }: { desk: Desk; client: Client }) {
  const { status, seat, view } = useClient(client);
  const online = status === "online";
  const role = seat.role !== "gm" ? seat.name : desk.status.relay ? "This tab relays" : "Another tab relays";
  return (
    <>
      {seat.id && (
        <TableProvider client={client}>
          <Play desk={desk} status={desk.status} />
        </TableProvider>
      )}
      <footer class="row">
        <span class={classes("dot", online && "on")} />
        <small class="grow" role="status">
          {online ? `${view.table.name} · ${role}` : "Connecting…"}
        </small>
        <Button small look="quiet" onClick={() => desk.forget()}>
          Disconnect
        </Button>
      </footer>
    </>
  );
}
