import type { Clock, Effect, View } from "@spellclock/client";
import { count } from "./words";

const DAY = 86_400;
const UNITS = [
  ["d", DAY],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
] as const;
const MOST_ROUNDS_COUNTED = 30;

export function timeOfDay({ seconds, offset }: Clock): string {
  const now = seconds + offset;
  return `Day ${Math.floor(now / DAY) + 1}, ${new Date((now % DAY) * 1000).toISOString().slice(11, 16)}`;
}

/** To the nearest that matters, such as `2 h 5 min`. */
export function span(seconds: number): string {
  const parts: string[] = [];
  let left = seconds;
  for (const [unit, length] of UNITS) {
    if (left >= length) parts.push(`${Math.floor(left / length)} ${unit}`);
    left %= length;
  }
  return parts.slice(0, seconds >= 600 && seconds < 3600 ? 1 : 2).join(" ") || "no time";
}

/** 0 for a second within the present round. */
export function roundsUntil(view: View, second: number): number {
  return Math.max(0, Math.ceil((second - view.clock.seconds) / view.table.round_seconds));
}

export function endsSoon(view: View, effect: Effect): boolean {
  return effect.ends !== undefined && roundsUntil(view, effect.ends) <= 1;
}

export function timeLeft(view: View, { ends, kind }: Effect): string | undefined {
  if (ends === undefined) return undefined;
  const rounds = roundsUntil(view, ends);
  const verb = kind === "casting" ? "completes" : "ends";
  if (view.combat && rounds <= 1) return `${verb} ${rounds ? "next" : "this"} round`;
  const inRounds = view.combat && rounds <= MOST_ROUNDS_COUNTED;
  return `${inRounds ? count(rounds, "round") : span(ends - view.clock.seconds)} left`;
}
