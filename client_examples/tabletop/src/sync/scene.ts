// One scene's pass. It sends what differs from the notes to the server, then writes the server's state to the tokens.
import type { Creature } from "@spellclock/client";
import { spanOf } from "@spellclock/ui/map/aimer.ts";
import { digest, linked, same } from "../links";
import type { Scene, Token, TokenChange } from "../tabletop";
import { type Agreed, agreedOn, Inflow, vitalsOf } from "./inflow";
import { arrival, isCharacter, linkTokens } from "./linking";
import { type Command, oneLine, type Pass } from "./pass";
import { syncWalls } from "./walls";

interface Notes {
  tokens: Record<string, Agreed>;
  board?: string;
  walls?: string;
}

/** `opened` says that play has just come to this scene. */
export async function syncScene(pass: Pass, scene: Scene, opened: boolean): Promise<void> {
  const { notes, stamp, save } = await pass.open<Notes>(scene, { tokens: {} });
  const sync = new SceneSync(pass, scene, notes, [scene.map, stamp]);
  const tokens = await scene.tokens();
  sync.recover(tokens);
  await sync.dropDeleted(tokens);
  await sync.linkNew(tokens);
  await sync.arrive(tokens, opened);
  await syncWalls(pass, scene, notes, sync.stamp);
  await sync.flowIn(tokens);
  await sync.reveal(tokens);
  // Read again: a token that has changed meanwhile is left for the next pass.
  await sync.flowOut(await scene.tokens(), save);
  await save();
}

class SceneSync {
  constructor(
    readonly pass: Pass,
    readonly scene: Scene,
    readonly notes: Notes,
    readonly stamp: unknown,
  ) {}

