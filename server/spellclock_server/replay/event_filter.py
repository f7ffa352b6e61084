"""Picks out the events of some rounds, or of one creature."""

import re
from collections.abc import Iterator

from spellclock_protocol.log import Glimpse
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import Plain

_ROUNDS = re.compile(r"([0-9]{1,9})(?:[-–]([0-9]{1,9}))?")
_HEADINGS = ("combat_started", "round")


class EventFilter:
    """It sees only what its viewer does, so a hidden creature is as unknown to it as a missing one."""

    def __init__(self, view: Plain, rounds: str | None, creature: str | None) -> None:
        self._rounds = None if rounds is None else _read_rounds(rounds)
        self._creature = creature
        self._round = view["combat"]["round"] if "combat" in view else None
        self._names: dict[str, str] = {}
        self._headings: dict[str, Plain] = {}
        """They wait until something under them is let through."""
        self._met_round = False
        self._met_creature = False
        self._meet(view)

    def select(self, glimpse: Glimpse) -> Iterator[Plain]:
        if self._rounds is None and self._creature is None:
            yield from glimpse.events
            return
        self._meet(glimpse.patch)
        for event in glimpse.events:
            if event["type"] in _HEADINGS:
                self._round = event.get("round")
                self._headings = (self._headings if self._round else {}) | {event["type"]: event}
            elif self._in_rounds() and self._concerns(event):
                yield from self._headings.values()
                self._headings = {}
                yield event
            if event["type"] == "combat_ended":
                self._round, self._headings = None, {}
        if "combat" in glimpse.patch:  # An undo moves the round without announcing it.
            combat = glimpse.patch["combat"]
            self._round = None if combat is None else combat.get("round", self._round)

    def finish(self) -> None:
        """Refuse what the story never came to, since it is likely a slip."""
        if self._creature is not None and not self._met_creature:
            raise unknown("creature", self._creature, [*self._names, *self._names.values()], "not_found")
        if self._rounds is not None and not self._met_round:
            raise Refusal("not_found", f"No fight here has a round {self._rounds.start}.")

    def _meet(self, patch: Plain) -> None:
        for id, edit in patch.get("creatures", {}).items():
            if edit and "name" in edit:
                self._names[id] = edit["name"]
                self._met_creature |= self._is_chosen(id)

    def _in_rounds(self) -> bool:
        within = self._rounds is None or (self._round is not None and self._round in self._rounds)
        self._met_round |= within
        return within

    def _concerns(self, event: Plain) -> bool:
        return self._creature is None or any(self._is_chosen(event[r]) for r in ("creature", "actor") if r in event)

    def _is_chosen(self, id: str) -> bool:
        return (self._creature or "").casefold() in (id.casefold(), self._names.get(id, id).casefold())


def _read_rounds(text: str) -> range:
    if not (match := _ROUNDS.fullmatch(text.strip())) or int(match[2] or match[1]) < int(match[1]):
        raise Refusal("invalid", f"round: give one round or a range, such as 3 or 2-5, not {text!r:.50}.")
    return range(int(match[1]), int(match[2] or match[1]) + 1)
