"""Side effects on the place itself: hot ground, slick ground, and snuffed lights."""

from collections.abc import Iterator

from spellclock_rules.engine.effects import end_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Routine, Scope
from spellclock_rules.engine.steps.bodily import Damage, GiveCondition
from spellclock_rules.engine.steps.flow import Ask, Foil, If
from spellclock_rules.games.d20.checks import SavingThrow, caster_level_check, d20
from spellclock_rules.mechanics.dispelling import effects_within

from ...draft import Draft
from ...running import Hazard
from ...unleashing import lasting
from .purchases import Bolt
from .striking import chapter
from .tables import TABLES


def ground_effects(bolt: Bolt, draft: Draft) -> Iterator[object]:
    level, rule = bolt.buys.side_effect, TABLES.side_effects.get(bolt.element)
    if level == "ambient" or rule is None:
        return
    numbers = rule.at(level)
    if bolt.element == "shadow":
        yield Ask(text=f"Plain lights there, as bright as {numbers['light']}, go out.")
        if level != "mild":
            yield Extinguish()
    elif bolt.element == "lava" and draft.plan.has_area:
        heat = Damage(amount=f"{numbers['nearby'] + numbers['touching']}d6", type="lava")
        yield lasting(draft, name=f"{draft.name[:80]} (hot ground)", tags=("baking",), every=6, each_round=(heat,))
    elif bolt.element == "ooze" and draft.plan.has_area:
        fall = SavingThrow(save="ref", fail=(GiveCondition(condition="prone"), Foil()))
        slip = If(largest=numbers["largest"], then=(fall,))
        name = f"{draft.name[:80]} (slick ground)"
        yield lasting(draft, name=name, tags=("slime",), on_enter=(slip,), then=(Hazard().kept(),))


@chapter.step
class Extinguish(Routine, frozen=True, kw_only=True, tag="evoke_extinguish"):
    """Opposes each spell tagged `light` that lies on a victim or overlaps the area."""

    def run(self, play: Play, scope: Scope) -> None:
        if scope.aim is None or scope.magic is None:
            return
        for id, light in effects_within(play, scope.aim).items():
            if id in play.effects and light.magic and "light" in light.tags:
                shadow = caster_level_check(play, scope.but(secret=True)) + scope.magic.details["mp"]
                bonus = light.magic.caster_level + light.magic.details.get("mp", 2 * light.magic.level)
                if shadow > d20(play, bonus, "a caster level check", None)[1]:
                    end_effect(play, id, "{source} is snuffed out.")
                else:
                    play.tell("light_holds", "{spell} shines on.", audience="gm", spell=light.name)
