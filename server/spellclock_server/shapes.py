"""A table's commands, steps and options described for a form, so that nobody has to type JSON."""

from functools import cache
from typing import Any

from msgspec import NODEFAULT
from msgspec import inspect as types

from spellclock_protocol.definitions import Profile, When
from spellclock_protocol.frames import Role
from spellclock_protocol.schema import field_notes, summary
from spellclock_protocol.values import Id, Plain
from spellclock_rules.engine.ruleset import Ruleset

# An id's type does not say what it points at, nor a map's what it holds, so the field's name does.
_POINTS_AT = {"effect": "effects", "map": "maps", "wall": "walls", "walls": "walls"}
_OWN_IDS = ("id", "item", "prompt")
_SUGGESTED = {"side": "side", "spell": "spell", "spells": "spell", "weapon": "weapon", "item": "item", "book": "book"}
_COMMAND_FIELDS = ("action", "command")
_PROTOCOL = "spellclock_protocol."
_CORE = (_PROTOCOL, "spellclock_rules.engine.")
_ID = types.type_info(Id)


@cache
def shapes_of(rules: Ruleset, role: Role) -> Plain:
    """What this role may send."""
    describer, gm = _Describer(), role == "gm"
    describer.record(Profile)
    describer.record(When)
    commands = {
        op: {
            "record": describer.record(offer.shape),
            "query": offer.query,
            "deed": offer.deed,
            "special": not offer.shape.__module__.startswith(_CORE),
        }
        for op, offer in rules.commands.items()
        if gm or (offer.players and role == "player")
    }
    steps = {do: describer.record(step) for do, step in rules.steps.items() if gm and not step.internal}
    options = {name: describer.shape(types.type_info(option.shape), name) for name, option in rules.options.items()}
    return {"commands": commands, "steps": steps, "options": options, "records": describer.records}


class _Describer:
    def __init__(self) -> None:
        self.records: dict[str, Plain] = {}

    def record(self, struct: type) -> str:
        """Describe a struct, and give its key. The protocol's own go by their bare names."""
        module = struct.__module__.removeprefix("spellclock_rules.")
        key = struct.__name__ if module.startswith(_PROTOCOL) else f"{module}.{struct.__qualname__}"
        if key not in self.records:
            info, notes = types.type_info(struct), field_notes(struct)
            assert isinstance(info, types.StructType)
            self.records[key] = {}  # It may hold itself.
            fields = [self._field(field, notes.get(field.name)) for field in info.fields]
            self.records[key] = {"text": summary(struct), "fields": fields}
        return key

    def _field(self, field: types.Field, note: str | None) -> Plain:
        name, default = field.encode_name, field.default
        takes_a_map = any(isinstance(one, types.DictType) for one in _choices(field.type))
        described: dict[str, Any] = {
            "name": name,
            "shape": self.shape(field.type, name),
            "required": field.required or None,
            "default": default if default is not NODEFAULT and isinstance(default, (int, str)) else None,
            "design": (name == "spell" and takes_a_map) or None,
            "text": note,
        }
        return {key: value for key, value in described.items() if value is not None}

    def shape(self, info: types.Type, name: str) -> Plain:
        match info:
            case types.UnionType():
                return self._simplest([self.shape(one, name) for one in _choices(info)])
            case types.Metadata(extra={"word": "steps"}):
                return {"kind": "list", "item": {"kind": "step"}}
            case types.Metadata(extra={"word": "amount"}):
                return {"kind": "amount"}
            case types.Metadata(extra={"word": kind}):
                return {"kind": "word", "of": kind}
            case types.Metadata() if info == _ID and name not in _OWN_IDS:
                return {"kind": "id", "of": _POINTS_AT.get(name, "creatures")}
            case types.Metadata():
                return self.shape(info.type, name)
            case types.StructType():
                return {"kind": "record", "of": self.record(info.cls)}
            case types.LiteralType():
                return {"kind": "choice", "values": info.values}
            case types.TupleType():
                return {"kind": "square"}
            case types.CollectionType():
                return {"kind": "list", "item": self.shape(info.item_type, name)}
            case types.DictType() if name == "trigger":
                return {"kind": "record", "of": self.record(When)}
            case types.DictType() if name in _COMMAND_FIELDS:
                return {"kind": "command"}
            case types.DictType():
                return {
                    "kind": "map",
                    "key": self.shape(info.key_type, name),
                    "item": self.shape(info.value_type, name),
                }
            case types.BoolType():
                return {"kind": "switch"}
            case types.IntType() | types.FloatType():
                bounds = {"least": info.ge, "most": info.le}
                return {"kind": "number"} | {end: bound for end, bound in bounds.items() if bound is not None}
            case types.StrType() if name in _SUGGESTED:
                return {"kind": "word", "of": _SUGGESTED[name]}
            case types.StrType():
                return {"kind": "prose" if name == "text" else "text"}
        return {"kind": "loose"}

    @staticmethod
    def _simplest(shapes: list[Plain]) -> Plain:
        """Of the ways to give a value, the one that is quickest to fill in."""
        kinds = {shape["kind"] for shape in shapes}
        if "number" in kinds and len(kinds) > 1:
            return {"kind": "amount"}
        return min(shapes, key=lambda shape: shape["kind"] in ("record", "map", "list", "square"))


def _choices(info: types.Type) -> list[types.Type]:
    return (
        [one for one in info.types if not isinstance(one, types.NoneType)] if isinstance(info, types.UnionType) else []
    )
