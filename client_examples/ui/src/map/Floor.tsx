import type { Camera } from "./camera";
import { outline } from "./layers";
import type { Layout } from "./layout";
import { UNIT } from "./Token";

const AROUND_A_TILE = [-1, 0, 1, 2];

/** The lines between cells. */
export function Floor({ layout, camera: { x, y, scale } }: { layout: Layout; camera: Camera }) {
  if (layout.gridless) return null;
  if (!layout.hexes) {
    return <div class="floor" style={{ "--square": `${scale}px`, translate: `${x % scale}px ${y % scale}px` }} />;
  }
  const [width, height] = layout.ground([2 * UNIT, 2 * UNIT]);
  const cells = AROUND_A_TILE.flatMap((column) => AROUND_A_TILE.map((row) => outline(layout, [column, row])));
  const place = `translate(${x} ${y}) scale(${scale / UNIT})`;
  return (
    <svg aria-hidden="true" width="100%" height="100%">
      <pattern id="hexes" width={width} height={height} patternUnits="userSpaceOnUse" patternTransform={place}>
        <path d={cells.join("")} fill="none" stroke="var(--grid)" stroke-width={UNIT / scale} />
      </pattern>
      <rect width="100%" height="100%" fill="url(#hexes)" />
    </svg>
  );
}
