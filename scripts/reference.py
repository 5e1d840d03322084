"""Write docs/commands.md from the commands themselves: python -m scripts.reference"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from discord import app_commands

from bot.app import COMMAND_COGS

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
Command = app_commands.Command[Any, ..., Any]

_TOP = """# Commands

<!-- Written by `python -m scripts.reference`. Change the commands, not this page. -->

Options in **bold** are required. Names may be shortened and typed in any case: `reynaud` finds Brother Reynaud, and
`orc2` finds Orc 2. A group's name means its standing members, and `party` or `foes` means a whole side.
"""


def commands() -> Iterator[Command]:
    for cog in COMMAND_COGS:
        for command in cog().walk_app_commands():
            if isinstance(command, app_commands.Command):
                yield command


def page() -> str:
    lines = [_TOP]
    for command in commands():
        lines += [f"## /{command.qualified_name}", "", f"{command.description}.", ""]
        if command.parameters:
            lines += ["| option | meaning |", "|---|---|", *map(_row, command.parameters), ""]
    return "\n".join(lines)


def _row(option: app_commands.Parameter) -> str:
    name = f"**`{option.display_name}`**" if option.required else f"`{option.display_name}`"
    choices = ", ".join(f"`{choice.value}`" for choice in option.choices)
    return f"| {name} | {option.description}{f' ({choices})' if choices else ''} |"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
