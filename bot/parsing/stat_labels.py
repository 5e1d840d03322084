"""The labels of stat lines, and the words that a GM types after a foe's name."""

import re

FLAGS = ("shield", "hidden", "caster", "routine")

# Those that we have no use for come first, so that "Special Attacks" is not taken for "Attacks".
_SPELLINGS = {
    "unused": r"special (?:attacks?|defen[cs]es?|abilities)|no\.? (?:encountered|appearing)|number appearing"
    r"|magic resistance|lair probability|% in lair|level/x\.?p\.?(?: value)?|xp value|saving throws?|save as"
    r"|treasure(?: type)?|climate/terrain|activity cycle|psionic ability|attack/defen[cs]e modes|frequency"
    r"|alignment|intelligence|organi[sz]ation|diet|saves?|special|cl/xp|sa|sd|mr|al|xp|sv|tt|na|int",
    "ac": r"armou?r class|ac",
    "aac": r"aac",
    "move": r"movement(?: rate)?|move|mv",
    "hd": r"hit di(?:ce|e)|hd",
    "hp": r"hit points?|hps?",
    "damage": r"damage(?:/| per )attacks?|damage|dmg|dam|d/a|d(?=[ :])",
    "attacks": r"(?:no\.?|number|#) of attacks|# ?(?:attacks|atts?|atks?|at)|attacks?|atts?|atks?|at(?=:? ?\d)",
    "thac0": r"thac[0oø]",
    "morale": r"morale|ml",
    "size": r"size|sz",
    "dex": r"dex(?:terity)?",
    "level": r"level|lvl",
    "init": r"init(?:iative)?",
    "weapon": r"weapon(?= ?[:=]| [^ (])",
    "surprised_on": r"surprised[_ ]on",
    "distance": r"distance",
    **{flag: flag for flag in FLAGS},
}

LABEL = rf"(?<![\w/'-])(?:{'|'.join(_SPELLINGS.values())})(?![a-z_'])"
"""Any label, as a pattern to build into others."""

NAMED_LABEL = re.compile(
    rf"(?<![\w/'-])(?:{'|'.join(f'(?P<{key}>{spelling})' for key, spelling in _SPELLINGS.items())})(?![a-z_'])"
    r"(?:\.(?= ?[:\d]))? ?[:=]? ?",
    re.IGNORECASE,
)
