// An actor's numbers, through a table of paths under `actor.system` that the GM can edit in the settings.
import type { Plain } from "@spellclock/client";
import type { Token, Vitals } from "@spellclock/tabletop";

type Paths = Record<string, string>;
export type Numbers = Pick<Token, "vitals" | "fatigue" | "profile">;

const SIX = ["str", "dex", "con", "int", "wis", "cha"];
const each = (group: string, names: string[], path: (name: string) => string): Paths =>
  Object.fromEntries(names.map((name) => [`${group}.${name}`, path(name)]));

const D20: Paths = {
  hp: "attributes.hp.value",
  max_hp: "attributes.hp.max",
  temp_hp: "attributes.hp.temp",
  nonlethal: "attributes.hp.nonlethal",
  ac: "attributes.ac.normal.total",
  touch_ac: "attributes.ac.touch.total",
  flat_footed_ac: "attributes.ac.flatFooted.total",
  init: "attributes.init.total",
  ...each("abilities", SIX, (name) => `abilities.${name}.total`),
  ...each("saves", ["fort", "ref", "will"], (name) => `attributes.savingThrows.${name}.total`),
};

const SYSTEMS: Record<string, Paths> = {
  pf1: D20,
  D35E: D20,
  gurps: {
    hp: "HP.value",
    max_hp: "HP.max",
    fatigue: "FP.value",
    "sheet.fp": "FP.max",
    ...each("abilities", ["st", "dx", "iq", "ht"], (name) => `attributes.${name.toUpperCase()}.value`),
    "saves.will": "attributes.WILL.value",
    "saves.dodge": "currentdodge",
  },
  ars: {
    hp: "attributes.hp.value",
    max_hp: "attributes.hp.max",
    ac: "attributes.ac.value",
    "sheet.thac0": "attributes.thaco.value",
    ...each("abilities", SIX, (name) => `abilities.${name}.value`),
    ...each("saves", ["death", "wand", "petrification", "breath", "spell"], (name) => `saves.${name}.value`),
  },
};

const VITALS = ["hp", "temp_hp", "nonlethal"];
const MAXIMA = ["max_hp", "sheet.fp"];
const defaults = () => SYSTEMS[game.system.id] ?? D20;
const pathOf = (field: string) => game.settings.get("spellclock", settingOf(field)).trim();
const settingOf = (field: string) => `path-${field.replace(".", "-")}` as const;

export function registerPaths(): void {
  for (const [field, path] of Object.entries(defaults())) {
    game.settings.register("spellclock", settingOf(field), {
      name: `Path to ${field.replace(/[._]/g, " ")}`,
      hint: field === "hp" ? "Each path starts below actor.system. An empty one is not read." : undefined,
      scope: "world",
      config: true,
      type: String,
      default: path,
    });
  }
}

/** Each field that the GM has given a path, and that path. */
export function readPaths(): [string, string][] {
  const paths = Object.keys(defaults()).map((field): [string, string] => [field, pathOf(field)]);
  return paths.filter(([, path]) => path);
}

export function readActor(actor: Actor.Implementation, paths = readPaths()): Numbers {
  const [vitals, profile]: [Plain, Plain] = [{}, {}];
  for (const [field, path] of paths) {
    const value = foundry.utils.getProperty(actor.system, path);
    // Some systems keep numbers as text, and an emptied box as null.
    const number = value === null && field !== "hp" && VITALS.includes(field) ? 0 : Number.parseInt(String(value), 10);
    if (Number.isNaN(number) || (MAXIMA.includes(field) && number < 1)) continue;
    foundry.utils.setProperty(VITALS.includes(field) ? vitals : profile, field, number);
  }
  const { fatigue, ...rest } = profile;
  return {
    vitals: "hp" in vitals ? (vitals as unknown as Vitals) : undefined,
    fatigue: fatigue as number | undefined,
    profile: rest,
  };
}

/** Totals are the system's to work out, so only these are ever written. */
export async function writeVitals(actor: Actor.Implementation, vitals: Vitals): Promise<void> {
  await actor.update(
    Object.fromEntries(Object.entries(vitals).map(([field, value]) => [`system.${pathOf(field)}`, value])),
  );
}
