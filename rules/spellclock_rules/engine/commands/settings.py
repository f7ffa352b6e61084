"""The table's name, options and guest systems."""

from collections.abc import Callable

from spellclock_protocol.commands.table import TableOptions, TableUpdate
from spellclock_protocol.patch import merge
from spellclock_protocol.reading import read
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import Plain

from ..chapter import Chapter
from ..play import Play
from ..ruleset import Ruleset
from ..vocabulary import rules_known
from .packs import with_packs


def settings_chapter(core: Chapter, ruleset: Callable[[str, tuple[str, ...]], Ruleset]) -> Chapter:
    """`core` with these commands added. The engine knows no systems, so it is handed the way to find them."""
    chapter = Chapter(core)

    @chapter.command(TableUpdate)
    def update_table(play: Play, update: TableUpdate) -> None:
        table = play.state.table
        guests = table.guests if update.guests is None else tuple(sorted(set(update.guests) - {table.system}))
        _check_unused(play, set(table.guests) - set(guests))
        play.rules = rules = with_packs(ruleset(table.system, guests), play.state.packs, table)
        for name, value in update.options.items():
            if name not in rules.options:
                raise unknown("option", name, rules.options)
            if value is not None:
                read(value, rules.options[name].shape, f"options.{name}")
        options = {
            name: value for name, value in merge(dict(table.options), update.options).items() if name in rules.options
        }
        play.change_only("table", name=update.name or table.name, guests=guests, options=options)
        if update.options:
            play.restat.update(play.creatures)
        play.tell("table_updated", "The GM changes the table's settings.", audience="gm")

    @chapter.command(TableOptions, players=True, query=True)
    def list_options(play: Play, command: TableOptions) -> Plain:
        rules = play.rules
        options = {name: {"value": play.option(name), "text": option.text} for name, option in rules.options.items()}
        words = rules_known(play).words
        return {"options": options, "words": {kind: sorted(some) for kind, some in words.items()}}

    return chapter


def _check_unused(play: Play, leaving: set[str]) -> None:
    users = [creature.name for creature in play.creatures.values() if creature.system in leaving]
    users += [effect.name for effect in play.effects.values() if effect.magic and effect.magic.system in leaving]
    if users:
        raise Refusal("invalid", f"guests: {min(users)} still uses a system that you left out.")
