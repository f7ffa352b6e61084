"""What a creature that a charm has confused does on its turn."""

from typing import ClassVar

from spellclock_protocol.values import Duration
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Routine, Scope, Signal
from spellclock_rules.engine.steps.lasting import StartEffect
from spellclock_rules.engine.subjects import effects_on, scope_of

chapter = Chapter()


def _confusion(play: Play, id: str) -> str | None:
    if "confused" not in play.creatures[id].conditions:
        return None
    effects = effects_on(play, id).items()
    return next((other for other, one in effects if "mood" in one.memory and "confused" in one.conditions), None)


@chapter.on("attacked")
def remember_attacker(play: Play, signal: Signal) -> None:
    if (id := _confusion(play, signal.creature)) and (attacker := play.creatures.get(signal.other or "")):
        play.note(id, attacker=attacker.key)


@chapter.on("turn_start")
def act_at_random(play: Play, signal: Signal) -> None:
    if id := _confusion(play, signal.creature):
        play.then([Muddle()], scope_of(play, id, play.effects[id]))


@chapter.step
class Muddle(Routine, frozen=True, kw_only=True, tag="charm_muddle"):
    per_creature: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        id, own, now = scope.subject, scope.effect or "", play.state.clock.seconds
        if own not in play.effects:
            return
        memory = play.effects[own].memory
        if attacker := play.state.ids.get(memory.get("attacker", "")):
            play.note(own, attacker=None)
            play.tell("confusion", "{creature} must attack [{actor}|its attacker].", id, actor=attacker)
            return
        face = 1 if now < memory.get("wanders_until", 0) else play.roll("1d10", "confusion", by=play.subject(scope))
        if face == 1:
            if now >= memory.get("wanders_until", 0):
                play.note(own, wanders_until=now + 60)
            play.tell("confusion", "{creature} wanders away.", id)
        elif face <= 6:
            play.tell("confusion", "{creature} does nothing.", id)
            play.then([StartEffect(conditions=("dazed",), duration=Duration(rounds=1), linked=True)], scope)
        elif face <= 9:
            play.tell("confusion", "{creature} must attack the nearest creature.", id)
        else:
            play.tell("confusion", "{creature} acts as it likes.", id)
