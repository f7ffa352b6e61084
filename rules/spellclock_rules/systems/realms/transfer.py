"""What a creature takes to another table: its counts of harm for which d20 has no number."""

from ...engine.transfer.hooks import TransferRules
from .tables import ASPECTS

_TALLIES = ("years_aged", *(f"{aspect}_damage" for pair in ASPECTS.values() for aspect in pair))

TRANSFER = TransferRules(dict.fromkeys(_TALLIES, int))
