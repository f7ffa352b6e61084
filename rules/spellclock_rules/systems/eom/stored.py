"""What learned, written and stored spells share: a name or a design, study, and the check to cast another's."""

from ...engine.casting import lose_spell
from ...engine.chapter import Chapter
from ...engine.play import Play
from ...engine.step import CreatureRoutine, Scope
from ...engine.steps.bodily import Damage
from ...engine.timing.downtime import check_can_work, start_work, work_of
from ...games.d20.checks import d20
from ...games.d20.numbers import Numbers
from .caster import Caster
from .draft import Draft
from .drafting import find_plan
from .plan import Plan
from .source import Source

chapter = Chapter()

MISHAP_MARGIN = 5


def plan_of(play: Play, spell: str | Plan, caster: Caster | None = None) -> Plan:
    return find_plan(play, caster, spell) if isinstance(spell, str) else spell


def as_written(play: Play, spell: str | Plan, caster: Caster | None = None) -> Draft:
    """Priced as a signature spell. Without a caster, nobody's feats count."""
    return Draft(Source(plan_of(play, spell, caster), signature=True), play, caster)


def begin_study(play: Play, id: str, name: str, busy: str, seconds: int, outcome: object) -> None:
    """`busy` says what a caster is doing who has already begun this study."""
    student = play.creatures[id]
    check_can_work(play, student, "study")
    play.rule(all(play.effects[work].name != name for work in work_of(play, id)), f"{student.name} is already {busy}.")
    start_work(play, id, name, seconds, outcome)


def knows_all(draft: Draft, caster: Caster) -> bool:
    """A magical skill is known as far as its ranks go."""
    return all(
        caster.ranks(part.type.skill) >= max(1, part.mp) if part.type.skill else caster.knows(part.name)
        for part in draft.parts
    )


def mastery_bonus(draft: Draft, caster: Caster) -> int:
    """For a spell whose lists are all of one action type, or one subject, that the caster has mastered."""
    topics = [{part.type.family, part.subject} for part in draft.parts]
    return 2 * bool(topics and any(caster.is_master(topic) for topic in set.intersection(*topics)))


@chapter.step
class Wrangle(CreatureRoutine, frozen=True, kw_only=True, tag="eom_wrangle"):
    """A caster level check, or the scope's casting is lost."""

    dc: int
    bonus: int = 0
    mishap: int = 0
    """The damage for failing badly."""

    def run(self, play: Play, scope: Scope) -> None:
        if scope.effect is None or scope.effect not in play.effects:
            return
        id, creature = scope.subject or "", play.subject(scope)
        bonus = Caster(creature).level + Numbers(play, id).total("caster_level") + self.bonus
        short = self.dc - d20(play, bonus, "a caster level check", creature)[1]
        say = "{creature} {outcome} a caster level check for {source}[ ({roll}, DC {dc})]."
        facts = {"dc": self.dc, "made": short <= 0, "outcome": "fails" if short > 0 else "makes"}
        play.tell("caster_level_check", say, id, scope, audience="owner", private=facts)
        if short > 0:
            lose_spell(play, scope.effect)
        if short >= MISHAP_MARGIN and self.mishap:
            play.then([Damage(amount=self.mishap)], Scope(subject=id, name="A mishap"))
