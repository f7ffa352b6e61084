import type { Creature } from "@spellclock/client";
import { plays, type Session } from "./session";

/** Tells the players' creatures from the rest. Lists always show them, and clearing spares them. */
export function playersOwn(session: Session): (id: string, creature: Creature) => boolean {
  const { gm, client } = session;
  const seated = new Set(gm ? client.seats.flatMap(({ creatures }) => creatures ?? []) : []);
  return (id, creature) => creature.side === "party" || seated.has(id) || (!gm && plays(session, creature));
}
