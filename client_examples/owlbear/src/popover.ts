import OBR, { type Theme } from "@owlbear-rodeo/sdk";
import { showPanel } from "@spellclock/tabletop";
import { openChannel } from "./channel";
import { remoteController } from "./remote";

OBR.onReady(async () => {
  const follow = ({ mode }: Theme) => {
    document.documentElement.dataset.theme = mode.toLowerCase();
  };
  OBR.theme.onChange(follow);
  follow(await OBR.theme.getTheme());
  showPanel(await remoteController(await openChannel()), document.body);
});
