"""An import's report, for people."""

from spellclock_protocol.values import Plain

from .terminal import Lines, console

_ACTIONS = {"add": "new", "update": "changed", "same": "unchanged"}
_SHOWN = {"hp": "hp", "ac": "AC", "init": "init", "size": "size"}


def show(report: Plain, closing: str) -> None:
    out = Lines(console())

    def line(value: str, style: str = "", indent: int = 1) -> None:
        out.write(value, style, 2 * indent)

    for fields, change in zip(report["creatures"], report["changes"], strict=True):
        line(f"{change['name']} ({_ACTIONS[change['action']]})", "bold", 0)
        if change["action"] == "add":
            numbers = [f"{label} {fields[field]}" for field, label in _SHOWN.items() if field in fields]
            numbers += [f"{save} {value}" for save, value in fields.get("saves", {}).items()]
            line(", ".join(numbers + ["hidden"] * fields["hidden"]))
        for difference in change.get("differences", ()):
            line(f"{difference['field']}: {_worded(difference.get('old'))} -> {_worded(difference.get('new'))}")
        if change["missing"]:
            line(f"Missing: {', '.join(change['missing'])}", "yellow")
    if map := report.get("map"):
        doors = sum(1 for wall in report["walls"] if wall.get("door"))
        line(f"{map['name']} ({_ACTIONS[map['action']]} map)", "bold", 0)
        picture = "a picture" if "picture" in map else "no picture"
        size = f"{map['size'][0]:g} by {map['size'][1]:g} squares" if "size" in map else "An open grid"
        line(f"{size}, with {picture}")
        line(f"walls: {len(report['walls']) - doors}, doors: {doors}")
        line(f"stretches added: {map['walls_added']}, removed: {map['walls_removed']}")
    for note in report.get("notes", ()):
        line(note, "yellow", 0)
    if report["skipped"]:
        line("Skipped", "bold", 0)
    for skipped in report["skipped"]:
        line(skipped, "dim")
    line(closing, indent=0)


def _worded(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_worded, value))
    if isinstance(value, dict):
        parts = ", ".join(f"{field} {_worded(part)}" for field, part in value.items() if field != "name")
        return f"{value.get('name', '')} ({parts})".lstrip()
    return "none" if value is None else str(value)
