import type { Square } from "@spellclock/client";
import { useMemo } from "preact/hooks";
import { classes } from "../kit/Button";
import { memo } from "../kit/memo";
import { useView } from "../table/session";
import { type Aimer, type Point, placedOn, spanOf } from "./aimer";
import { type Layout, useLayout } from "./layout";
import { Token, UNIT } from "./Token";

const HUES = 4;

type Run = [row: number, first: number, last: number];

function drawn(layout: Layout, point: Point): Point {
  return layout.ground([point[0] * UNIT, point[1] * UNIT]);
}

function line(layout: Layout, ...points: Point[]): string {
  return `M${points.map((point) => drawn(layout, point).join(" ")).join("L")}`;
}

export function outline(layout: Layout, cell: Square): string {
  return `${line(layout, ...layout.corners(cell))}z`;
}

function filled(layout: Layout, runs: Run[]): string {
  const box = ([row, first, last]: Run) =>
    `M${first * UNIT} ${row * UNIT}H${(last + 1) * UNIT}v${UNIT}H${first * UNIT}z`;
  const hexes = ([row, first, last]: Run) =>
    Array.from({ length: last - first + 1 }, (_, step) => outline(layout, [first + step, row])).join("");
  return runs.map(layout.hexes ? hexes : box).join("");
}

export function Areas({ map }: { map: string }) {
  const { effects } = useView();
  const layout = useLayout(map);
  return useMemo(
    () => (
      <g>
        {Object.entries(effects)
          .filter(([, { cover }]) => cover?.map === map)
          .map(([id, { cover, name, kind }]) => (
            <Area key={id} id={id} layout={layout} rows={cover?.rows} name={name} dormant={kind === "contingency"} />
          ))}
      </g>
    ),
    [effects, map, layout],
  );
}

interface AreaProps {
  id: string;
  layout: Layout;
  rows?: Run[];
  name: string;
  dormant: boolean;
}

const Area = memo(({ id, layout, rows = [], name, dormant }: AreaProps) => {
  const edge = rows.at(-1);
  if (!edge) return null;
  const [x, y] = drawn(layout, [(edge[1] + edge[2] + 1) / 2, edge[0] + 1]);
  const hue = [...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % HUES;
  return (
    <g class={classes("area", `hue-${hue}`, dormant && "dormant")} data-effect={id}>
      <path d={filled(layout, rows)} />
      <text x={x} y={y - 12}>
        {name}
      </text>
    </g>
  );
});

export function Walls({ map, chosen }: { map: string; chosen?: string }) {
  const { walls } = useView();
  const layout = useLayout(map);
  return useMemo(
    () => (
      <g>
        {Object.entries(walls)
          .filter(([, wall]) => wall.map === map)
          .map(([id, { start, end, door, open }]) => (
            <g
              key={id}
              class={classes("wall", door && "door", open && "open", id === chosen && "chosen")}
              data-wall={id}
            >
              <path class="grip" d={line(layout, start, end)} />
              <path d={line(layout, start, end)} />
            </g>
          ))}
      </g>
    ),
    [walls, map, layout, chosen],
  );
}

export function Tokens({ map, selection, caught }: { map: string; selection: string[]; caught?: string[] }) {
  const view = useView();
  const layout = useLayout(map);
  const current = view.combat?.current;
  return useMemo(
    () => (
      <g>
        {placedOn(view, map)
          // The small and the living lie on top, so that each token can be reached.
          .sort(([, a], [, b]) => +(b.health === "dead") - +(a.health === "dead") || spanOf(b) - spanOf(a))
          .map(([id, creature]) => (
            <Token
              key={id}
              id={id}
              layout={layout}
              creature={creature}
              current={id === current}
              selected={selection.includes(id)}
              caught={!!caught?.includes(id)}
            />
          ))}
      </g>
    ),
    [view.creatures, current, map, layout, selection, caught],
  );
}

export function Aim({ aimer, cursor }: { aimer?: Aimer; cursor?: Point }) {
  const layout = useLayout();
  const at = cursor && drawn(layout, cursor);
  return (
    <g class="aim">
      {aimer?.squares && (
        <path
          class="template"
          d={filled(
            layout,
            aimer.squares.map(([x, y]) => [y, x, x]),
          )}
        />
      )}
      {aimer?.line && <path class="ruler" d={line(layout, ...aimer.line)} />}
      {aimer && at && <circle class="cursor" cx={at[0]} cy={at[1]} r={7} />}
    </g>
  );
}
