"""Calling a spirit, which may resist."""

from msgspec.structs import replace

from spellclock_protocol.definitions import Profile, Weapon
from spellclock_protocol.values import Duration

from ...engine.chapter import Chapter
from ...engine.play import Play
from ...engine.spell import spelling
from ...engine.step import Routine, Scope
from ...engine.steps.flow import Ask
from ...games.d20.checks import d20
from ...mechanics.summoning import Summon
from .sheet import caster_of

chapter = Chapter()

DICE_PER_GRADE = 4
_ASKED = ("hit_dice", "cr", "hp", "ac", "will", "attack", "damage")


@chapter.step
class Call(Routine, frozen=True, kw_only=True, tag="realms_call"):
    """Summon a creature from the caster's `summons`, or else one whose numbers the GM gives."""

    creature: str | None = None
    seconds: int | None = None
    answered_for: bool = False

    def run(self, play: Play, scope: Scope) -> None:
        caster = caster_of(play, play.caster(scope))
        if caster is None:
            return
        most_dice, most_cr = DICE_PER_GRADE * scope.values["grade"], caster.sheet.ranks
        known = {spelling(name): one for name, one in caster.sheet.summons.items()}
        if self.answered_for:
            cr, profile = scope.values["cr"], self._described(scope.values)
        elif listed := known.get(spelling(self.creature or "")):
            cr, profile = listed.cr, listed.creature
        else:
            text = f"Give the numbers of {self.creature or 'what answers'}: at most {most_dice} HD and CR {most_cr}."
            play.then([Ask(text=text, numbers=_ASKED, then=(replace(self, answered_for=True),))], scope)
            return
        dice = profile.hit_dice or sum(profile.classes.values()) or 1
        if dice > most_dice or cr > most_cr:
            say = "[{source}|The spell] calls up to {most_dice} HD and CR {most_cr}, not {dice} HD and CR {cr}."
            limits = {"most_dice": most_dice, "most_cr": most_cr, "dice": dice, "cr": cr}
            play.tell("summons_failed", say, scope.caster, scope, audience="owner", private=limits)
        else:
            self._compel(play, scope, profile)

    def _described(self, numbers: dict[str, int]) -> Profile:
        attack = Weapon(name="attack", bonus=numbers["attack"], damage=max(0, numbers["damage"]))
        return Profile(
            name=self.creature or "Summoned spirit",
            hp=max(1, numbers["hp"]),
            hit_dice=max(1, numbers["hit_dice"]),
            ac=numbers["ac"],
            saves={"will": numbers["will"]},
            attacks=(attack,),
        )

    def _compel(self, play: Play, scope: Scope, profile: Profile) -> None:
        assert scope.magic is not None and scope.magic.dc is not None
        face, rolled = d20(play, profile.saves.get("will", 0), "a Will save", None)
        resists = face == 20 or (face > 1 and rolled >= scope.magic.dc)
        say = "{name} {outcome} {creature}'s call[ ({roll})]."
        play.tell("summons", say, scope.caster, name=profile.name, outcome="resists" if resists else "yields to")
        if not resists:
            spirit = replace(profile, subtypes=tuple(dict.fromkeys((*profile.subtypes, "spirit"))))
            duration = None if self.seconds is None else Duration(seconds=self.seconds)
            play.then([Summon(creature=spirit, duration=duration)], scope)
