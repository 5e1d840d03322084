"""Telling a dragon's breath from its name."""

import re

from rules.words import singular

# A few dragons have a second breath that does no damage. That is left to the GM.
_HARMLESS = re.compile(r"sleep|fear|slow|repuls|paraly")
# A dragon cultist is no dragon, and the little ones have no breath of this kind.
_DRAGON = re.compile(r"(?<!pseudo )(?<!faerie )\bdragon(?: turtle)?(?: [a-z])?(?: (?:of|in|on|with) .*)?$")


def breathes(what: str, user: str) -> bool:
    """Whether this is a dragon using the breath that wounds."""
    if not re.search(r"breath(e|es|ing)?\b", what.lower()) or _HARMLESS.search(what.lower()):
        return False
    noun_last = " ".join(reversed(re.sub(r"\(.*", "", user.lower()).split(",")))
    return bool(_DRAGON.search(" ".join(singular(word) for word in re.findall(r"[^\W\d_]+", noun_last))))


def is_a(colour: str, user: str) -> bool:
    return colour in re.findall(r"[a-z]+", user.lower())
