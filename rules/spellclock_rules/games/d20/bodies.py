"""How a creature's entered totals follow a change of size or of ability scores."""

from msgspec.structs import replace

from spellclock_protocol.definitions import Profile, Weapon
from spellclock_protocol.values import Size

from .numbers import modifier_of
from .terms import ABILITIES, SAVES, SIZE_MODIFIER, SKILLS


def own_modifier(profile: Profile, ability: str) -> int:
    return modifier_of(profile.abilities.get(ability) or 10)


def rescaled(own: Profile, size: Size, abilities: dict[str, int]) -> Profile:
    new = replace(own, size=size, abilities=own.abilities | abilities)
    shift = {name: own_modifier(new, name) - own_modifier(own, name) for name in ABILITIES}
    bulk = SIZE_MODIFIER[size] - SIZE_MODIFIER[own.size or "medium"]
    return replace(
        new,
        saves={save: value + shift[SAVES[save]] for save, value in own.saves.items()},
        skills={skill: value + shift.get(SKILLS.get(skill, ""), 0) for skill, value in own.skills.items()},
        init=_plus(own.init, shift["dex"]),
        ac=_plus(own.ac, shift["dex"] + bulk),
        touch_ac=_plus(own.touch_ac, shift["dex"] + bulk),
        flat_footed_ac=_plus(own.flat_footed_ac, bulk),
        attacks=tuple(_wielded(weapon, shift, bulk) for weapon in own.attacks),
    )


def _plus(total: int | None, change: int) -> int | None:
    return None if total is None else total + change


def _wielded(weapon: Weapon, shift: dict[str, int], bulk: int) -> Weapon:
    if weapon.range:
        return replace(weapon, bonus=weapon.bonus + shift["dex"] + bulk)
    damage = f"{weapon.damage}{shift['str']:+}" if shift["str"] else weapon.damage
    return replace(weapon, bonus=weapon.bonus + shift["str"] + bulk, damage=damage)
