"""What a GM writes down: a creature's profile, an effect, a trigger. Commands and records both build on these."""

from typing import Annotated, Literal

from msgspec import Meta

from .values import (
    Ability,
    Alignment,
    Amount,
    Condition,
    Count,
    CreatureType,
    DamageType,
    Duration,
    Elevation,
    Feet,
    Id,
    MapId,
    Modifier,
    Name,
    Number,
    Plain,
    Save,
    Seconds,
    Shape,
    SideName,
    Size,
    SpellNames,
    Square,
    Steps,
    Text,
    Words,
    word,
)


class Reduction(Shape, frozen=True, kw_only=True):
    """Damage reduction."""

    value: Count
    bypass: Words = ()
    """Any of these overcomes it, such as `magic` or `silver`; `good+silver` needs both."""


class Weapon(Shape, frozen=True, kw_only=True):
    """An attack, as a stat block prints it."""

    name: Name
    bonus: Number
    damage: Amount
    type: DamageType | None = None
    range: Feet | None = None
    """The range increment. Left out, it is a melee attack."""
    reach: Feet | None = None
    """Left out, the creature's natural reach."""
    touch: bool = False
    threat: Annotated[int, Meta(ge=2, le=20)] = 20
    critical: Annotated[int, Meta(ge=1, le=10)] = 2
    tags: Words = ()
    """What it is: `natural`, `magic`, `silver`, `metal`..."""


class Profile(Shape, frozen=True, kw_only=True):
    """A creature's own numbers. Enter totals, as a stat block prints them, without running spells."""

    name: Name
    hp: Number
    max_hp: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    """Left out, `hp`."""
    temp_hp: Count = 0
    nonlethal: Count = 0
    alias: Name | None = None
    """The name that other players see."""
    hidden: bool = False
    """Only the GM and its owner know of it."""
    map: MapId | None = None
    """Left out, the map in play."""
    at: Square | None = None
    """Its top-left square. Without one it is targeted by name, and range is not checked."""
    elevation: Elevation = 0
    size: Size | None = None
    """Left out, medium."""
    side: SideName | None = None
    """Whom it fights for. The players' side is `party`."""
    type: CreatureType | None = None
    subtypes: Words = ()
    alignment: Alignment | None = None
    hit_dice: Count | None = None
    """Left out, the sum of its class levels, or 1."""
    abilities: dict[Ability, Count] = {}
    ability_damage: dict[Ability, Count] = {}
    """Heals with rest."""
    ability_drain: dict[Ability, Count] = {}
    ac: Number | None = None
    """Left out, that of an unarmoured creature of its size and Dexterity."""
    touch_ac: Number | None = None
    flat_footed_ac: Number | None = None
    saves: dict[Save, Number] = {}
    """One left out follows from its classes and abilities."""
    init: Number | None = None
    base_attack: Number | None = None
    speed: Feet | None = None
    skills: dict[Annotated[str, word("skill")], Number] = {}
    """Total modifiers."""
    feats: Words = ()
    attacks: Annotated[tuple[Weapon, ...], Meta(max_length=50)] = ()
    resistances: dict[DamageType, Count] = {}
    immunities: Annotated[tuple[Annotated[str, word("immunity")], ...], Meta(max_length=100)] = ()
    """Damage types, conditions, `critical` or `nonlethal`."""
    vulnerabilities: Annotated[tuple[DamageType, ...], Meta(max_length=100)] = ()
    dr: Annotated[tuple[Reduction, ...], Meta(max_length=10)] = ()
    sr: Count | None = None
    links: Words = ()
    """The tokens that stand for it in a virtual tabletop. The rules ignore them."""
    system: Name | None = None
    """Its magic system, if not the table's own."""
    classes: Annotated[dict[Name, Annotated[int, Meta(ge=1, le=100)]], Meta(max_length=20)] = {}
    spells: SpellNames = ()
    """The names of the spells it knows."""
    sheet: Plain = {}
    """Its magic system's own fields."""


class Origin(Shape, frozen=True, kw_only=True):
    """What the last import said of a creature."""

    name: str
    source: str | None = None
    """Its id in the program that wrote the file."""
    gave: dict[str, tuple[str, ...]] = {}
    """The entries of `skills`, `feats` and the like that came from the file."""


_Squares = Annotated[float, Meta(gt=0, le=10_000)] | Annotated[int, Meta(gt=0, le=10_000)]
Extent = tuple[_Squares, _Squares]
"""[columns, rows], from the corner [0, 0]."""


class Picture(Shape, frozen=True, kw_only=True):
    """A map's background. Its bytes are kept outside the log, and served over HTTP."""

    digest: Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
    """Its SHA-256."""
    type: Literal["image/png", "image/jpeg", "image/webp"]