  /** The tokens that stand for a creature. Of two tokens of one character, the first does. */
  #pairs(tokens: Token[]): { token: Token; id: string; creature: Creature; was?: Agreed }[] {
    const [ids, { creatures }] = [linked(this.pass.view), this.pass.view];
    return tokens.flatMap((token) => {
      const id = ids.get(token.link);
      ids.delete(token.link);
      if (!id) return [];
      const [creature, was] = [creatures[id] as Creature, this.notes.tokens[token.id]];
      return [{ token, id, creature, was: was?.creature === digest(creature.key) ? was : undefined }];
    });
  }

  #atHome({ link }: Token): boolean {
    return this.pass.homes.get(link) === this.scene.map;
  }

  /** A relay may have stopped between writing to a token and noting it. What it wrote is no user's change. */
  recover(tokens: Token[]): void {
    for (const token of tokens) {
      const was = this.notes.tokens[token.id];
      if (was?.due) takeDue(was, agreedOn(this.scene, token));
    }
  }

  async dropDeleted(tokens: Token[]): Promise<void> {
    const { pass, scene, notes } = this;
    const [ids, present] = [linked(pass.view), new Set(tokens.flatMap(({ id, link }) => [id, link]))];
    const gone = Object.entries(notes.tokens).filter(([token]) => !present.has(token));
    const commands: Command[] = [];
    for (const [token, { link }] of gone) {
      delete notes.tokens[token];
      const id = ids.get(link) ?? "";
      const creature = pass.view.creatures[id];
      ids.delete(link);
      if (!creature || present.has(link) || creature.map !== scene.map) continue;
      const recurs = isCharacter(pass.client, id, creature) || !same(creature.links, [`${scene.map}/${token}`]);
      const command: Command = recurs
        ? { op: "creature.update", creature: id, set: { at: null } }
        : { op: "creature.remove", creature: id };
      if (scene.deletedByGm(token)) commands.push(command);
      else
        pass.notify({
          text: `${creature.name}'s token is gone, and a player may have deleted it. Take the creature off the map?`,
          command,
        });
    }
    await pass.sendAll([this.stamp, "gone", gone], "Deleted tokens leave the map.", commands);
  }

  /** A token that the notes know, and that has no creature, had it removed on purpose. */
  async linkNew(tokens: Token[]): Promise<void> {
    const fresh = tokens.filter((token) => !this.notes.tokens[token.id] && !token.by("look"));
    const commands = await linkTokens(this.pass.client, this.scene, fresh, tokens);
    await this.pass.sendAll([this.stamp, "new", fresh.map(({ id }) => id)], "New tokens are linked.", commands);
  }

  /** Put creatures where their tokens are, without walking: they come from another map, or the grid has changed. */
  async arrive(tokens: Token[], opened: boolean): Promise<void> {
    const { pass, scene, notes } = this;
    const { map, board } = scene;
    const regridded = !!notes.board && notes.board !== board.key;
    const commands: Command[] = regridded ? [{ op: "map.update", map, grid: board.grid }] : [];
    if (opened) commands.push({ op: "map.switch", map });
    for (const { token, id, creature, was } of this.#pairs(tokens)) {
      const now = agreedOn(scene, token);
      const here = creature.map === map && !!creature.at;
      const placed = !token.by("place") && (was ? !here && !same(was.at, now.at) : scene.inPlay);
      const comes = placed || (here ? regridded : opened);
      if (comes && !(here && same(creature.at, now.at))) commands.push(arrival(scene, token, id));
      if (was && here && !regridded) continue;
      const veiled = !token.hidden && creature.hidden;
      if (comes && token.hidden && !creature.hidden)
        commands.push({ op: "creature.update", creature: id, set: { hidden: true } });
      const { vitals, fatigue, profile, declined } = was && this.#atHome(token) ? was : now;
      notes.tokens[token.id] = { ...now, creature: digest(creature.key), vitals, fatigue, profile, veiled, declined };
    }
    notes.board = board.key;
    // Play may come to a scene twice with the same notes. Being put in the same place twice does no harm.
    await pass.sendAll(
      [this.stamp, "arrive", pass.client.cursor],
      `Creatures take their places in ${oneLine(scene.name)}.`,
      commands,
    );
  }

  async flowIn(tokens: Token[]): Promise<void> {
    const { pass, scene, notes } = this;
    const pairs = this.#pairs(tokens);
    for (const { token, id } of pairs) {
      for (const player of token.players) pass.played.set(player, (pass.played.get(player) ?? new Set()).add(id));
    }
    for (const { token, id, was } of pairs) {
      if (!was) continue;
      await new Inflow(pass, scene, token, id, was, this.stamp).run();
      const veiled = (was.veiled && !token.hidden) || undefined;
      const now = agreedOn(scene, token);
      const declined = same([now.vitals, now.at], [was.vitals, was.at]) ? was.declined : undefined;
      notes.tokens[token.id] = { ...now, move: now.move ?? was.move, creature: was.creature, veiled, declined };
    }
    // The rest are noted as seen, and no more.
    for (const token of tokens) notes.tokens[token.id] ??= agreedOn(scene, token);
  }

  async reveal(tokens: Token[]): Promise<void> {
    const fighters = this.#pairs(tokens).filter(({ creature, was }) => was?.veiled && creature.hidden && creature.turn);
    const commands = fighters.map(
      ({ id }): Command => ({ op: "creature.update", creature: id, set: { hidden: false } }),
    );
    await this.pass.sendAll([this.stamp, "reveal", commands], "The fighters come into view.", commands);
  }

  async flowOut(tokens: Token[], save: () => Promise<void>): Promise<void> {
    const { scene, notes } = this;
    const changes: TokenChange[] = [];
    for (const { token, creature, was } of this.#pairs(tokens)) {
      if (!was) continue;
      if (!creature.hidden) was.veiled = undefined;
      const due = this.#correction(token, creature, was);
      if (same(due, {}) || digest(due) === was.declined) continue;
      was.due = due;
      changes.push(changeOf(scene, token, { ...was, ...due }, due));
    }
    if (!changes.length) return;
    await save();
    const latest = new Map((await scene.tokens()).map((token) => [token.id, agreedOn(scene, token)]));
    const untouched = changes.filter(({ token }) => same(latest.get(token.id), agreedOn(scene, token)));
    const fellShort = await scene.change(untouched);
    for (const { token } of untouched) {
      const was = notes.tokens[token.id] as Agreed;
      const short = fellShort.find(({ id }) => id === token.id);
      if (short) this.#decline(short, was);
      else Object.assign(was, was.due, { declined: undefined });
    }
    for (const { token } of changes) delete notes.tokens[token.id]?.due;
  }

  /** A game system may keep hit points within its own bounds, which is no healing, and a module may forbid a move. */
  #decline(token: Token, was: Agreed): void {
    const now = agreedOn(this.scene, token);
    const rest = takeDue(was, now);
    was.declined = digest(rest);
    if (rest.vitals) was.vitals = now.vitals;
    if (rest.at) this.pass.notify({ text: `${token.name}'s token could not be put where its creature is.` });
  }

  /** The fields in which the token must follow its creature. */
  #correction(token: Token, creature: Creature, was: Agreed): Partial<Agreed> {
    const { map } = this.scene;
    const now = agreedOn(this.scene, token);
    const due: Partial<Agreed> = {};
    const follow = <F extends keyof Agreed>(field: F, value: Agreed[F]) => {
      if (now[field] !== undefined && same(now[field], was[field]) && !same(now[field], value)) due[field] = value;
    };
    if (now.vitals && this.#atHome(token)) follow("vitals", vitalsOf(creature, now.vitals));
    if (creature.map !== map || !creature.at || (now.move ?? was.move) !== was.move) return due;
    follow("span", spanOf(creature));
    follow("at", creature.at);
    follow("elevation", creature.elevation);
    // A map that has not been in play conceals everyone on it, which is no reason to hide their tokens.
    const hidden = this.pass.view.maps[map]?.shared ? creature.concealed : creature.hidden;
    if (!was.veiled) follow("hidden", !!hidden);
    return due;
  }
}

function changeOf({ board }: Scene, token: Token, { at, span }: Agreed, due: Partial<Agreed>): TokenChange {
  return {
    token,
    vitals: due.vitals,
    hidden: due.hidden,
    width: due.span && due.span * board.cell,
    centre: due.at || due.span ? board.centreOf(at, span) : undefined,
    elevation: due.elevation === undefined ? undefined : due.elevation / board.feetPerUnit,
  };
}

/** Note the due changes that the token has taken, and give the rest. */
function takeDue(was: Agreed, now: Agreed): Partial<Agreed> {
  const due = Object.entries(was.due ?? {});
  const taken = due.filter(([field, value]) => same(now[field as keyof Agreed], value));
  Object.assign(was, Object.fromEntries(taken), { due: undefined });
  return Object.fromEntries(due.filter((entry) => !taken.includes(entry)));
}
