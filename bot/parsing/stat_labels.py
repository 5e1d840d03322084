"""The labels of stat lines, and the words that a GM types after a foe's name."""

import re

from bot.parsing.figure_table import FIGURES

FLAGS = ("hidden", *(figure.name for figure in FIGURES if figure.is_flag))

# Those that we have no use for come first, so that "Special Attacks" is not taken for "Attacks".
_SPELLINGS = {
    "unused": r"special (?:attacks?|defen[cs]es?|abilities)|no\.? (?:encountered|appearing)|number appearing"
    r"|magic resistance|lair probability|% in lair|level/x\.?p\.?(?: value)?|xp value|saving throws?|save as"
    r"|treasure(?: type)?|climate/terrain|activity cycle|psionic ability|attack/defen[cs]e modes|frequency"
    r"|alignment|intelligence|organi[sz]ation|diet|saves?|special|cl/xp|sa|sd|mr|al|xp|sv|tt|na|int",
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