Happening = Literal[
    "damaged",
    "hp_below",
    "dies",
    "condition",
    "attacked",
    "attacks",
    "hits",
    "targeted",
    "spell_cast",
    "moves",
    "entering",
    "enters",
    "leaving",
    "leaves",
    "approaches",
    "time",
    "word",
]


class When(Shape, frozen=True, kw_only=True):
    """Something to wait for. It watches the effect's target, or the creatures in its area."""

    on: Happening
    """`entering` and `leaving` come before the step is taken; `word` waits for the GM."""
    value: Number | None = None
    """For `hp_below`, the hit points. For `damaged`, the least damage that counts; for `condition`, the least level."""
    condition: Condition | None = None
    """For `condition`. Left out, any."""
    damage_type: DamageType | None = None
    watch: Id | None = None
    """Watch this creature instead."""
    within: Feet | None = None
    """For `approaches`, `spell_cast`, `attacks` and `moves`: how near. Left out, 30 ft, or in the area."""
    count: Annotated[int, Meta(ge=1, le=1000)] = 1
    """For `enters` and `approaches`: how many must be there at once."""
    size: Size | None = None
    """The one who acts (attacker, caster, mover) is at least this big."""
    type: CreatureType | None = None
    side: SideName | None = None
    """A side's name, or `enemy` or `ally` of the effect's owner."""
    after: Duration | None = None
    """For `time`: this long from now."""
    at: Seconds | None = None
    """For `time`: when the clock shows this second."""
    text: Text | None = None
    """The trigger in prose. Needed for `word`."""
    seen_by: tuple[str, ...] | None = None
    """Set by the server on a player's trigger: it fires by itself only on what these keys' owners can see."""


class Trigger(When, frozen=True, kw_only=True):
    """Something to wait for, and what to do then."""

    then: Steps = ()


class Ward(Shape, frozen=True, kw_only=True):
    """Soaks up damage until its points are spent, and then the effect ends."""

    points: Amount
    against: Words = ()


class EndsOnAttack(Shape, frozen=True, kw_only=True):
    """When an attack ends an effect, and which spells count as attacks."""

    before_roll: bool = False
    """It ends as the attack begins, and so does not help it."""
    allies_too: bool = False
    """A spell counts even if it is aimed at an ally."""
    unless: Words = ()
    """A spell with one of these tags never counts."""


Level = Annotated[int, Meta(ge=1, le=100)]


class Workings(Shape, frozen=True, kw_only=True):
    """What an effect does while it runs."""

    text: Text | None = None
    """A note for the table."""
    modifiers: Annotated[tuple[Modifier, ...], Meta(max_length=100)] = ()
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=20)] = ()
    levels: dict[Condition, Level] = {}
    """How many levels it gives of those of its conditions that have them. Left out, one."""
    affects: Words = ()
    """It acts only on creatures with one of these tags, such as `undead` or `evil`."""
    ward: Ward | None = None
    each_round: Steps = ()
    timing: Literal["turn_start", "turn_end"] | None = None
    """Run `each_round` on each subject's turn, not at the effect's own place in the order."""
    every: Annotated[int, Meta(ge=1, le=365 * 86_400)] | None = None
    """Run `each_round` after each stretch of this many seconds instead."""
    on_enter: Steps = ()
    on_leave: Steps = ()
    on_expire: Steps = ()
    """Run if it lasts its whole duration."""
    on_end: Steps = ()
    """Run however it ends."""
    trigger: Trigger | None = None
    """Fires once, which ends the effect. The effect's duration is how long it waits."""
    reactions: Annotated[tuple[Trigger, ...], Meta(max_length=20)] = ()
    """Fire every time, and leave the effect running."""
    concentration: bool = False
    """It ends when its caster stops concentrating."""
    dismissible: bool = False
    """Its caster may end it."""
    antimagic: bool = False
    """Other magic does nothing to its subjects, though its clocks run."""
    ends_on_attack: bool | EndsOnAttack = False
    """It ends once its subject has attacked, or aimed a spell at anyone but an ally."""
    ends_with_fight: bool = False
    """It ends when its target leaves the fight, or the fight is over."""
    undispellable: bool = False
    """No dispel ends it."""
    downtime: bool = False
    """It is its target's study or other long work, which death ends."""
    summoned: bool = False
    """It keeps its target here, which counts as summoned."""
    weapon_tags: Words = ()
    """Its subject's weapon attacks count as these, such as `magic`."""
    secret: bool = False
    """Only the GM knows of it."""
    discreet: bool = False
    """Only the GM and its caster's owner know of it."""
    shared: bool = False
    """Everyone knows of it, even while it lies dormant."""
    tags: Words = ()
    """What kind of thing it is, such as `poison`, for steps that look for it."""
