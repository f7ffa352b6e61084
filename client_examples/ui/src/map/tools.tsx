import { useState } from "preact/hooks";
import { Problem } from "../kit/attempt";
import { useSender, useSession, useView } from "../table/session";
import { type OnAimer, type Point, samePoint, useAimer } from "./aimer";
import { useLayout } from "./layout";

export interface ToolProps {
  onAimer?: OnAimer;
  onClose(): void;
}

/** Draws walls from corner to corner. A wall runs on until its last corner is clicked again. */
export function WallTool({ door, onAimer, onClose }: ToolProps & { door: boolean }) {
  const [{ map }, sender] = [useView().table, useSender()];
  const [start, setStart] = useState<Point>();
  const [end, setEnd] = useState<Point>();
  const layout = useLayout();
  const what = door ? "door" : "wall";
  const aimer = {
    hint: start ? `Click where the ${what} ends.` : `Click the corner where the ${what} starts.`,
    line: end && ([start ?? end, end] as [Point, Point]),
    hover: (point: Point) =>
      setEnd((end) => (samePoint(end, layout.cornerNear(point)) ? end : layout.cornerNear(point))),
    pick(point?: Point) {
      const corner = point && layout.cornerNear(point);
      const drawn = start && corner && !samePoint(start, corner);
      if (drawn) sender.send("wall.add", { points: [start, corner], door, map });
      setStart(!start || (drawn && !door) ? corner : undefined);
      setEnd(corner);
    },
    cancel: onClose,
  };
  useAimer(onAimer, aimer, [start, end, door, layout]);
  return <Problem of={sender} />;
}

/** Moves a creature to the next square that is clicked. One from elsewhere is brought to the map in play. */
export function MoveTool({ id, onAimer, onClose }: ToolProps & { id: string }) {
  const [{ gm }, view, sender] = [useSession(), useView(), useSender()];
  const creature = view.creatures[id];
  const layout = useLayout();
  const arriving = gm && (!creature?.at || creature.map !== view.table.map);
  const aimer = {
    hint: `Click where ${creature?.name} goes.`,
    pick(point?: Point) {
      const arrival = arriving && { teleport: true, map: view.table.map };
      if (point) sender.send("creature.move", { creature: id, to: layout.cellAt(point), ...arrival }, onClose);
    },
    cancel: onClose,
  };
  useAimer(onAimer, aimer, [id, arriving, layout, view.table.map]);
  return <Problem of={sender} />;
}
