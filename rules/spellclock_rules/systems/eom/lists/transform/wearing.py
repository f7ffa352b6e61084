"""A creature wears the form of the newest Transform that acts on it. Its own waits in its memory."""

from typing import ClassVar

import msgspec
from msgspec.structs import replace

from spellclock_protocol.definitions import Profile, Workings
from spellclock_protocol.patch import merge
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Plain
from spellclock_rules.engine.chapter import Blow, Chapter, Upkeep
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Routine, Scope, Signal
from spellclock_rules.engine.subjects import effects_on

from .bodies import BODY

chapter = Chapter()

TRUE_FORM = "true_form"


def body_of(profile: Profile) -> Plain:
    """As it is stored."""
    plain = msgspec.to_builtins(Profile(name=profile.name, hp=1, **{name: getattr(profile, name) for name in BODY}))
    return dict(plain)


def _in_body(creature: Creature, body: Plain) -> Creature:
    profile = msgspec.convert(body, Profile)
    return replace(creature, **{name: getattr(profile, name) for name in BODY})


def true_form(creature: Creature) -> Creature:
    """Its `max_hp` is without what effects add."""
    if TRUE_FORM in creature.memory:
        return _in_body(creature, creature.memory[TRUE_FORM])
    return replace(creature, max_hp=creature.max_hp - creature.bonus_hp)


@chapter.step
class Refit(Routine, frozen=True, kw_only=True, tag="transform_refit"):
    """Hit points change in ratio, both ways."""

    per_creature: ClassVar[bool] = True
    for_the_dead: ClassVar[bool] = True
    clockwork: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        id, creature = scope.subject or "", play.subject(scope)
        bodies = [effect.memory["body"] for effect in effects_on(play, id).values() if "body" in effect.memory]
        worn = bodies[-1] if bodies and creature.health != "dead" else None
        if worn is None and TRUE_FORM not in creature.memory:
            return
        own = true_form(creature)
        new = _in_body(creature, worn) if worn else own
        most = max(1, new.max_hp + creature.bonus_hp)
        hp = creature.hp if creature.hp <= 0 else max(1, round(creature.hp * most / creature.max_hp))
        changes = {name: getattr(new, name) for name in BODY} | {"max_hp": most, "hp": hp}
        if creature.health == "dead" and "dead" not in creature.states:  # An undead form dies at 0; so does its wearer.
            changes["states"] = (*creature.states, "dead")
        play.change(id, **changes)
        play.remember(id, **{TRUE_FORM: body_of(own) if worn else None})


# Antimagic and death take the condition away without ending the effect.
chapter.upkeep.append(Upkeep("Form", lambda one: "transformed" in one.conditions, Workings(on_end=(Refit(),))))


@chapter.on("condition")
def resume_form(play: Play, signal: Signal) -> None:
    if signal.word == "transformed":
        play.then([Refit()], Scope(subject=signal.creature))


def edit_true_form(play: Play, id: str, edits: Plain) -> None:
    """For a creature in another form: merge these fields into the body that it will return to."""
    own = msgspec.to_builtins(play.creatures[id].memory[TRUE_FORM])
    body = merge(own, {name: value for name, value in edits.items() if name in BODY})
    profile = msgspec.convert(body, Profile)
    play.remember(id, **{TRUE_FORM: body_of(replace(profile, size=profile.size or "medium"))})


@chapter.dealt_damage_rule
def intangible(play: Play, scope: Scope, creature: Creature, blow: Blow) -> Blow:
    attacker = play.caster(scope)
    if "intangible" not in creature.conditions or attacker is None or "intangible" in attacker.conditions:
        return blow
    if not (scope.magic or "magic" in blow.tags):
        return blow.changed_to(0, "intangible")
    if blow.type != "force" and play.roll("1d100", "passing through") <= 50:
        return blow.changed_to(0, "it passes through")
    return blow
