"""A spell as its designer writes it down: its lists and its general enhancements."""

from typing import Annotated, Literal

from msgspec import Meta

from spellclock_protocol.values import Name, Plain, Shape, Text, TriggerMap

Mp = Annotated[int, Meta(ge=0, le=40)]
Range = Literal["touch", "short", "medium", "long"]
Lasting = Literal["minute", "concentration", "short", "medium", "long"]
Wait = Literal["short", "medium", "long", "week", "month", "year"]

DAY = 86_400
FEET = {"touch": 5, "short": 30, "medium": 150, "long": 800}
FURTHER = 500
SECONDS = {"minute": 60, "concentration": DAY, "short": 600, "medium": 3600, "long": DAY}
WAITS = {"short": 600, "medium": 3600, "long": DAY, "week": 7 * DAY, "month": 30 * DAY, "year": 365 * DAY}


class Metamagic(Shape, frozen=True, kw_only=True):
    intense: Annotated[Mp, Meta(description="Each MP adds 1 to the save DC.")] = 0
    quicken: bool = False
    silent: bool = False
    still: bool = False


def metamagic_in(options: Plain) -> Plain:
    """What a cast's options add to its spell."""
    return {feat: options[feat] for feat in Metamagic.__struct_fields__ if options.get(feat)}


def feat_name(metamagic: str) -> str:
    return f"{metamagic.capitalize()} Spell"


class Plan(Metamagic, frozen=True, kw_only=True):
    name: Name | None = None
    text: Text = ""
    lists: Annotated[dict[Name, Plain], Meta(max_length=20)] = {}
    """What is bought from each list or magical skill."""
    range: Range = "touch"
    further: Annotated[Mp, Meta(description="Each step adds 500 ft to long range.")] = 0
    shape: Annotated[
        Literal["circle", "cylinder", "ring", "path", "line", "cone"],
        Meta(description="A path is any one run of squares that fits the circle, such as a cross."),
    ] = "circle"
    radius: Annotated[int, Meta(ge=0, le=400, multiple_of=5, description="In feet. 0 is one target or square.")] = 0
    discerning: Annotated[int, Meta(ge=0, le=10, description="Each picks as many targets as the spell has MP.")] = 0
    anchored: Annotated[bool, Meta(description="A discerning spell stays on those it picked, wherever they go.")] = (
        False
    )
    duration: Annotated[Lasting, Meta(description="Short is 10 minutes, medium an hour, long a day.")] = "minute"
    rounds: Annotated[int, Meta(ge=0, le=14_400, description="End after this many rounds. 0 runs it all.")] = 0
    contingency: Annotated[Wait | None, Meta(description="How long it can wait for its trigger.")] = None
    trigger: TriggerMap | None = None
    """What it waits for, unless the cast gives another."""

    @property
    def metamagic(self) -> list[str]:
        return [feat for feat in Metamagic.__struct_fields__ if getattr(self, feat)]

    @property
    def projected(self) -> bool:
        """Lines and cones start at the caster."""
        return self.shape in ("line", "cone")

    @property
    def has_area(self) -> bool:
        return self.projected or self.radius > 0

    @property
    def feet(self) -> int:
        return FEET[self.range] + FURTHER * self.further

    @property
    def seconds(self) -> int:
        bought = SECONDS[self.duration]
        return min(bought, 6 * self.rounds) if self.rounds else bought
