"""What the magical skills share: their tables, and their checks."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from spellclock_protocol.events import Audience
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Shape
from spellclock_rules.engine.creatures.modifiers import total
from spellclock_rules.engine.data import load
from spellclock_rules.engine.game import Line
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.spell import Spell
from spellclock_rules.engine.step import Scope
from spellclock_rules.engine.words import spoken
from spellclock_rules.games.d20.checks import d20
from spellclock_rules.games.d20.numbers import Numbers, has_feat

from ...caster import Caster
from ...draft import Draft
from ...terms import MAGICAL_SKILLS

SKILLS = {spoken(skill).title(): skill for skill in MAGICAL_SKILLS}
"""By the names that they have in a design."""
DETECTIONS = ("Divination", "Scry", "Spellcraft")
SPECIALIST_RANKS = 5
_FEATS = {skill: f"{skill.partition('_')[0]} specialist" for skill in MAGICAL_SKILLS}
WELL_MADE = 10
"""The margin at which a check tells more."""


class Use(Shape, frozen=True, kw_only=True):
    dc: int
    mp: int
    further: int = 0
    answers: tuple[str, ...] = ()
    understands: str = ""


class Tables(Shape, frozen=True, kw_only=True):
    divination: dict[str, Use]
    spellcraft: dict[str, Use]
    vision: dict[str, Use]
    familiarity: dict[str, Use]
    connection: dict[str, int]
    time: dict[str, int]
    schools: dict[str, tuple[str, ...]]


TABLES = load(__package__, "tables.toml", Tables)


def joint_dc(dcs: Sequence[int]) -> int:
    """One check for several uses of a skill: the hardest, and 2 for each of the others."""
    return max(dcs) + 2 * (len(dcs) - 1)


def skill_bonus(play: Play, id: str, skill: str, mp: int = 0, against: Iterable[str] = ()) -> int:
    """A spell from a book, an item or a contingency lends as many ranks as it has MP."""
    caster = Caster(play.creatures[id])
    ranks = caster.ranks(skill)
    lines = Numbers(play, id).lines(skill, frozenset(against))
    bonus = total(line for line in lines if not _infused(line)) + max(0, mp - ranks)
    if skill not in caster.creature.skills:  # An entered total has these in it.
        bonus += ranks + 3 * caster.feat(f"Skill Focus ({spoken(skill)})")
    return bonus


def _infused(line: Line) -> bool:
    return line.value > 0 and bool(line.effect and line.effect.magic and "infuse" in line.effect.magic.tags)


def is_specialist(creature: Creature, skill: str) -> bool:
    """Of Dispel, Divination or Scry Specialist."""
    if not creature.feats:
        return False
    return has_feat(creature, _FEATS[skill]) and creature.sheet.get("ranks", {}).get(skill, 0) >= SPECIALIST_RANKS


def misled(play: Play, id: str, face: int) -> bool:
    """After a failed check: a natural 1, and then a failed DC 5 Wisdom check, bring a false answer."""
    return face == 1 and d20(play, Numbers(play, id).modifier("wis"), "a Wisdom check", None)[1] < 5


def tell_check(play: Play, scope: Scope, id: str, skill: str, rolled: int, dc: int, *, secret: bool = False) -> None:
    say = "{creature} rolls {total} on a {skill} check[ ({roll}, DC {dc})| ({roll})]."
    audience: Audience = "gm" if secret else "owner"
    play.tell("skill_check", say, id, scope, audience=audience, skill=skill, total=rolled, secret={"dc": dc})


def subjects_of(play: Play, scope: Scope) -> tuple[str, ...]:
    """Those aimed at, or the caster of a spell that was not aimed."""
    aimed = scope.aim and (scope.aim.targets or scope.aim.area)
    ids = scope.aim.targets if aimed and scope.aim else (scope.caster or "",)
    return tuple(id for id in ids if id in play.creatures)


def needing_no_aim(draft: Draft, spell: Spell) -> Spell:
    """Other lists need their aim, and a contingency needs somewhere to wait."""
    free = len(draft.parts) == 1 and not (draft.plan.contingency or draft.manner.charge)
    return replace(spell, may_go_unaimed=True) if free else spell
