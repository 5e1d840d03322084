"""SQLite. Every function here takes the connection of a transaction that `Database` has opened."""
