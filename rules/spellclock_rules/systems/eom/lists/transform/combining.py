"""Several creatures in one body."""

from typing import ClassVar

from spellclock_protocol.values import Modifier
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Aim, Routine, Scope, Signal
from spellclock_rules.engine.steps.lasting import StartEffect
from spellclock_rules.games.d20.checks import SavingThrow
from spellclock_rules.games.d20.numbers import ability_modifier
from spellclock_rules.games.d20.terms import ABILITIES, SAVES

from ...unleashing import Resist
from ..move.absence import Reappear
from .bodies import base_attack
from .purchases import Change

chapter = Chapter()


@chapter.step
class Absorb(Routine, frozen=True, kw_only=True, tag="transform_absorb"):
    """An unwilling guest has both a Fortitude and a Will save."""

    per_creature: ClassVar[bool] = True
    guest: str
    change: Change

    def run(self, play: Play, scope: Scope) -> None:
        guest = play.creatures.get(self.guest)
        if guest is None:
            return
        merge: object = Merge(host=scope.subject or "")
        if not self.change.suits(play, play.caster(scope), guest):
            if not self.change.buys.force_change:
                return
            merge = Resist(save="fort", then=(SavingThrow(save="will", fail=(merge,)),))
        play.then([merge], scope.but(subject=self.guest, aim=Aim(targets=(self.guest,))))


@chapter.step
class Merge(Routine, frozen=True, kw_only=True, tag="transform_merge"):
    """The one body has the better of each score, save and attack bonus."""

    per_creature: ClassVar[bool] = True
    host: str

    def run(self, play: Play, scope: Scope) -> None:
        id, guest, host = scope.subject or "", play.subject(scope), play.creatures.get(self.host)
        if host is None or scope.effect not in play.effects:
            return
        mine, theirs = (_traits(play, one) for one in (self.host, id))
        gains = tuple(
            Modifier(stat=name, value=theirs[name] - mine[name]) for name in mine if theirs[name] > mine[name]
        )
        name = f"Merged with {guest.name[:80]}"
        play.then([StartEffect(name=name, modifiers=gains, linked=True)], scope.but(subject=self.host))
        apart = Emerge(guest=id)
        play.then([StartEffect(conditions=("merged",), linked=True, on_end=(apart,))], scope)
        play.change(id, at=host.at, elevation=host.elevation)


@chapter.on("approaches")
def keep_together(play: Play, signal: Signal) -> None:
    """A guest is wherever its host is, so that its spells have the body's range."""
    host = play.creatures[signal.creature]
    for id in sorted(play.state.held_by[signal.creature]) if "transformed" in host.conditions else ():
        for other in sorted(play.state.depending[id]):
            effect = play.effects[other]
            if "merged" in effect.conditions and effect.target:
                play.change(effect.target, at=host.at, elevation=host.elevation, map=host.map)


def _traits(play: Play, id: str) -> dict[str, int]:
    """Scores, and what levels give before scores are added."""
    creature = play.creatures[id]
    traits = {name: creature.stats.get(name, 10) for name in ABILITIES}
    traits |= {save: creature.stats[save] - ability_modifier(creature, ability) for save, ability in SAVES.items()}
    return traits | {"attack": base_attack(play, id)}


@chapter.step
class Emerge(Routine, frozen=True, kw_only=True, tag="transform_emerge"):
    clockwork: ClassVar[bool] = True
    guest: str

    def run(self, play: Play, scope: Scope) -> None:
        if guest := play.creatures.get(self.guest):
            play.change(self.guest, at=None)
            play.then([Reappear(creature=self.guest, at=guest.at)])
