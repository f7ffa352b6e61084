"""The steps that stopped a spell or a missile, or held poison back, in systems other than SagaBorn."""

from .translation import Translation, renamed

TRANSLATION = Translation(
    None,
    {
        "create_stop_missile": renamed("stop_missile"),
        "globe": renamed("stop_spell", {"level": "up_to_level"}),
        "heal_poison": lambda step: {"do": "neutralize_poison" if step["for_good"] else "delay_poison"},
    },
)
