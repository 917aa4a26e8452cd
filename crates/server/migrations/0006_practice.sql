-- An account's practice: its sessions, its solves, and a trace of each one that was deleted.
CREATE TABLE practice (
    player TEXT NOT NULL,
    id TEXT NOT NULL,
    sequence BIGINT NOT NULL, -- rises with each write to the account, so a device can ask for what is new
    changed_at BIGINT NOT NULL, -- by the device's clock
    bytes BIGINT NOT NULL, -- what it counts for against the account's limit
    size TEXT, -- of a solve that a profile may show, as is the next
    time_ms BIGINT,
    facts TEXT NOT NULL, -- JSON
    moves BLOB NOT NULL, -- of all its boards, packed as in `runs`
    PRIMARY KEY (player, id)
);
CREATE INDEX practice_in_order ON practice (player, sequence);
CREATE INDEX practice_times ON practice (player, size, time_ms) WHERE time_ms IS NOT NULL;

CREATE TABLE practice_accounts (
    player TEXT PRIMARY KEY,
    sequence BIGINT NOT NULL DEFAULT 0, -- the highest in `practice`
    bytes BIGINT NOT NULL DEFAULT 0,
    entries BIGINT NOT NULL DEFAULT 0,
    on_profile BIGINT NOT NULL DEFAULT 0
);
