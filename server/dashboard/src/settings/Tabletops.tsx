import type { Pairing } from "@spellclock/client";
import { Problem, useAttempt, Warnings } from "@spellclock/ui/kit/attempt.tsx";
import { Button } from "@spellclock/ui/kit/Button.tsx";
import { CopyBox } from "@spellclock/ui/kit/CopyBox.tsx";
import { Field, plainOptions, Select } from "@spellclock/ui/kit/Field.tsx";
import { Panel, Part } from "@spellclock/ui/kit/Panel.tsx";
import { Tabs } from "@spellclock/ui/kit/Tabs.tsx";
import { useSession } from "@spellclock/ui/table/session.tsx";
import { span } from "@spellclock/ui/table/time.ts";
import { useState } from "preact/hooks";
import { LOOPBACK, useAddresses } from "./SeatLink";

const TABLETOPS = [
  {
    name: "Foundry VTT",
    manifest: "/foundry/module.json",
    install: "In Foundry's setup, under Add-on Modules, press Install Module and paste this. Enable it in your world.",
    pair: "Press the hourglass among the token controls, and paste the link there.",
    onlyHere: "This address serves only a Foundry on this computer. For another, see docs/connecting.md.",
    insecure: "A Foundry on https cannot reach this address. For that, see docs/connecting.md.",
  },
  {
    name: "Owlbear Rodeo",
    manifest: "/owlbear/manifest.json",
    install: "In your Owlbear profile, add a custom extension with this link. Enable it in your room.",
    pair: "Open Spellclock at the top left of the room, and paste the link there.",
    onlyHere: "With this address, players see the public markers but get no panel. For that, see docs/connecting.md.",
    insecure: "Owlbear is on https, and cannot load from this address. Choose localhost, or see docs/connecting.md.",
  },
] as const;

/** The two things that a GM pastes into a tabletop. */
export function Tabletops() {
  const [{ client }, addresses, attempt] = [useSession(), useAddresses(), useAttempt()];
  const [tabletop, setTabletop] = useState<(typeof TABLETOPS)[number]>(TABLETOPS[0]);
  const [picked, setPicked] = useState<string>();
  const [pairing, setPairing] = useState<Pairing>();
  const address = picked ?? addresses.find((one) => one.startsWith("https:")) ?? client.link.server;
  const caveat = LOOPBACK.test(address)
    ? tabletop.onlyHere
    : address.startsWith("http:")
      ? tabletop.insecure
      : undefined;
  const offer = async () => setPairing(await client.api<Pairing>("POST", "pairings", { name: tabletop.name }));
  const choose = (next: typeof tabletop) => {
    setTabletop(next);
    setPairing(undefined);
  };
  return (
    <Panel title="Connect a tabletop">
      <div class="padded stack">
        <Tabs
          label="Tabletop"
          tabs={TABLETOPS.map((value) => ({ value, label: value.name }))}
          value={tabletop}
          onChange={choose}
        />
        {addresses.length > 1 && (
          <Field label="Address">
            <Select
              label="Address for the tabletop"
              required
              options={plainOptions(addresses)}
              value={address}
              onChange={setPicked}
            />
          </Field>
        )}
        <Warnings texts={[caveat]} />
        <Part title="1. Install">
          <small>{tabletop.install}</small>
          <CopyBox label="Manifest URL" text={address + tabletop.manifest} />
        </Part>
        <Part title="2. Pair">
          <small>
            {tabletop.pair}{" "}
            {pairing && `It works once, within ${span(pairing.seconds)}, and adds a GM's seat that you can revoke.`}
          </small>
          {pairing && (
            <CopyBox label="Pairing link" text={`${address}/#pair=${pairing.code}&table=${client.tableId}`} />
          )}
          <div class="row">
            <Button small disabled={attempt.busy} onClick={() => attempt.run(offer)}>
              {pairing ? "Make another" : "Make a pairing link"}
            </Button>
          </div>
          <Problem of={attempt} />
        </Part>
      </div>
    </Panel>
  );
}
