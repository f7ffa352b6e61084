"""What `creature.attack` answers. It is read from the attack's events, so it tells a seat no more than they do."""

from spellclock_protocol.commands.creatures import CreatureAttack
from spellclock_protocol.definitions import Weapon
from spellclock_protocol.events import Event, Mention
from spellclock_protocol.values import Plain

from ..chapter import Result
from ..play import Play


def attack_result(play: Play, command: CreatureAttack, weapon: Weapon) -> Result:
    """Call it before the attack's steps run."""
    first = len(play.events)

    def result() -> Plain:
        events = [event for event in play.events[first:] if _is_part(play, event, command, weapon)]
        rolls = [event for event in events if event.type == "attack"]
        wounds = [event for event in events if event.type in ("damaged", "unharmed")]
        pending = not wounds and _is_held_up(play, command)
        # An attack's event lacks `hit` while the target may still defend.
        hit = rolls[0].facts.get("hit", None if pending else bool(wounds)) if rolls else None
        attack: Plain = {"weapon": weapon.name, "hit": hit}
        if hit is False:
            return {"attacks": [attack | {"damage": 0}]}
        if pending:
            return {"attacks": [attack] if hit else [], "pending": True}
        if hit and (_knows_numbers(play, rolls[0].creature) or {event.type for event in wounds} == {"unharmed"}):
            attack["damage"] = sum(event.private.get("amount", 0) for event in wounds)
        return {"attacks": [attack] if hit else []}

    return result


def _is_part(play: Play, event: Event, command: CreatureAttack, weapon: Weapon) -> bool:
    """Is it about this weapon and this target, and does the seat receive it?"""
    target, source = event.creature, event.source
    if target is None or source is None or (target.id, source.name) != (command.target, weapon.name):
        return False
    return not target.concealed or _knows_numbers(play, target)


def _knows_numbers(play: Play, creature: Mention | None) -> bool:
    return play.viewer.gm or (creature is not None and not play.viewer.owns.isdisjoint(creature.keys))


def _is_held_up(play: Play, command: CreatureAttack) -> bool:
    """Does a step of the attack wait behind a prompt?"""
    if play.blocked_by is None:
        return False
    prompt = play.state.prompts[play.blocked_by]
    scopes = (task["scope"] for task in (prompt.asker, *prompt.agenda))
    return any((scope.get("caster"), scope.get("subject")) == (command.creature, command.target) for scope in scopes)
