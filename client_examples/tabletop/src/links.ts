import type { Creature, View } from "@spellclock/client";
import { spanOf } from "@spellclock/ui/map/aimer.ts";
import type { Scene, Token } from "./tabletop";

/** The id of the creature that each link stands for. */
export function linked(view: View): Map<string, string> {
  const ids = new Map<string, string>();
  for (const id in view.creatures) {
    for (const link of view.creatures[id]?.links ?? []) ids.set(link, id);
  }
  return ids;
}

/** Each token's creature, by the token's id. A player is told only their own links, and knows the rest by place. */
export function creaturesOf(view: View, { map, board }: Scene, tokens: Token[]): Map<string, string> {
  const ids = linked(view);
  const strangers = Object.entries(view.creatures).filter(([, one]) => !one.key && one.map === map);
  const standsOn = (creature: Creature, token: Token) =>
    !token.hidden && same(creature.at, board.cellOf(token.centre, spanOf(creature)));
  return new Map(
    tokens.flatMap((token) => {
      const id = ids.get(token.link) ?? strangers.find(([, creature]) => standsOn(creature, token))?.[0];
      return id ? [[token.id, id]] : [];
    }),
  );
}

export function same(one: unknown, other: unknown): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

/** A short digest, to tell whether something has changed. Pages on plain HTTP have no `crypto.subtle`. */
export function digest(value: unknown): string {
  let [low, high] = [0x811c9dc5, 0x01000193];
  for (const letter of JSON.stringify(value) ?? "") {
    const code = letter.codePointAt(0) as number;
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995) ^ (high >>> 15);
  }
  return (low >>> 0).toString(36) + (high >>> 0).toString(36);
}
