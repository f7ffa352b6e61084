"""Dispel checks: against a spell being cast, one running spell, or all in an area."""

from msgspec.structs import replace

from spellclock_protocol.definitions import Workings
from spellclock_protocol.events import Audience, Mention
from spellclock_protocol.records import Creature, Effect, Magic
from spellclock_protocol.values import Shape
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effects import end_effect, start_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.state import held
from spellclock_rules.engine.step import Aim, Routine, Scope
from spellclock_rules.engine.subjects import mention
from spellclock_rules.games.d20.attacks import Attack
from spellclock_rules.games.d20.checks import d20
from spellclock_rules.mechanics.dispelling import knows_of

from ...caster import Caster
from ...delivery import LASTS, is_foe
from .antimagic import RefreshField
from .auras import Aura, auras_in, auras_of, identified, makeup
from .checks import SKILLS, TABLES, skill_bonus
from .incoming import incoming, recognises
from .overmastering import Turning, take_over, turn_strike

chapter = Chapter()
chapter.keeps_ids("effects", "eom_contest.spells")

OVERMASTER_PENALTY = 5


class Attempt(Shape, frozen=True, kw_only=True):
    """What a Dispel Magic spell brings to its checks."""

    mp: int
    lists: tuple[str, ...] = ()
    """Those that it knows."""
    contingent: bool = False
    overmaster: Turning | None = None
    check_own: bool = False

    def penalty(self, magic: Magic, known: bool, mp: int) -> int:
        """What is added to a DC of 11 + caster level, with this much MP left."""
        parts = makeup(magic)
        return (self._unfamiliarity(magic) if known else 10) + max(0, parts.list_mp - mp) + 2 * parts.intense

    def _unfamiliarity(self, magic: Magic) -> int:
        if lists := makeup(magic).lists:
            known = [name in self.lists for name in lists]
            return 0 if all(known) else 5 if any(known) else 10
        actions = {action for tag in magic.tags for action in TABLES.schools.get(tag, ())}
        return 5 if any(name.split()[0] in actions for name in self.lists) else 10


def lists_known(caster: Caster) -> list[str]:
    return [*caster.lists, *(name for name, skill in SKILLS.items() if caster.ranks(skill))]


def _counter(play: Play, scope: Scope, id: str | None, attempt: Attempt) -> None:
    """Meet the spell that this one has interrupted."""
    spell = incoming(play)
    if spell is None or spell.scope.magic is None or id is None or id not in play.creatures:
        return
    magic, name = spell.scope.magic, spell.scope.name or "A spell"
    if spell.casting:
        play.then([Contest(attempt=attempt, spells=((spell.casting,),), mp=attempt.mp)], scope.but(subject=id))
        return
    known = attempt.contingent or recognises(play, id, name, magic, None)
    source = Mention(name=name, concealed=spell.scope.secret)
    if not _wins(play, id, attempt, magic, attempt.penalty(magic, known, attempt.mp), source, seen=True):
        return
    strike = play.agenda.pop(spell.place)
    if attempt.overmaster:
        turn_strike(play, id, strike, source, attempt.overmaster)
    else:
        play.tell("countered", "{creature} counters [{source}|a spell].", id, source=source)


@chapter.step
class Unravel(Routine, frozen=True, kw_only=True, tag="eom_unravel"):
    """Picks what a dispel is tried against."""

    attempt: Attempt
    effect: str | None = None
    touch: bool = False
    """A foe who bears the effect must be touched first."""
    reacting: bool = False
    """It was cast in reaction to a spell, and is tried against that."""

    def run(self, play: Play, scope: Scope) -> None:
        attempt, aim, id = self.attempt, scope.aim or Aim(), scope.caster
        if self.reacting:
            _counter(play, scope, scope.subject or id, attempt)
            return
        if attempt.contingent:
            id = aim.targets[0] if aim.area is None and len(aim.targets) == 1 else id
            if (spell := incoming(play)) and spell.scope.caster == scope.other:
                _counter(play, scope, id, attempt)
                return
        if self.effect is None:
            found = [aura.effects for aura in auras_in(play, aim) if aura.magic != scope.magic]
            own = [one for one in found if play.effects[one[0]].caster == id]
            others = [one for one in found if one not in own]
            spells = others if attempt.overmaster else found if attempt.check_own else own + others
        elif effect := play.effects.get(self.effect):
            if self.touch and effect.target and is_foe(play.caster(scope), play.creatures[effect.target]):
                play.then([Attack(touch=True, hit=(replace(self, touch=False),))], scope.but(subject=effect.target))
                return
            beside = {other for one in held(effect) for other in play.state.held_by[one]}
            spells = [aura.effects for aura in auras_of(play, beside | {self.effect}) if self.effect in aura.effects]
        else:
            spells = []
        dispeller = play.creatures.get(id or "")
        if dispeller and not any(_aware(dispeller, play.effects[one]) for spell in spells for one in spell):
            # Said of secret spells too, or its absence would give them away.
            play.tell("nothing_to_dispel", "{creature} knows of no magic there to dispel.", id, audience="owner")
        play.then([Contest(attempt=attempt, spells=tuple(spells), mp=attempt.mp)], scope.but(subject=id))


