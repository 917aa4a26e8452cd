-- What the race's room was opened for, such as ghost:RACE:SEAT, or NULL.
ALTER TABLE races ADD COLUMN origin TEXT;
CREATE INDEX races_by_origin ON races (origin) WHERE origin IS NOT NULL;

-- Where the board came from: uniform, walk or given. NULL for a race from before this was kept.
ALTER TABLE races ADD COLUMN dealt TEXT;
