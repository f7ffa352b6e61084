import type { GameMap, Square } from "@spellclock/client";
import type { Point } from "@spellclock/ui/map/aimer.ts";
import { type Layout, layoutOf } from "@spellclock/ui/map/layout.ts";

export interface Pixel {
  x: number;
  y: number;
}

export type Grid = Required<NonNullable<GameMap["grid"]>>;

/** A scene's grid, as its tabletop has it. */
export interface Ruling extends Grid {
  /** Pixels from the centre of one space to that of the next. */
  size: number;
  /** The same length in `units`. */
  distance: number;
  units: string;
  /** On hexes, the centre of [0, 0]. */
  origin?: Pixel;
  /** What the tabletop does that Spellclock cannot. */
  caveat?: string;
  /** Why it cannot be linked at all. */
  obstacle?: string;
}

const CELL_FEET = 5;
const MOST_FEET = 100;
/** Settles a token that stands between two cells on the first of them. */
const NUDGE = 1e-4;
const SPANS = [1, 2, 3, 4, 6];
// Metric rulebooks count 1.5 m as 5 ft.
const FEET: [RegExp, number][] = [
  [/^(ft|feet|foot|'|fuß|pieds?|pies|pés)$/, 1],
  [/^(yds?|yards?)$/, 3],
  [/^(m|met(er|re|ro)s?|mètres?)$/, 10 / 3],
  [/^(km|kilomet(er|re)s?)$/, 10_000 / 3],
  [/^(mi|miles?)$/, 5280],
];

/** Converts between a scene's pixels and units, and Spellclock's 5-ft cells. */
export class Board {
  readonly grid: Grid;
  /** Where the conversion is not exact, in words for the GM. */
  readonly caveats: string[] = [];
  readonly obstacle?: string;
  /** Pixels in 5 ft. */
  readonly cell: number;
  readonly feetPerUnit: number;
  readonly layout: Layout;
  /** The pixel of the point [0, 0]. */
  readonly #zero: Pixel;

  constructor({ kind, diagonals, size, distance, units, origin, caveat, obstacle }: Ruling) {
    const unit = units.trim().toLowerCase().replace(/\.$/, "");
    const known = FEET.find(([names]) => names.test(unit))?.[1];
    this.feetPerUnit = known ?? CELL_FEET / distance;
    const feet = Math.round(distance * this.feetPerUnit * 1000) / 1000;
    const space = `${distance} ${units}`.trim();
    const tooCoarse = `One space is ${space}. Spellclock plays on scenes of 1 to ${MOST_FEET} ft to a space.`;
    const unevenHexes = kind.startsWith("hex") && feet !== CELL_FEET;
    this.obstacle = obstacle ?? (feet >= 1 && feet <= MOST_FEET ? undefined : tooCoarse);
    this.cell = (size * CELL_FEET) / feet;
    this.grid = unevenHexes || kind === "none" ? { kind: "none", diagonals: "exact" } : { kind, diagonals };
    this.layout = layoutOf(this.grid);
    const [x, y] = this.layout.ground(this.layout.middle([0, 0]));
    this.#zero = origin && this.hex ? { x: origin.x - x * this.cell, y: origin.y - y * this.cell } : { x: 0, y: 0 };
    if (caveat) this.caveats.push(caveat);
    if (!known) this.caveats.push(`The unit "${units}" is unknown, so one space counts as 5 ft.`);
    if (unevenHexes) this.caveats.push(`Hexes of ${space} are not 5 ft, so this scene is measured in straight lines.`);
    if (feet !== CELL_FEET) {
      this.caveats.push(
        `One space is ${space}. Lengths are true, but places round to the nearest 5 ft, areas may cut through ` +
          "spaces, and a token is as large as the ground it covers.",
      );
    }
  }

  get hex(): boolean {
    return this.layout.hexes;
  }

  /** Changes whenever the same pixel would be another cell. */
  get key(): string {
    return JSON.stringify([this.grid, this.cell, this.feetPerUnit, this.#zero]);
  }

  /** The width in cells of the creature size that is nearest to a token's. */
  spanOf(width: number): number {
    const off = (span: number) => Math.abs(span - width / this.cell);
    return SPANS.reduce((best, span) => (off(span) < off(best) ? span : best));
  }

  /** Where a creature is whose token has this centre. */
  cellOf(centre: Pixel, span = 1): Square {
    const [[x, y], body, cell] = [this.pointOf(centre), this.layout.middle([0, 0], span), this.layout.middle([0, 0])];
    const [column, row] = this.layout.cellAt([x - body[0] + cell[0] - NUDGE, y - body[1] + cell[1] - NUDGE]);
    return [column + 0, row + 0]; // Not -0, which would be sent as a fraction.
  }

  centreOf(cell: Square, span = 1): Pixel {
    return this.#pixelOf(this.layout.middle(cell, span));
  }

  cornersOf(cell: Square): Pixel[] {
    return this.layout.corners(cell).map((corner) => this.#pixelOf(corner));
  }

  /** To a thousandth, as the server keeps it. */
  pointOf({ x, y }: Pixel): Point {
    const point = this.layout.pointAt([(x - this.#zero.x) / this.cell, (y - this.#zero.y) / this.cell]);
    return point.map((value) => Math.round(value * 1000) / 1000 + 0) as Point;
  }

  #pixelOf(point: Point): Pixel {
    const [x, y] = this.layout.ground(point);
    return { x: this.#zero.x + x * this.cell, y: this.#zero.y + y * this.cell };
  }
}
