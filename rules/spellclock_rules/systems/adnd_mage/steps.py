"""Steps for the clouds and for Permanency. Packs may write them too."""

from typing import ClassVar

from spellclock_protocol.values import Name, Steps

from ...engine.chapter import Chapter
from ...engine.effect_state import EffectState
from ...engine.play import Play
from ...engine.state import held
from ...engine.step import Scope, Step
from ...engine.subjects import effects_by
from ...games.adnd.checks import MagicResistance
from ...games.adnd.terms import UNLIVING

chapter = Chapter()


class Inhaled(EffectState, frozen=True, kw_only=True):
    """The creatures that breathed a cloud in its latest round."""

    key: ClassVar[str] = "inhaled"

    second: int
    keys: tuple[str, ...]


@chapter.step
class Inhale(Step, frozen=True, kw_only=True, tag="inhale"):
    """In a cloud: run steps on a subject inside that breathes and does not resist, at most once a round."""

    then: Steps = ()
    """Left out, those of the `inhale` in this effect's `each_round`."""

    def run(self, play: Play, scope: Scope) -> None:
        id, creature, now = scope.effect or "", play.subject(scope), play.state.clock.seconds
        cloud = play.effects.get(id)
        if cloud is None or scope.subject not in held(cloud):
            return
        last = Inhaled.of(cloud)
        inhaled = last.keys if last and last.second == now else ()
        if creature.key in inhaled or creature.type in UNLIVING or "poison" in creature.immunities:
            return
        Inhaled(second=now, keys=(*inhaled, creature.key)).store(play, id)
        each_round = map(play.rules.load_step, cloud.each_round)
        steps = self.then or next((step.then for step in each_round if isinstance(step, Inhale)), ())
        play.then([MagicResistance(then=steps)], scope)


@chapter.step
class MakePermanent(Step, frozen=True, kw_only=True, tag="make_permanent"):
    """Take the end off the caster's latest spell on the subject that has this tag, for a point of Constitution."""

    tag: Name
    otherwise: Steps = ()
    """Run if there is none."""

    def run(self, play: Play, scope: Scope) -> None:
        for id, effect in reversed(effects_by(play, scope.caster or "").items()):
            if self.tag in effect.tags and effect.target == scope.subject and effect.ends is not None:
                play.change_effect(id, ends=None)
                play.tell(
                    "permanent",
                    "{spell} is now permanent, and {creature} loses a point of Constitution.",
                    scope.subject,
                    spell=effect.name,
                )
                drain = play.subject(scope).ability_drain
                play.change(scope.subject or "", ability_drain=drain | {"con": drain.get("con", 0) + 1})
                return
        play.then(self.otherwise, scope)
