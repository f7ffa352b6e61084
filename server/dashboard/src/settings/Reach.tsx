import { Panel } from "@spellclock/ui/kit/Panel.tsx";
import { useAddresses } from "./SeatLink";

/** How other devices get to this server. */
export function Reach() {
  return (
    <Panel title="Reaching this server">
      <dl class="facts padded">
        <div>
          <dt>Addresses</dt>
          <dd>{useAddresses().join(", ")}</dd>
        </div>
        <div>
          <dt>Your own network</dt>
          <dd>
            Start the server with <code>--host 0.0.0.0</code>, and invitations use its network address.
          </dd>
        </div>
        <div>
          <dt>Anywhere else</dt>
          <dd>
            Remote players, Owlbear Rodeo and a hosted Foundry need an HTTPS address, such as a tunnel's. Open this page
            through it, and invitations use it.
          </dd>
        </div>
      </dl>
    </Panel>
  );
}
