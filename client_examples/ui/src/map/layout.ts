import type { Grid, Square } from "@spellclock/client";
import { useView } from "../table/session";
import type { Point } from "./aimer";

/** Lines of hexes lie this many cells apart. */
const PITCH = Math.sqrt(3) / 2;
const TIP = 2 / 3;
const HEX_CORNERS: Point[] = [
  [0, -TIP],
  [0.5, TIP - 1],
  [0.5, 1 - TIP],
  [0, TIP],
  [-0.5, 1 - TIP],
  [-0.5, TIP - 1],
];

/** Where a map's cells are. Points count columns and rows; on the `ground`, a cell is 1 across in every direction. */
export class Layout {
  readonly hexes: boolean;
  readonly gridless: boolean;
  readonly #columns: boolean;
  readonly #offset: number;

  constructor(kind: Grid["kind"] = "square") {
    this.hexes = kind.startsWith("hex");
    this.gridless = kind === "none";
    this.#columns = kind.includes("columns");
    this.#offset = kind.endsWith("odd") ? 1 : 0;
  }

  ground(point: Point): Point {
    return this.#stretched(point, PITCH);
  }

  pointAt(ground: Point): Point {
    return this.#stretched(ground, 1 / PITCH);
  }

  /** The middle of a body that stands at this cell. */
  middle(at: Square, span = 1): Point {
    if (!this.hexes) return [at[0] + span / 2, at[1] + span / 2];
    const [along, line] = this.#turned(at);
    return this.#turned([along + 0.5 + this.#shift(line), line + 0.5 + (span % 2 ? 0 : TIP)]);
  }

  cellAt(point: Point): Square {
    if (!this.hexes) return [Math.floor(point[0]), Math.floor(point[1])];
    const [along, across] = this.#turned(point);
    const cells = [across - 0.5, across + 0.5]
      .map(Math.floor)
      .map((line) => this.#turned([Math.floor(along - this.#shift(line)), line]));
    return this.#nearest(point, cells, (cell) => this.middle(cell));
  }

  corners(cell: Square): Point[] {
    const [x, y] = cell;
    if (!this.hexes) return [cell, [x + 1, y], [x + 1, y + 1], [x, y + 1]];
    const centre = this.middle(cell);
    return HEX_CORNERS.map((corner) => this.#turned(corner)).map(([x, y]) => [centre[0] + x, centre[1] + y]);
  }

  /** To a thousandth, as the server keeps it. */
  cornerNear(point: Point): Point {
    const [x, y] = this.#nearest(point, this.corners(this.cellAt(point)), (corner) => corner);
    return [Math.round(x * 1000) / 1000, Math.round(y * 1000) / 1000];
  }

  /** An area starts at an intersection of squares, or the centre of a hex. */
  originNear(point: Point): Square {
    return this.hexes ? this.cellAt(point) : this.cornerNear(point);
  }

  pointOf(origin: Square): Point {
    return this.hexes ? this.middle(origin) : origin;
  }

  /** Whether a body's token lies over this point. */
  covers(at: Square, span: number, point: Point): boolean {
    const [x, y] = this.#between(this.middle(at, span), point);
    return (this.hexes ? Math.hypot(x, y) : Math.max(Math.abs(x), Math.abs(y))) <= span / 2;
  }

  #between(from: Point, to: Point): Point {
    return this.ground([to[0] - from[0], to[1] - from[1]]);
  }

  #nearest(point: Point, choices: Point[], place: (choice: Point) => Point): Point {
    const off = (choice: Point) => Math.hypot(...this.#between(place(choice), point));
    return choices.reduce((best, choice) => (off(choice) < off(best) ? choice : best));
  }

  #stretched(point: Point, factor: number): Point {
    const [along, across] = this.#turned(point);
    return this.hexes ? this.#turned([along, across * factor]) : point;
  }

  /** Columns of hexes are rows with the axes swapped. */
  #turned([a, b]: Point): Point {
    return this.#columns ? [b, a] : [a, b];
  }

  #shift(line: number): number {
    return Math.abs(line % 2) === this.#offset ? 0.5 : 0;
  }
}

const LAYOUTS = new Map<Grid["kind"], Layout>();

/** The same object for the same kind, so that nothing is drawn again needlessly. */
export function layoutOf(grid?: Grid): Layout {
  const layout = LAYOUTS.get(grid?.kind) ?? new Layout(grid?.kind);
  LAYOUTS.set(grid?.kind, layout);
  return layout;
}

/** That of this map, or else of the map in play. */
export function useLayout(map?: string): Layout {
  const { maps, table } = useView();
  return layoutOf(maps[map ?? table.map]?.grid);
}
