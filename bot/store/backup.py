"""Copying a database."""

import sqlite3
from contextlib import closing
from pathlib import Path


def copy(source: Path, target: Path) -> None:
    """A consistent copy, even of a database in use."""
    with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as original:
        copy_from(original, target)


def copy_from(original: sqlite3.Connection, target: Path) -> None:
    """The copy gets its name only once it is whole."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(partial)) as duplicate:
            original.backup(duplicate)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
