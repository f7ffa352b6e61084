"""A recap's content, whatever its format: the story by round, and each creature's figures."""

from collections import Counter
from dataclasses import dataclass, field

from .notes import HIT_POINTS, Line, Notes, Reading

_TOTALS = ("Creature", "Damage taken", "Healing received", "Lowest hit points", "Last hit points")
_DEALT = ("Damage dealt", "Healing given")


@dataclass
class Section:
    heading: str
    label: str
    """Its short name on a plot's axis."""
    start: int
    """The moment when it begins. Moments count the commits that the viewer perceived."""
    lines: list[Line] = field(default_factory=list)


@dataclass
class Series:
    points: list[tuple[int, int]] = field(default_factory=list)
    """Each moment when the value changed, and what it became."""
    maximum: int = 0

    def add(self, moment: int, value: int) -> None:
        if not self.points or self.points[-1][1] != value:
            self.points.append((moment, value))

    @property
    def lowest(self) -> int:
        return min(value for _, value in self.points)

    @property
    def scale(self) -> tuple[int, int]:
        """The values at the bottom and the top of its plot."""
        return min(0, self.lowest), max(1, self.maximum, *(value for _, value in self.points))

    def columns(self, moments: int, most: int) -> list[int | None]:
        """The value in each of at most `most` equal stretches: its lowest there, so that no close call is lost."""
        count = min(most, moments)
        changes: dict[int, list[int]] = {}
        for moment, value in self.points:
            changes.setdefault(moment * count // moments, []).append(value)
        columns: list[int | None] = []
        standing = None
        for column in range(count):
            values = changes.get(column)
            columns.append(min(values) if values else standing)
            standing = values[-1] if values else standing
        return columns


@dataclass
class Figures:
    name: str = ""
    damage: int = 0
    healing: int = 0
    damage_dealt: int = 0
    healing_given: int = 0
    series: dict[str, Series] = field(default_factory=dict)


@dataclass
class Summary:
    title: str
    edition: str
    sections: list[Section]
    creatures: list[Figures]
    moments: int
    knows_dealers: bool

    @property
    def headings(self) -> tuple[str, ...]:
        return _TOTALS + _DEALT if self.knows_dealers else _TOTALS

    def totals(self) -> list[tuple[str, list[int]]]:
        """The rows under `headings`."""
        rows = []
        for one in self.creatures:
            hp = one.series[HIT_POINTS]
            dealt = [one.damage_dealt, one.healing_given] if self.knows_dealers else []
            rows.append((one.name, [one.damage, one.healing, hp.lowest, hp.points[-1][1], *dealt]))
        return rows

    def plots(self) -> list[tuple[str, str, Series]]:
        """Each creature's hit points, and those of its pools that changed."""
        return [
            (one.name, gauge.replace("_", " "), series)
            for one in self.creatures
            for gauge, series in one.series.items()
            if gauge == HIT_POINTS or len(series.points) > 1
        ]


def summarise(notes: Notes) -> Summary:
    figures: dict[str, Figures] = {}
    involved = _involved(notes)
    _record(figures, [reading for reading in notes.opening if reading.key in involved], 0)
    for moment, note in enumerate(notes.kept.values(), 1):
        # One commit can fell a creature and raise it again, which only its events show.
        for line in note.lines:
            if line.key in figures and line.hp is not None:
                figures[line.key].series[HIT_POINTS].add(moment, line.hp)
        _record(figures, note.readings, moment)
        for line in note.lines:
            _count(figures, line)
    return Summary(notes.title, notes.edition, _sections(notes), _numbered(figures), len(notes.kept) + 1, notes.is_gms)


def _involved(notes: Notes) -> set[str | None]:
    """The party, and whoever takes part. Those left over from earlier evenings do not, even if they are cleared."""
    keys: set[str | None] = set(notes.party)
    for note in notes.kept.values():
        keys.update(reading.key for reading in note.readings)
        for line in note.lines:
            if line.type != "creature_removed":
                keys.update((line.key, line.dealer))
    return keys


def _count(figures: dict[str, Figures], line: Line) -> None:
    subject, dealer = (figures.get(key or "", Figures()) for key in (line.key, line.dealer))
    if line.type == "damaged":
        subject.damage += line.amount
        dealer.damage_dealt += 0 if dealer is subject else line.amount  # Such as the price of a spell.
    elif line.type == "healed":
        subject.healing += line.amount
        dealer.healing_given += line.amount


def _numbered(figures: dict[str, Figures]) -> list[Figures]:
    """Namesakes are numbered in the order of their coming."""
    namesakes, seen = Counter(one.name for one in figures.values()), Counter[str]()
    for one in figures.values():
        if namesakes[one.name] > 1:
            seen[one.name] += 1
            one.name += f" ({seen[one.name]})"
    return list(figures.values())


def _record(figures: dict[str, Figures], readings: list[Reading], moment: int) -> None:
    for key, name, gauges in readings:
        one = figures.setdefault(key, Figures())
        one.name = name
        for gauge, (value, maximum) in gauges.items():
            series = one.series.setdefault(gauge, Series())
            series.maximum = maximum
            series.add(moment, value)


def _sections(notes: Notes) -> list[Section]:
    round = notes.opening_round
    sections = [Section(f"Round {round}", str(round), 0) if round else Section("Opening", "", 0)]
    for moment, note in enumerate(notes.kept.values(), 1):
        for line in note.lines:
            if line.type == "round":
                heading = line.text.rstrip(".")
                sections.append(Section(heading, "".join(filter(str.isdigit, heading)), moment))
            else:
                sections[-1].lines.append(line)
            if line.type == "combat_ended":
                sections.append(Section("After the fight", "", moment))
    return [section for section in sections if section.lines]
