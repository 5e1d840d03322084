"""From what people type or save to what the rules take. Anything unclear is refused, never guessed."""
