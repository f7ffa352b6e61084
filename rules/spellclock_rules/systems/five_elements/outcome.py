"""What a successful spell does. Once cast it is out of its mage's hands: nothing here can be dismissed."""

from typing import ClassVar

from spellclock_protocol.definitions import Profile, Reduction, Weapon
from spellclock_protocol.records import Cover
from spellclock_protocol.values import Modifier

from ... import grid
from ...engine.casting import Strike
from ...engine.chapter import Chapter
from ...engine.effects import end_effect
from ...engine.play import Play
from ...engine.space.areas import cover_of
from ...engine.space.bodies import allied, span_of
from ...engine.step import Aim, Routine, Scope
from ...engine.steps.bodily import Cure, Damage, GiveCondition, Heal
from ...engine.steps.flow import Ask, Each, Foil
from ...engine.steps.lasting import StartEffect
from ...engine.steps.spatial import Push, Summon, free_square, heart_of
from ...engine.subjects import effects_on
from ...engine.words import square
from ...games.gurps.defenses import ActiveDefense
from ...games.gurps.injury import Slay
from ...games.gurps.rolls import Resist
from .dodges import OfferMagicDodge, can_dodge
from .recipe import Being, Recipe

chapter = Chapter()

SHAKEN_OFF = ("prone", "stunned")
"""Given without a duration, these end as they do in any fight."""


def is_aimed(scope: Scope) -> bool:
    return scope.aim is not None and bool(scope.aim.targets or scope.aim.area)


@chapter.step
class Unleash(Routine, frozen=True, kw_only=True, tag="unleash"):
    """Each victim has its chances to escape, and the spell then strikes the rest."""

    recipe: Recipe

    def run(self, play: Play, scope: Scope) -> None:
        aim = scope.aim or Aim()
        for id in () if self.recipe.lingers else aim.targets:
            if id != scope.caster or aim.area:
                escape = Escape(recipe=self.recipe, directed=aim.area is None)
                play.then([escape], scope.but(subject=id, aim=Aim(targets=(id,))))
        strike = Strike(steps=(Manifest(recipe=self.recipe, aimed=is_aimed(scope)),))
        play.then([strike], scope.but(subject=None, aim=aim))


@chapter.step
class Escape(Routine, frozen=True, kw_only=True, tag="escape_spell"):
    """A counterspell, then a dodge or block, then resistance. Any of them foils the strike for this victim."""

    per_creature: ClassVar[bool] = True

    recipe: Recipe
    directed: bool

    def run(self, play: Play, scope: Scope) -> None:
        victim, caster, margin = play.subject(scope), play.caster(scope), scope.values["margin"]
        steps: tuple[object, ...] = ()
        if stat := self.recipe.resisted_by:
            steps = (Resist(stat=stat, margin=margin, success=(Foil(),)),)
        if self.recipe.missile:
            steps = (ActiveDefense(ranged=True, success=(Foil(),), fail=steps),)
        if self.directed and not allied(caster, victim) and can_dodge(play, scope.subject or ""):
            steps = (OfferMagicDodge(margin=margin, otherwise=steps),)
        play.then(steps, scope)


@chapter.step
class Manifest(Routine, frozen=True, kw_only=True, tag="manifest"):
    recipe: Recipe
    aimed: bool

    def run(self, play: Play, scope: Scope) -> None:
        recipe = self.recipe
        if self.aimed and not is_aimed(scope):
            return
        steps: list[object] = [CancelSpells()] if recipe.cancels else []
        if recipe.lingers:
            steps.append(_lasting(recipe, recipe.conditions))
        elif recipe.needs_subjects:
            steps.append(Each(then=(*_at_once(recipe), *_afterwards(recipe))))
        if recipe.teleports:
            steps.append(Translocate())
        if recipe.summons:
            being = _profile(recipe.summons)
            steps.append(Summon(creature=being, duration=recipe.duration, obedient=False, dismissible=False))
        play.then([*steps, *recipe.steps] or self._left_to_the_gm(scope), scope)

    def _left_to_the_gm(self, scope: Scope) -> list[object]:
        recipe = self.recipe
        question = Ask(text=f"It works, with a margin of {scope.values['margin']}. What comes of it?")
        if recipe.duration is None:
            return [question]
        note = recipe.description or None
        return [StartEffect(on="area" if self.aimed else "caster", duration=recipe.duration, text=note), question]


