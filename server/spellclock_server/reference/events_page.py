"""docs/events.md: every event and every prompt."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from importlib.resources import files

from spellclock_rules import catalog

from .events import EventForm, Fields, event_forms
from .markdown import anchor, blocks, codes, series, table
from .offers import Owner, owner_of, source_files
from .prompts import PromptForm, prompt_forms
from .source import GAP, Sources

FILE = "events.md"

PROMPT_NOTES: dict[str, dict[str, str]] = tomllib.loads(files(__package__).joinpath("prompts.toml").read_text("utf-8"))

_AUDIENCES = {None: "everyone", "source": "those who know of it", "owner": "the owner", "gm": "the GM alone"}


def parts() -> dict[str, str]:
    """What fills the template."""
    sources = Sources(source_files())
    events, prompts = event_forms(sources), prompt_forms(sources)
    by_type = defaultdict(list)
    for form in sorted(events, key=lambda form: (form.type, _order(form.owner), form.sentences)):
        by_type[form.type].append(form)
    return {
        "games": table(
            ("System", "Base games"), [(f"`{name}`", ", ".join(_games(name))) for name in catalog.system_names()]
        ),
        "event_list": _contents(events),
        "events": blocks(
            *(blocks(f"### `{type}`", "\n".join(map(_event, _folded(forms)))) for type, forms in by_type.items())
        ),
        "prompts": blocks(*map(_prompt, sorted(prompts, key=lambda form: (_order(form.owner), form.step)))),
    }


def _games(system: str) -> list[str]:
    """A game that builds on another tells that one's events too."""
    owners = (owner_of(base.__module__) for base in type(catalog.system(system).game).__mro__)
    return list(dict.fromkeys(owner.name for owner in owners if owner and owner.layer == "games"))


def _order(owner: Owner | None) -> tuple[str, str]:
    return owner or ("", "")


def _label(owner: Owner | None) -> str:
    if owner is None:
        return "Every table"
    return f"Base game {owner.name}" if owner.layer == "games" else f"System `{owner.name}`"


def _contents(forms: Iterable[EventForm]) -> str:
    groups = defaultdict(set)
    for form in sorted(forms, key=lambda form: _order(form.owner)):
        groups[_label(form.owner)].add(f"[`{form.type}`](#{anchor(form.type)})")
    return "\n".join(f"- **{label}:** {', '.join(sorted(links))}" for label, links in groups.items())


def _folded(forms: list[EventForm]) -> list[EventForm]:
    """Those that differ only in their wording, as one."""
    sentences: dict[str, tuple[EventForm, list[str]]] = {}
    for form in forms:
        sentences.setdefault(repr(replace(form, sentences=())), (form, []))[1].extend(form.sentences)
    return [replace(form, sentences=tuple(sorted(set(said)))) for form, said in sentences.values()]


def _event(form: EventForm) -> str:
    audiences = series([words for audience, words in _AUDIENCES.items() if audience in form.audiences], "or")
    groups = {"Fields": form.public, "Owner and GM": form.private, "GM": form.secret}
    fields = "".join(f" {who}: {_fields(its)}." for who, its in groups.items() if its)
    return "\n".join([f"- {_label(form.owner)}, to {audiences}.{fields}", *(f"  - `{say}`" for say in form.sentences)])


def _fields(fields: Fields) -> str:
    return ", ".join(f"`{name}` ({_quoted(words)})" if words else f"`{name}`" for name, words in fields.items())


def _quoted(words: Iterable[str]) -> str:
    return series([f'"{word}"' for word in words], "or")


def _prompt(form: PromptForm) -> str:
    notes = PROMPT_NOTES.get(form.step, {})
    blocks_or_not = {True: "blocks", False: "blocks nothing", None: "may block"}[form.blocking]
    who = "the creature's owner or the GM" if form.for_players else "the GM"
    facts = [
        f"- {_label(form.owner)}. A `{form.kind}` prompt for {who}; it {blocks_or_not}.",
        *(f"- Question: `{question}`" for question in form.questions),
        *(
            f"- `{field}`: {_names(names)}"
            for field, names in (("choices", form.choices), ("numbers", form.numbers))
            if names
        ),
    ]
    return blocks(
        f"### {notes.get('title', 'Prompt')} (`{form.step}`)", "\n".join(facts), notes.get("answer", "").strip()
    )


def _names(names: tuple[str, ...]) -> str:
    fixed = codes(name for name in names if name != GAP)
    return series(fixed + ["others that depend on the case" if fixed else "they depend on the case"] * (GAP in names))
