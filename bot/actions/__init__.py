"""What each command does at a table. A slash command and its button call the same function here."""
