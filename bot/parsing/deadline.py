"""How long a fight by post waits: 24h, 2 days, 1h30m."""

import re

from rules import Refusal

SHORTEST, LONGEST = 60, 30 * 86_400
_SECONDS = {"minutes": 60, "mins": 60, "hours": 3600, "hrs": 3600, "days": 86_400, "weeks": 7 * 86_400}
_PART = re.compile(r"(\d{1,6}(?:[.,]\d{1,2})?|an?(?= )|one(?= )) ?([a-z]+)(?:,? and |,? )?", re.ASCII)


def seconds(text: str) -> int:
    plain = " ".join(text[:60].lower().split())
    parts = list(_PART.finditer(plain))
    units = [next((each for word, each in _SECONDS.items() if word.startswith(part[2])), 0) for part in parts]
    if not parts or not all(units) or "".join(part[0] for part in parts) != plain:
        raise Refusal("Give the deadline as a number and a unit, such as 24h, 2 days or 90m.")
    numbers = (float(part[1].replace(",", ".")) if part[1][0].isdigit() else 1 for part in parts)
    total = round(sum(number * unit for number, unit in zip(numbers, units, strict=True)))
    if not SHORTEST <= total <= LONGEST:
        raise Refusal("Give a deadline from 1 minute to 30 days.")
    return total
