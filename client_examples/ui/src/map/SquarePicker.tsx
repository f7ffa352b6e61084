import type { Square } from "@spellclock/client";
import { useState } from "preact/hooks";
import { Dialog } from "../kit/Dialog";
import { type Aimer, type Point, samePoint } from "./aimer";
import { useLayout } from "./layout";
import { MapView } from "./MapView";

const NOBODY: string[] = [];

interface Props {
  title: string;
  /** Take the nearest corner, from which an area is measured, rather than the square under the pointer. */
  origin?: boolean;
  onPick(square: Square): void;
  onClose(): void;
}

/** The map in a dialog, for a form that asks for a square. */
export function SquarePicker({ title, origin, onPick, onClose }: Props) {
  const layout = useLayout();
  const [hovered, setHovered] = useState<Square>();
  const squareAt = (point: Point) => (origin ? layout.originNear(point) : layout.cellAt(point));
  const dot = origin && hovered ? layout.pointOf(hovered) : undefined;
  const aimer: Aimer = {
    hint: origin ? "Click where the area starts. A spell for one square takes the shaded one." : "Click a square.",
    squares: hovered && [hovered],
    line: dot && [dot, dot],
    hover: (point) => setHovered((old) => (samePoint(old, squareAt(point)) ? old : squareAt(point))),
    pick(point) {
      if (point) onPick(squareAt(point));
      onClose();
    },
    cancel: onClose,
  };
  return (
    <Dialog wide title={title} onClose={onClose}>
      <MapView selection={NOBODY} onSelect={onClose} aimer={aimer} />
    </Dialog>
  );
}
