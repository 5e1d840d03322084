"""What is public, as plain data that one release can be held against another with."""

import inspect
from enum import Enum
from types import ModuleType

import typer
from pydantic import BaseModel

import rules
from bot import cli
from bot.app import build_bot
from bot.settings import Settings
from scripts import reference

REQUIRED = "required"


def surface():
    return {"commands": _commands(), "command line": _command_line(), "settings": _settings(), "rules": _rules()}


def _commands():
    return {
        command.qualified_name: {
            option.display_name: {
                "type": option.type.name,
                REQUIRED: option.required,
                "choices": [choice.value for choice in option.choices] or None,
            }
            for option in command.parameters
        }
        for command in reference.commands()
    }


def _command_line():
    return {
        name: {
            option.name: {
                "spelt": [*option.opts, *option.secondary_opts],
                REQUIRED: option.required,
                "default": None if option.required else str(option.default),
            }
            for option in command.params
        }
        for name, command in typer.main.get_command(cli.app).commands.items()
    } | {"--system": [key.value for key in cli.SystemKey]}


def _settings():
    prefix = Settings.model_config["env_prefix"]
    variables = {
        name: {"variable": field.validation_alias or f"{prefix}{name}".upper(), REQUIRED: field.is_required()}
        for name, field in Settings.model_fields.items()
    }
    return {"Settings": variables, "build_bot": _arguments(build_bot)}


def _rules():
    return {name: _describe(getattr(rules, name)) for name in rules.__all__}


def _describe(thing):
    if isinstance(thing, ModuleType):
        return {name: _describe(value) for name, value in vars(thing).items() if _belongs_to(thing, name, value)}
    if inspect.isclass(thing):
        return _members(thing)
    if inspect.isroutine(thing) or hasattr(thing, "__wrapped__"):
        return _arguments(thing)
    if isinstance(thing, dict | frozenset):
        return sorted(map(str, thing))
    return thing if isinstance(thing, int | str) else {}


def _belongs_to(module, name, value):
    own = getattr(value, "__module__", module.__name__) in (module.__name__, "typing", "types", "builtins")
    borrowed = isinstance(value, ModuleType) or name in ("Annotated", "Any", "Literal")
    return own and not borrowed and not name.startswith("_")


def _arguments(function):
    """Their places matter too, for those who call without keywords."""
    return {
        name: {
            "place": place if each.kind is each.POSITIONAL_OR_KEYWORD else None,
            REQUIRED: each.default is each.empty and each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL),
        }
        for place, (name, each) in enumerate(inspect.signature(function).parameters.items())
    }


def _members(cls):
    if issubclass(cls, Enum):
        found = {member.name: member.value for member in cls}
    elif issubclass(cls, BaseModel):
        found = {"fields": {name: _field(field) for name, field in cls.model_fields.items()}}
        # An outdated field counts while it can still be given by its name, and read as a property.
        for field in cls.model_fields.values():
            for name in getattr(field.validation_alias, "choices", ()):
                if isinstance(getattr(cls, name, None), property):
                    found["fields"][name] = _field(field) | {"default": None}
    elif issubclass(cls, tuple) or "__init__" in vars(cls):
        found = {"made with": _arguments(cls)}
    else:
        found = {}
    for base in reversed(cls.__mro__):
        if base.__module__.startswith("rules"):
            for name in {*vars(base), *inspect.get_annotations(base)} - {*getattr(cls, "model_fields", ())}:
                if not name.startswith(("_", "model_")) and name not in found.keys() & getattr(cls, "__members__", {}):
                    member = getattr(cls, name, None)
                    found[name] = _arguments(member) if inspect.isroutine(member) and callable(member) else {}
    return found


def _field(field):
    default = field.default if isinstance(field.default, bool | int | str) else None
    return {REQUIRED: field.is_required(), "default": default}


def breaks(was, now, path=""):
    """Each way in which `now` takes something from `was`. Additions are no break, unless they must be given."""
    if isinstance(was, dict) and isinstance(now, dict):
        for name in was:
            if name not in now:
                yield f"{path}/{name} is gone"
            elif not (name == REQUIRED and not now[name]):
                yield from breaks(was[name], now[name], f"{path}/{name}")
        for name in now.keys() - was.keys():
            if isinstance(now[name], dict) and now[name].get(REQUIRED) is True:
                yield f"{path}/{name} is new, and required"
    elif isinstance(was, list) and isinstance(now, list):
        yield from (f"{path} has lost {each}" for each in was if each not in now)
    elif was != now:
        yield f"{path} was {was}, and is {now}"
