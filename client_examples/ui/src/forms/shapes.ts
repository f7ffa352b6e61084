// What the server's `shapes` route says of each command, so that a form can be drawn for it.

export type Shape =
  | { kind: "text" | "prose" | "amount" | "switch" | "loose" | "step" | "command" }
  | { kind: "number"; least?: number; most?: number }
  | { kind: "word"; of: string }
  | { kind: "id"; of: "creatures" | "effects" | "maps" | "walls" }
  | { kind: "choice"; values: (string | number)[] }
  | { kind: "list"; item: Shape }
  | { kind: "square" }
  | { kind: "map"; key: Shape; item: Shape }
  | { kind: "record"; of: string };

export interface FieldShape {
  name: string;
  shape: Shape;
  required?: boolean;
  default?: unknown;
  /** It takes a spell's design from the builder, as well as a name. */
  design?: boolean;
  text?: string;
}

export interface RecordShape {
  text: string;
  fields: FieldShape[];
}

export interface CommandShape {
  record: string;
  query: boolean;
  /** It is a creature's action, and so can be readied. */
  deed: boolean;
  /** It belongs to a base game or a magic system, and not to every table. */
  special: boolean;
}

export interface Shapes {
  commands: Record<string, CommandShape>;
  steps: Record<string, string>;
  options: Record<string, Shape>;
  records: Record<string, RecordShape>;
}

export const NO_SHAPES: Shapes = { commands: {}, steps: {}, options: {}, records: {} };

export function recordOf(shapes: Shapes, op: string): RecordShape | undefined {
  return shapes.records[shapes.commands[op]?.record ?? ""];
}

/** It fits on one line beside others. */
export function isSmall(shape: Shape): boolean {
  if (shape.kind === "record") return shape.of === "Duration";
  return !["list", "map", "step", "command", "prose"].includes(shape.kind);
}
