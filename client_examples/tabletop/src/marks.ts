// What a view puts on a scene: badges on tokens, and areas on the map.
import type { Area, Cover, Effect, Square, View } from "@spellclock/client";
import { placedOn, spanOf } from "@spellclock/ui/map/aimer.ts";
import { timeLeft } from "@spellclock/ui/table/time.ts";
import { titled } from "@spellclock/ui/table/words.ts";
import type { Board } from "./board";
import { creaturesOf } from "./links";
import type { Scene, Token } from "./tabletop";

export interface Badge {
  key: string;
  kind: "effect" | "condition" | "health";
  text: string;
  /** The condition that it is or gives. */
  condition?: string;
}

export interface Patch {
  key: string;
  text: string;
  cells: Square[];
  /** Missing for a creature that has no token, such as a summoned one. */
  shape?: { area: Area; cover: Cover };
}

export interface Marks {
  /** For every token, with or without badges. */
  badges: { token: Token; badges: Badge[] }[];
  patches: Patch[];
}

export const NO_MARKS: Marks = { badges: [], patches: [] };

/** What a spectator sees, and what this seat sees besides. */
export function marksOn(scene: Scene, tokens: Token[], own: View, spectator: View): { shared: Marks; secret: Marks } {
  const creatures = creaturesOf(own, scene, tokens);
  const [shared, all] = [marksIn(spectator, scene, tokens, creatures), marksIn(own, scene, tokens, creatures)];
  const beyond = <T extends { key: string; text: string }>(mine: T[], theirs: T[] = []) =>
    mine.filter((one) => !theirs.some(({ key, text }) => key === one.key && text === one.text));
  const badges = all.badges.map(({ token, badges }, at) => ({
    token,
    badges: beyond(badges, shared.badges[at]?.badges),
  }));
  return { shared, secret: { badges, patches: beyond(all.patches, shared.patches) } };
}

function marksIn(view: View, { map, board }: Scene, tokens: Token[], creatures: Map<string, string>): Marks {
  const borne = new Map<string, Badge[]>();
  const patches: Patch[] = [];
  for (const [key, effect] of Object.entries(view.effects)) {
    const { area, cover, target, inside = [], name, kind } = effect;
    const text = labelOf(view, effect);
    if (area && cover?.map === map) patches.push({ key, text, cells: cellsOf(cover), shape: { area, cover } });
    const condition = kind === "condition" ? name.toLowerCase().replace(/[ -]/g, "_") : undefined;
    for (const id of target ? [target] : area ? [] : inside) {
      borne.set(id, [...(borne.get(id) ?? []), { key, kind: "effect", text, condition }]);
    }
  }
  const standing = new Set(creatures.values());
  for (const [key, creature] of placedOn(view, map)) {
    if (standing.has(key)) continue;
    patches.push({ key: `creature-${key}`, text: creature.name, cells: bodyOf(board, creature.at, spanOf(creature)) });
  }
  const badgesOf = (id = "") => badgesOn(view, id, borne.get(id) ?? []);
  return { badges: tokens.map((token) => ({ token, badges: badgesOf(creatures.get(token.id)) })), patches };
}

function badgesOn(view: View, id: string, effects: Badge[]): Badge[] {
  const creature = view.creatures[id];
  if (!creature) return [];
  const { hp, max_hp, health, conditions } = creature;
  const badges = [...effects];
  for (const condition of conditions.filter((name) => !effects.some((badge) => badge.condition === name))) {
    badges.push({ key: `condition-${condition}`, kind: "condition", text: titled(condition), condition });
  }
  if (health !== "unhurt" && health !== "dead") {
    badges.push({ key: "health", kind: "health", text: hp === undefined ? titled(health) : `${hp}/${max_hp} hp` });
  }
  return badges;
}

function labelOf(view: View, effect: Effect): string {
  return [effect.name, timeLeft(view, effect)].filter(Boolean).join(" · ");
}

function cellsOf({ rows }: Cover): Square[] {
  return rows.flatMap(([row, first, last]) =>
    Array.from({ length: last - first + 1 }, (_, n): Square => [first + n, row]),
  );
}

function bodyOf({ layout }: Board, at: Square, span: number): Square[] {
  const offsets = Array.from({ length: 2 * span + 1 }, (_, n) => n - span);
  const near = offsets.flatMap((down) => offsets.map((across): Square => [at[0] + across, at[1] + down]));
  return near.filter((cell) => layout.covers(at, span, layout.middle(cell)));
}
