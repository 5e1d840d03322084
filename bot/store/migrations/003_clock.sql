-- The clock of the party that belongs to this table, and the effects that run on it between fights.
ALTER TABLE tables ADD COLUMN clock TEXT;
