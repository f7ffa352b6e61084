import { Problem } from "../kit/attempt";
import { Button } from "../kit/Button";
import { useSender, useView } from "../table/session";

export function WallBar({ id }: { id: string }) {
  const [wall, sender] = [useView().walls[id], useSender()];
  if (!wall) return null;
  return (
    <>
      <Problem of={sender} />
      <div class="map-bar">
        <b>{wall.door ? "Door" : "Wall"}</b>
        {wall.door && (
          <Button small onClick={() => sender.send("wall.update", { wall: id, open: !wall.open })}>
            {wall.open ? "Shut" : "Open"}
          </Button>
        )}
        <Button small onClick={() => sender.send("wall.update", { wall: id, shared: !wall.shared })}>
          {wall.shared ? "Hide from players" : "Show to players"}
        </Button>
        <Button small look="danger" onClick={() => sender.send("wall.remove", { wall: id })}>
          Remove
        </Button>
      </div>
    </>
  );
}
