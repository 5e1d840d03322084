"""The labels of stat lines, and the words that a GM types after a foe's name."""

import re

from bot.parsing.figure_table import FIGURES

FLAGS = ("hidden", *(figure.name for figure in FIGURES if figure.is_flag))

# Those that are not figures come first, so that "Special Attacks" is not taken for "Attacks".
_SPELLINGS = {
    "special": r"special(?: attacks?| defen[cs]es?| abilities| qualities| features)?|magic resistance|sa|sd|sq|mr",
    "unused": r"no\.? (?:encountered|appearing|enc\.?)|number (?:appearing|encountered)|# ?(?:app|enc)\w*"
    r"|lair (?:probability|chance)|% in lair|treasure(?: type)?|hoard class|climate/terrain|activity cycle"
    r"|psionic ability|attack/defen[cs]e modes|(?:ranged|missile) attacks?|frequency|alignment|intelligence"
    r"|organi[sz]ation|diet|senses|loot|al|tt|na|int|hc",
    "spells": r"spells?(?: (?:memori[sz]ed|prepared|known|carried))?",
    **{figure.name: figure.label for figure in FIGURES},
    "aac": "aac",
    "distance": "distance",
    "hidden": "hidden",
}

LABEL = rf"(?<![\w/'-])(?:{'|'.join(_SPELLINGS.values())})(?![a-z_'])"
"""Any label, as a pattern to build into others."""

NAMED_LABEL = re.compile(
    rf"(?<![\w/'-])(?:{'|'.join(f'(?P<{key}>{spelling})' for key, spelling in _SPELLINGS.items())})(?![a-z_'])"
    r"(?:\.(?= ?[:\d]))? ?[:=]? ?",
    re.IGNORECASE,
)
