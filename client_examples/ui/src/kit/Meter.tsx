import { classes } from "./Button";

/** A bar that repeats a number or a word shown beside it. */
export function Meter({ share, tone }: { share: number; tone: string }) {
  return (
    <span class={classes("meter", tone)} aria-hidden="true">
      <span style={{ width: `${Math.min(1, Math.max(0, share)) * 100}%` }} />
    </span>
  );
}
