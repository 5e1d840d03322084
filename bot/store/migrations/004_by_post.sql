ALTER TABLE tables ADD COLUMN waiting TEXT; -- whom a fight by post is waiting for, and until when
ALTER TABLE tables ADD COLUMN wake_at REAL; -- its reminder or its deadline, whichever is next
CREATE INDEX tables_to_wake ON tables (wake_at) WHERE wake_at IS NOT NULL;
