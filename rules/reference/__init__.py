"""Weapons and spells, as data. They save typing: any other name is accepted too."""
