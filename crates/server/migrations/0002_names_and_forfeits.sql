-- Names that share a key may now differ, as Clara and Ciara do, so the key is no longer unique.
DROP INDEX reserved_names;
CREATE INDEX reserved_names ON players (name_key) WHERE password_hash IS NOT NULL;

-- Each player's wins over new guests who quit.
CREATE TABLE forfeit_wins (
    player TEXT PRIMARY KEY,
    day BIGINT NOT NULL, -- the start of the day of the latest one
    wins BIGINT NOT NULL, -- on that day
    longest_run BIGINT NOT NULL -- the most on any one day, since the operator last cleared them
);
