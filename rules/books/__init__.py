"""The games' numbers. They save typing: any other weapon or spell is accepted too."""
