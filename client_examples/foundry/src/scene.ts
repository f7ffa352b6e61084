import type * as shared from "@spellclock/tabletop";
import { Board, type Grid, same } from "@spellclock/tabletop";
import { readActor, readPaths, writeVitals } from "./actors";
import { shareAreas } from "./areas";
import { authorOf, movesOf, OURS, playerOf, recordActor, recordToken, revision } from "./authorship";
import { shareIcons } from "./icons";
import type { Overlay } from "./overlay";

// In the order of CONST.GRID_TYPES and CONST.GRID_DIAGONALS. Where diagonals are forbidden, one costs two steps.
const KINDS: Grid["kind"][] = [
  "none",
  "square",
  "hex_rows_odd",
  "hex_rows_even",
  "hex_columns_odd",
  "hex_columns_even",
];
const DIAGONALS: Grid["diagonals"][] = ["5", "exact", "7.5", "10", "5-10-5", "10-5-10", "10"];

export const mapOf = (scene: Scene.Implementation) => `foundry-${scene.id}`;

export function linkOf(token: TokenDocument.Implementation): string {
  return token.actorLink && token.actorId ? `actor/${token.actorId}` : `foundry-${token.parent?.id}/${token.id}`;
}

export class FoundryScene implements shared.Scene {
  readonly map: string;
  readonly name: string;
  readonly inPlay: boolean;
  readonly board: Board;
  #last?: { seen: number; tokens: shared.Token[] };

  constructor(
    readonly scene: Scene.Implementation,
    readonly overlay: Overlay,
  ) {
    this.map = mapOf(scene);
    this.name = scene.name;
    this.inPlay = scene.active;
    this.board = boardOf(scene);
  }

  async readNotes(): Promise<string | undefined> {
    return this.scene.getFlag("spellclock", "notes");
  }

  async writeNotes(text: string): Promise<void> {
    await this.scene.setFlag("spellclock", "notes", text);
  }

  /** A pass asks several times, and reading every actor is most of its work. The next pass has a new `FoundryScene`. */
  async tokens(): Promise<shared.Token[]> {
    if (this.#last?.seen !== revision.count) {
      const paths = readPaths();
      this.#last = { seen: revision.count, tokens: this.scene.tokens.map((token) => this.#read(token, paths)) };
    }
    return this.#last.tokens;
  }

  #read(token: TokenDocument.Implementation, paths = readPaths()): shared.Token {
    // While a token glides, only its source has the place where it will stop.
    const { x, y, elevation, width, height, hidden } = token._source;
    const { actor } = token;
    const players = game.users
      .filter((user) => !user.isGM && !!actor?.testUserPermission(user, "OWNER"))
      .map(({ id }) => id);
    // A change that no tab saw is attributed to a player, if one could have made it.
    const author = (aspect: shared.Aspect) =>
      authorOf(token.uuid, aspect) ?? authorOf(actor?.uuid ?? "", aspect) ?? players[0];
    const numbers = actor && readActor(actor, paths);
    recordToken(token);
    if (numbers) recordActor(actor.uuid, numbers);
    return {
      id: token.id as string,
      link: linkOf(token),
      name: token.name,
      centre: token.getCenterPoint({ x, y, elevation, width, height }),
      width: Math.max(width, height) * this.scene.grid.size,
      elevation,
      hidden,
      ...numbers,
      players,
      party: players.length > 0,
      moves: movesOf(token),
      by: (aspect) => playerOf(author(aspect)),
    };
  }

  async change(changes: shared.TokenChange[]): Promise<shared.Token[]> {
    return (await Promise.all(changes.map((change) => this.#change(change)))).flatMap((token) => token ?? []);
  }

  async #change({
    token: { id, centre: was },
    centre,
    width,
    elevation,
    hidden,
    vitals,
  }: shared.TokenChange): Promise<shared.Token | undefined> {
    const token = this.scene.tokens.get(id);
    if (!token) return;
    if (hidden) await token.update({ hidden });
    let taken = true;
    if (centre || elevation !== undefined) {
      const spaces = width && width / this.scene.grid.size;
      const source = token._source;
      const body = {
        width: spaces ?? source.width,
        height: spaces ?? source.height,
        elevation: elevation ?? source.elevation,
      };
      const inset = token.getCenterPoint({ x: 0, y: 0, ...body });
      const { x, y } = centre ?? was;
      taken = await token.move(
        { x: Math.round(x - inset.x), y: Math.round(y - inset.y), ...body, action: "displace" },
        { showRuler: false, ...OURS },
      );
    }
    if (hidden === false) await token.update({ hidden });
    if (vitals && token.actor) {
      await writeVitals(token.actor, vitals);
      taken &&= same(readActor(token.actor).vitals, vitals);
    }
    return taken ? undefined : this.#read(token);
  }

  deletedByGm(token: string): boolean {
    // If no tab saw the deletion, Foundry's permissions tell whether a player could have done it.
    const user = authorOf(`${this.scene.uuid}.Token.${token}`, "deleted");
    return user ? !playerOf(user) : game.users.contents.every((one) => one.isGM || !one.can("TOKEN_DELETE"));
  }

  async share({ badges, patches }: shared.Marks): Promise<void> {
    await shareIcons(this.scene, badges);
    await shareAreas(this.scene, this.board, patches);
  }

  async showPrivately(marks: shared.Marks): Promise<void> {
    if (this.scene === canvas.scene) this.overlay.showPrivately(this.board, marks);
  }

  /** What a creature cannot walk through also stops a spell. */
  walls(): shared.Wall[] {
    const solid = this.scene.walls.filter(({ move }) => move !== CONST.WALL_MOVEMENT_TYPES.NONE);
    return solid.map(({ id, c, door, ds }) => ({
      id: id as string,
      ends: [
        { x: c[0], y: c[1] },
        { x: c[2], y: c[3] },
      ],
      door: door !== CONST.WALL_DOOR_TYPES.NONE,
      open: door !== CONST.WALL_DOOR_TYPES.NONE && ds === CONST.WALL_DOOR_STATES.OPEN,
    }));
  }

  async setDoor(wall: string, open: boolean): Promise<void> {
    await this.scene.walls
      .get(wall)
      ?.update({ ds: open ? CONST.WALL_DOOR_STATES.OPEN : CONST.WALL_DOOR_STATES.CLOSED });
  }
}

function boardOf({ grid }: Scene.Implementation): Board {
  const kind = KINDS[grid.type] ?? "none";
  const diagonals = kind === "square" ? DIAGONALS[(grid as foundry.grid.SquareGrid).diagonals] : undefined;
  const origin = kind.startsWith("hex") ? grid.getCenterPoint({ i: 0, j: 0 }) : undefined;
  return new Board({
    kind,
    diagonals: diagonals ?? "5-10-5",
    size: grid.size,
    distance: grid.distance,
    units: grid.units,
    origin,
  });
}
