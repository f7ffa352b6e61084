import { History } from "./History";
import { Maps } from "./Maps";
import { Packs } from "./Packs";
import { Pictures } from "./Pictures";
import { Reach } from "./Reach";
import { Rules } from "./Rules";
import { Seats } from "./Seats";
import { Tabletops } from "./Tabletops";
import { Transfer } from "./Transfer";

/** The GM's page for all that is not play. */
export function Settings() {
  return (
    <div class="settings">
      <div class="stack">
        <Seats />
        <Maps />
        <Pictures />
        <History />
        <Reach />
      </div>
      <div class="stack">
        <Tabletops />
        <Rules />
        <Packs />
        <Transfer />
      </div>
    </div>
  );
}
