"""What the clouds and Permanency need beyond the general steps."""

from spellclock_protocol.values import Name, Steps

from ...engine.chapter import Chapter, Nature
from ...engine.play import Play
from ...engine.step import Scope, Step
from ...engine.subjects import effects_by
from ...games.adnd.terms import UNLIVING

chapter = Chapter()


@chapter.tag_rule
def poisonable(creature: Nature) -> tuple[str, ...]:
    return () if creature.type in UNLIVING or "poison" in creature.immunities else ("poisonable",)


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
                say = "{spell} is now permanent, and {creature} loses a point of Constitution."
                play.tell("permanent", say, scope.subject, spell=effect.name)
                drain = play.subject(scope).ability_drain
                play.change(scope.subject or "", ability_drain=drain | {"con": drain.get("con", 0) + 1})
                return
        play.then(self.otherwise, scope)
