"""Weapons that a spell makes or changes for a time."""

import re
from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, to_builtins
from msgspec.structs import replace

from spellclock_protocol.definitions import Weapon, Workings
from spellclock_protocol.values import Duration, Name, Words

from ..engine.chapter import Chapter
from ..engine.effects import start_effect
from ..engine.play import Play
from ..engine.step import ClockworkRoutine, Scope, Step
from .forms import TRUE_FORM, edit_true_form, true_form

chapter = Chapter()
chapter.keeps_ids("creatures", "take_weapon.creature", "restore_weapon.creature")

Weapons = tuple[Weapon, ...]

_CREATED = "created"
_MOST_WEAPONS = 50
_MOST_STEPS = 100
_NAME = re.compile(r"\b[a-z_]+\b")


@chapter.step
class GiveWeapon(Step, frozen=True, kw_only=True, tag="give_weapon"):
    """Put a weapon first among the subject's attacks. It is tagged `created`."""

    weapon: Weapon
    duration: Duration | None = None
    """Left out, it lasts as long as the effect whose step this is."""

    def run(self, play: Play, scope: Scope) -> None:
        id, weapon = scope.subject or "", replace(self.weapon, tags=(*self.weapon.tags[:499], _CREATED))
        if isinstance(weapon.damage, str):  # An attack knows nothing of the spell, so its numbers are written in.
            numbers = play.numbers(scope)
            weapon = replace(weapon, damage=_NAME.sub(lambda name: str(numbers.get(name[0], name[0])), weapon.damage))
        if len(play.subject(scope).attacks) < _MOST_WEAPONS:
            _edit(play, id, lambda weapons: (weapon, *weapons)[:_MOST_WEAPONS])
            _undo_later(play, scope, self.duration, TakeWeapon(creature=id, name=weapon.name))


@chapter.step
class TakeWeapon(ClockworkRoutine, frozen=True, kw_only=True, tag="take_weapon"):
    creature: str
    name: str

    def run(self, play: Play, scope: Scope) -> None:
        _edit(play, self.creature, _swap(lambda one: one.name == self.name and _CREATED in one.tags, lambda one: ()))


@chapter.step
class ChangeWeapon(Step, frozen=True, kw_only=True, tag="change_weapon"):
    """Give a tag, such as `keen` or `silver`, to the first of the subject's weapons that lacks it."""

    tag: Name
    unless: Words = ()
    """Pass over weapons with one of these tags or damage types."""
    threat_times: Annotated[int, Meta(ge=1, le=10)] = 1
    """Multiplies its threat range."""
    duration: Duration | None = None
    """Left out, it lasts as long as the effect whose step this is."""

    def run(self, play: Play, scope: Scope) -> None:
        id, weapon = scope.subject or "", next(filter(self._suits, play.subject(scope).attacks), None)
        if weapon is None:
            play.tell("unaffected", "{creature} has no weapon that [{source}|the spell] can change.", id, scope)
            return
        threat = max(2, 21 - self.threat_times * (21 - weapon.threat))
        changed = replace(weapon, threat=threat, tags=(*weapon.tags, self.tag))
        _edit(play, id, _swap(weapon.__eq__, lambda one: (changed,)))
        restore = RestoreWeapon(creature=id, name=weapon.name, tag=self.tag, widened=weapon.threat - threat)
        _undo_later(play, scope, self.duration, restore)

    def _suits(self, weapon: Weapon) -> bool:
        return {self.tag, *self.unless}.isdisjoint((weapon.type, *weapon.tags))


@chapter.step
class RestoreWeapon(ClockworkRoutine, frozen=True, kw_only=True, tag="restore_weapon"):
    creature: str
    name: str
    tag: str
    widened: int = 0
    """What it added to the threat range, so that changes which overlap may end in any order."""

    def run(self, play: Play, scope: Scope) -> None:
        _edit(play, self.creature, _swap(lambda one: one.name == self.name and self.tag in one.tags, self._restored))

    def _restored(self, weapon: Weapon) -> Weapons:
        tags = tuple(tag for tag in weapon.tags if tag != self.tag)
        return (replace(weapon, threat=min(20, weapon.threat + self.widened), tags=tags),)


def _swap(wanted: Callable[[Weapon], bool], instead: Callable[[Weapon], Weapons]) -> Callable[[Weapons], Weapons]:
    """An edit that replaces the first wanted weapon."""

    def edit(weapons: Weapons) -> Weapons:
        at = next((at for at, weapon in enumerate(weapons) if wanted(weapon)), None)
        return weapons if at is None else (*weapons[:at], *instead(weapons[at]), *weapons[at + 1 :])

    return edit


def _edit(play: Play, id: str, edit: Callable[[Weapons], Weapons]) -> None:
    """In a changed form, the true one is edited too, since its weapons come back with it."""
    if creature := play.creatures.get(id):
        play.change(id, attacks=edit(creature.attacks))
        if TRUE_FORM in creature.memory:
            edit_true_form(play, id, {"attacks": to_builtins(edit(true_form(creature).attacks))})


def _undo_later(play: Play, scope: Scope, duration: Duration | None, undo: TakeWeapon | RestoreWeapon) -> None:
    running = None if duration else play.effect(scope)
    if running and running.target == scope.subject and len(running.on_end) < _MOST_STEPS:
        play.change_effect(scope.effect or "", on_end=(*running.on_end, to_builtins(undo)))
        return
    workings, seconds = Workings(text=undo.name, on_end=(undo,)), play.seconds(duration, scope) if duration else None
    parent = scope.effect if running else None
    start_effect(play, scope, scope.name or undo.name, workings, undo.creature, seconds, parent=parent)