def _at_once(recipe: Recipe) -> tuple[object, ...]:
    steps: list[object] = [Cure(condition=condition) for condition in recipe.cures]
    if recipe.heal:
        steps.append(Heal(amount=recipe.heal))
    if recipe.damage:
        steps.append(Damage(amount=recipe.damage, type=recipe.damage_type, tags=("magic",)))
    if recipe.push:
        steps.append(Push(feet=recipe.push))
    if recipe.kills:
        steps.append(Slay())
    if recipe.binds:
        steps.append(BindServant())
    return tuple(steps)


def _afterwards(recipe: Recipe) -> list[object]:
    passing = [name for name in recipe.conditions if name in SHAKEN_OFF and recipe.duration is None]
    held = tuple(name for name in recipe.conditions if name not in passing)
    steps: list[object] = [GiveCondition(condition=name) for name in passing]
    return [*steps, _lasting(recipe, held)] if held or recipe.modifiers else steps


def _lasting(recipe: Recipe, conditions: tuple[str, ...]) -> StartEffect:
    return StartEffect(
        on="area" if recipe.lingers else "each",
        duration=recipe.duration,
        text=recipe.description or None,
        conditions=conditions,
        modifiers=tuple(Modifier(stat=stat, value=value) for stat, value in recipe.modifiers.items()),
        each_round=_at_once(recipe) if recipe.lingers else (),
    )


def _profile(being: Being) -> Profile:
    attacks = (Weapon(name="blow", bonus=being.dx, damage=being.damage, tags=("natural",)),) if being.damage else ()
    return Profile(
        name=being.name,
        hp=being.hp,
        size=being.size,
        abilities={"st": being.st, "dx": being.dx, "iq": being.iq, "ht": being.ht},
        dr=(Reduction(value=being.dr),) if being.dr else (),
        attacks=attacks,
    )


@chapter.step
class BindServant(Routine, frozen=True, kw_only=True, tag="bind_servant"):
    per_creature: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        id, caster = scope.subject or "", play.caster(scope)
        if caster and any("summoned" in effect.tags for effect in effects_on(play, id).values()):
            play.change(id, master=caster.seat_key, side=caster.side)
            play.tell("bound", "{creature} is bound to serve[ {actor}].", id, actor=scope.caster)
        else:
            play.tell("unbound", "{creature} was not summoned, and cannot be bound.", id)


@chapter.step
class CancelSpells(Routine, frozen=True, kw_only=True, tag="cancel_spells"):
    def run(self, play: Play, scope: Scope) -> None:
        aim = scope.aim or Aim()
        reached = {other for id in aim.targets for other in play.state.held_by[id]}
        if aim.area and (cover := cover_of(play, aim.area, aim.seen_from)):
            reached.update(_areas_touching(play, cover))
        for id in play.state.oldest_first(reached):
            if (effect := play.effects.get(id)) and effect.magic:
                end_effect(play, id, "{source} is cancelled[ on {creature}].")


def _areas_touching(play: Play, cover: Cover) -> list[str]:
    squares = set(grid.squares(cover))
    if not squares:
        return []
    columns, rows = zip(*squares, strict=True)
    near = play.state.areas_near(cover.map, (min(columns), min(rows), max(columns), max(rows)))
    return [id for id in near if (its := play.effects[id].cover) and not squares.isdisjoint(grid.squares(its))]


@chapter.step
class Translocate(Routine, frozen=True, kw_only=True, tag="translocate"):
    def run(self, play: Play, scope: Scope) -> None:
        caster, there = play.caster(scope), heart_of(play, scope)
        if caster and there and scope.aim and scope.aim.area:
            at = free_square(play, caster.map, play.state.layout(caster.map).cell_at(there), span_of(caster.size))
            play.change(scope.caster or "", at=at, elevation=scope.aim.area.elevation or 0)
            play.tell("moved", "{creature} appears at {where}.", scope.caster, where=square(at), to=at)
        elif caster:
            play.then([Ask(text=f"Where does {caster.name} arrive?")], scope)
