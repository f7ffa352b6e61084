"""An actor as a creature."""

from typing import Any

from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain

from ...loose import SAVES, VOCABULARY, alignment, dig, maps_in, tidy, whole, word
from ...parsed import D20, CreatureBuilder, Parsed
from ..defences import read_defences
from .actor import Actor, fields_of
from .attacks import read_attacks
from .totals import SIZES, Totals, plus

_SHOWN_ELSEWHERE = ("class", "race", "attack", "weapon", "spell", "feat", "buff")


def read_documents(documents: list[Any]) -> Parsed | None:
    parsed = Parsed(format="foundry")
    actors = [one for one in maps_in(documents) if "type" in one and isinstance(one.get("items"), list)]
    for document in actors:
        fields, name = fields_of(document), tidy(document.get("name"))
        system = dig(document, "flags.exportSource.system") or dig(document, "_stats.systemId")
        if system not in (None, "pf1", "D35E") or dig(fields, "abilities.str.proficient") is not None:
            raise Refusal("invalid", f"{name} is an actor of {system or 'another system'}, not of pf1 or D35E.")
        if document["type"] in ("character", "npc"):
            _read(parsed, document)
        else:
            parsed.skipped.append(f"{name}: an actor of the type {tidy(document['type'])}")
    return parsed if actors else None


def _read(parsed: Parsed, document: Plain) -> None:
    exported = dig(document, "_stats.exportSource.uuid") or ""
    builder = CreatureBuilder(
        parsed, document.get("name"), document.get("_id") or exported.rpartition(".")[2], game=D20
    )
    actor = Actor(document)
    totals = Totals(actor)
    numbers = dict(totals.numbers)
    most, offset = numbers.pop("hp", None), actor.number("attributes.hp.offset")
    now = actor.number("attributes.hp.value") if offset is None else plus(most, offset)
    builder.set_hit_points(most, now)
    if most is None and now is not None:
        builder.skip("its maximum hit points, which could not be worked out. Its current ones stand in")
    saves = {save: numbers.pop(save, None) for save in SAVES}
    races = [race.fields for race in actor.of_type("race")]
    type = dig(actor.fields, "attributes.creatureType") or next((race.get("creatureType") for race in races), None)
    feats = [item for item in actor.of_type("feat") if item.subtype in ("", "feat")]
    builder.set(
        **numbers | {"sr": numbers.get("sr") or None},
        saves=saves,
        abilities=totals.abilities,
        size=SIZES.get(totals.size),
        type=type and word("".join(f" {letter}" if letter.isupper() else letter for letter in type)),
        alignment=alignment(dig(actor.fields, "details.alignment", "")),
        side="party" if document["type"] == "character" else None,
        classes={c.name.lower(): c.level for c in actor.classes if c.level and c.subtype not in ("racial", "template")},
        feats=[feat.name for feat in feats],
        spells=list(dict.fromkeys(spell.name for spell in actor.of_type("spell"))),
    )
    _read_skills(builder, totals)
    _read_traits(builder, actor)
    read_attacks(builder, totals)
    _list_the_rest(builder, totals)
    builder.skip("features", [item.name for item in actor.of_type("feat") if item not in feats])
    builder.done()


def _read_skills(builder: CreatureBuilder, totals: Totals) -> None:
    skills = dig(totals.actor.fields, "skills", {})
    trained = {key: skill for key, skill in skills.items() if float(dig(skill, "rank") or dig(skill, "points") or 0)}
    found = {key: whole(skill.get("mod")) for key, skill in trained.items() if totals.stored}
    named = {key: VOCABULARY["foundry_skills"].get(key, "knowledge" if key.startswith("k") else key) for key in trained}
    best_last = sorted((total, named[key]) for key, total in found.items() if total is not None)
    builder.set(skills={name: total for total, name in best_last})
    builder.skip("skills whose totals the file lacks", [named[key] for key in trained if found.get(key) is None])


def _read_traits(builder: CreatureBuilder, actor: Actor) -> None:
    traits = dig(actor.fields, "traits", {})
    for key, lead in (("dr", "DR"), ("eres", "resistance to"), ("di", "immunity to"), ("ci", "immunity to")):
        for entry in _entries(traits.get(key), key):
            read_defences(builder, entry if entry.lower().startswith("dr ") else f"{lead} {entry}")
    for entry in _entries(traits.get("dv"), "dv"):
        read_defences(builder, f"vulnerability to {entry}")
    for one in maps_in(actor.fields.get("energyResistance")):
        energy = str(one.get("uid")).removeprefix("energy-")
        if one.get("immunity") or one.get("vulnerable"):
            read_defences(builder, f"{'immunity' if one.get('immunity') else 'vulnerability'} to {energy}")
        elif points := whole(one.get("value")):
            read_defences(builder, f"resistance to {_energy(energy)} {points}")
    reduction = dig(actor.fields, "damageReduction", {})
    for one in [{"uid": "-", "value": reduction.get("any")}, *maps_in(reduction.get("types"))]:
        if points := whole(one.get("value")):
            read_defences(builder, f"DR {points}/{one.get('uid')}")


def _energy(name: str) -> str:
    return "electricity" if name == "electric" else name


def _entries(trait: Any, key: str) -> list[str]:
    """A trait as prose. It may be text, a list, or a map with a list and custom text."""
    if isinstance(trait, dict):
        return _entries(trait.get("value"), key) + _entries(trait.get("custom"), key)
    if isinstance(trait, list):
        return [entry for one in trait for entry in _entries(_worded(one, key), key)]
    return [_energy(trait)] if trait else []


def _worded(entry: Any, key: str) -> Any:
    if not isinstance(entry, dict):
        return entry
    types = (" or " if entry.get("operator", True) else " and ").join(map(_energy, filter(None, entry["types"])))
    amount = whole(entry["amount"]) or entry["amount"]
    return f"{amount}/{types or '-'}" if key == "dr" else f"{types} {amount}"


def _list_the_rest(builder: CreatureBuilder, totals: Totals) -> None:
    actor = totals.actor
    if not actor.has_its_items:
        builder.skip("its items, of which the file holds only the ids. Export the actor from a world to get them")
    passing = [buff.name for buff in actor.of_type("buff") if buff.fields.get("active") and not buff.counts]
    builder.skip(f"running buffs, which its totals {'still include' if totals.stored else 'leave out'}", passing)
    builder.skip("changes that could not be worked out, from", totals.unread)
    builder.skip("combat changes of", [item.name for item in actor.items if item.fields.get("combatChanges")])
    builder.skip("equipment", [item.name for item in actor.items if item.type not in _SHOWN_ELSEWHERE])
