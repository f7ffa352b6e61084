"""What must hold of any table's state."""

from spellclock_protocol.effort import Stopped, watched
from spellclock_protocol.events import GM
from spellclock_protocol.state import COLLECTIONS, KINDS, ONLY
from spellclock_rules.engine.creatures.settle import settle
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.areas import is_lasting, lie_of
from spellclock_rules.engine.subjects import sight_of
from spellclock_rules.table import Chance, Seating, Table
from spellclock_server.projection import tell
from spellclock_server.projection.visibility import visible_part
from tests.game import as_stored, check_nothing_set_aside

HOUR = 3600
_TEEMING = 500


class Runaway(Stopped):
    """Random homebrew can breed effects without end. The server stops that by the clock, which no twin can match."""


def unless_runaway(table):
    def watch(ahead):
        if len(table.state.effects) > _TEEMING:
            raise Runaway

    return watched(watch)


def stored(table):
    return as_stored(table.state.plain())


class Likeness:
    """A state as plain data, whole or as one viewer sees it, kept up without the engine's word on what has changed.

    Records are frozen, so it draws again only those that differ from the ones that it drew last.
    """

    def __init__(self, viewer=None):
        self._viewer = viewer
        self._drawn = {kind: {} for kind in KINDS}
        self._plain = {kind: {} for kind in COLLECTIONS}

    def of(self, state):
        for kind, records in state.kinds.items():
            if (drawn := self._drawn[kind]) == records:
                continue
            for id in drawn.keys() | records.keys():
                if (record := records.get(id)) is not drawn.get(id):
                    self._draw(kind, id, record)
            self._drawn[kind] = dict(records)
        return self._plain

    def _draw(self, kind, id, record):
        seen = visible_part(kind, record, self._viewer) if self._viewer else record
        holder, key = (self._plain, kind) if id == ONLY else (self._plain[kind], id)
        if seen is None:
            holder.pop(key, None)
        else:
            holder[key] = as_stored(seen)


def creatures_in(patch, plain):
    """Those that a patch names, and those that its effects are on in this state."""
    ids = set(patch.get("creatures", ()))
    for id in patch.get("effects", ()):
        effect = plain["effects"].get(id, {})
        ids.update(effect.get("inside", ()), [effect["target"]] if "target" in effect else ())
    return ids


def check_derived_numbers(plain):
    """Stats, conditions, pools, health, areas and sight, worked out again on a freshly loaded table."""
    table = Table(plain)
    check_derived_numbers_of(table, table.state.creatures, plain)


def check_derived_numbers_of(table, creatures, plain):
    """The same for every effect and these creatures, on a table whose state is `plain`."""
    play = Play(table.state, table.rules, GM, Chance(0), Seating())
    for effect in play.effects.values():
        assert effect.sight == sight_of(play, effect)
        if is_lasting(effect):
            seen_from = effect.memory.get("seen_from")
            assert (effect.cover, effect.inside) == lie_of(play, effect.area, seen_from and tuple(seen_from))
    play.restat.update(creatures)
    settle(play)
    assert not play.journal or stored(table) == plain, "a derived number was stale"


def check_skipping_an_hour(plain):
    assert _after_an_hour(plain, HOUR) == _after_an_hour(plain, plain["table"]["round_seconds"])


def _after_an_hour(plain, stride):
    """The story and the state. Every question is discarded as it comes."""
    table, chance, story = Table(plain), Chance(0), []
    state = table.state

    def do(op, **fields):
        with unless_runaway(table):
            outcome = table.decide({"op": op, **fields}, GM, chance)
        check_nothing_set_aside(outcome)
        told = tell(outcome.events, GM)
        story.extend(event["text"] for event in told if event["type"] != "time_passed")

    def clear_the_way():
        while (blocking := [id for id, prompt in state.prompts.items() if prompt.blocking]) or state.combat:
            do("prompt.discard", prompt=blocking[0]) if blocking else do("combat.end")

    clear_the_way()
    end = state.clock.seconds + HOUR
    while state.clock.seconds < end:
        do("time.advance", seconds=min(stride, end - state.clock.seconds))
        clear_the_way()
    return story, stored(table)