@chapter.step
class Contest(Routine, frozen=True, kw_only=True, tag="eom_contest"):
    """The subject checks against the first of these spells, and goes on while MP remain."""

    attempt: Attempt
    spells: tuple[tuple[str, ...], ...]
    mp: int

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.subject
        if not self.spells or id is None or id not in play.creatures:
            return
        mp = self.mp
        for aura in auras_of(play, [one for one in self.spells[0] if one in play.effects])[:1]:
            if play.effects[aura.effects[0]].caster == id and not self.attempt.check_own:
                _dispel(play, scope, id, aura)
            elif self._beats(play, id, aura):
                if self.attempt.overmaster:
                    take_over(play, id, aura, self.attempt.overmaster)
                    return
                _dispel(play, scope, id, aura)
                mp -= makeup(aura.magic).list_mp
        if mp > 0:
            play.then([replace(self, spells=self.spells[1:], mp=mp)], scope)

    def _beats(self, play: Play, id: str, aura: Aura) -> bool:
        first, creature = aura.effects[0], play.creatures[id]
        effect = play.effects[first]
        seen = _aware(creature, effect)
        if self.attempt.contingent or effect.caster == id:
            known = True
        elif effect.kind == "casting":
            known = seen and recognises(play, id, aura.name, aura.magic, first)
        else:
            known = any(identified(play.effects[one], creature.key) for one in aura.effects)
        penalty = self.attempt.penalty(aura.magic, known, self.mp)
        return _wins(play, id, self.attempt, aura.magic, penalty, mention(first, effect), seen=seen)


def _aware(creature: Creature, effect: Effect) -> bool:
    return bool(identified(effect, creature.key)) or knows_of(creature, effect)


def _wins(play: Play, id: str, attempt: Attempt, magic: Magic, penalty: int, source: Mention, *, seen: bool) -> bool:
    """A check against a spell that its maker knows nothing of is rolled in secret."""
    bonus = skill_bonus(play, id, "dispel_magic", attempt.mp) - OVERMASTER_PENALTY * bool(attempt.overmaster)
    rolled = d20(play, bonus, "a Dispel Magic check", play.creatures[id] if seen else None)[1]
    against = magic.caster_level + penalty
    if attempt.overmaster:  # A tie goes to the higher bonus.
        dc = d20(play, against, "a caster level check", None)[1] + (bonus <= against)
    else:
        dc = 11 + against
    say = "{creature} {outcome} a Dispel Magic check[ against {source}][ ({roll}, DC {dc})| ({roll})]."
    outcome = "makes" if rolled >= dc else "fails"
    audience: Audience | None = None if seen else "gm"
    play.tell("dispel_check", say, id, source=source, audience=audience, outcome=outcome, secret={"dc": dc})
    return rolled >= dc


def _dispel(play: Play, scope: Scope, id: str, aura: Aura) -> None:
    say: str | None = "{source} is dispelled."
    for one in aura.effects:
        effect = play.effects.get(one)
        if effect is None or effect.undispellable:
            continue
        if effect.kind == "casting":
            end_effect(play, one, "{source} is countered.")
        elif effect.ends is None and not effect.concentration and effect.parent is None:
            _suppress(play, scope, id, one)
        else:
            end_effect(play, one, say, expired=True)
            say = None
            parent = play.effects.get(effect.parent or "")
            if parent and parent.concentration and parent.magic == effect.magic:
                end_effect(play, effect.parent or "", None)


def _suppress(play: Play, scope: Scope, id: str, permanent: str) -> None:
    effect, seconds = play.effects[permanent], scope.values[LASTS]
    refresh = (RefreshField(field=permanent),)
    workings = Workings(on_end=refresh, dismissible=True, secret=not _aware(play.creatures[id], effect))
    by = start_effect(play, scope, scope.name or "Dispel Magic", workings, effect.target or id, seconds)
    play.change_effect(permanent, suppressed_by=(*effect.suppressed_by, by))
    play.then(refresh, scope)
    say = "{source} is permanent, and is only suppressed."
    play.tell("suppressed", say, effect.target, source=mention(permanent, effect), audience="source")
