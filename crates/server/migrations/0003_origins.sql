-- What the race's room was opened for, or NULL for a quick match or a hosted room.
ALTER TABLE races ADD COLUMN origin TEXT;
CREATE INDEX races_by_origin ON races (origin) WHERE origin IS NOT NULL;
