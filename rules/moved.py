"""Released modules that now live elsewhere can still be imported by their old names."""

import sys
from importlib import import_module

_NOW_AT = {
    "rules.reference": "rules.books",
    "rules.reference.spells": "rules.books.spells",
    "rules.reference.weapons": "rules.books.weapons",
    "rules.systems.shared.attacks": "rules.mechanics.attacks",
    "rules.systems.shared.movement": "rules.mechanics.movement",
    "rules.systems.shared.spells": "rules.mechanics.spells",
}


def keep_old_names() -> None:
    for old, new in _NOW_AT.items():
        package, _, name = old.rpartition(".")
        sys.modules[old] = module = import_module(new)
        setattr(import_module(package), name, module)
