-- For SQLite and PostgreSQL alike; BLOB becomes BYTEA on PostgreSQL. Times are milliseconds, and
-- moments count from 1970. Flags are 0 or 1, because the shared driver has no SQLite booleans.

CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL, -- equal for names that could pass for each other
    kind TEXT NOT NULL,
    password_hash TEXT,
    banned BIGINT NOT NULL DEFAULT 0,
    flagged BIGINT NOT NULL DEFAULT 0, -- for too many optimal solves
    created_at BIGINT NOT NULL
);
CREATE INDEX players_by_name ON players (name_key);
CREATE UNIQUE INDEX reserved_names ON players (name_key) WHERE password_hash IS NOT NULL;
CREATE INDEX banned_players ON players (id) WHERE banned = 1;

-- Players whom `tilerace admin` or another node has changed, for running servers to reload.
CREATE TABLE notices (
    noted_at BIGINT NOT NULL,
    player TEXT NOT NULL,
    PRIMARY KEY (noted_at, player)
);

CREATE TABLE tokens (
    hash BLOB PRIMARY KEY, -- SHA-256
    player TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX tokens_by_player ON tokens (player);

-- Rooms that are open. A row goes when its room closes.
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    state TEXT NOT NULL,
    epoch BIGINT NOT NULL DEFAULT 0 -- rises with each node that takes the room over
);

CREATE TABLE photos (
    room TEXT PRIMARY KEY,
    id TEXT NOT NULL,
    jpeg BLOB NOT NULL
);
CREATE INDEX photos_by_id ON photos (id);

-- Races that have ended. Nothing here leads to a room.
CREATE TABLE races (
    id TEXT PRIMARY KEY,
    board TEXT NOT NULL,
    picture TEXT NOT NULL,
    inspection_ms BIGINT NOT NULL,
    go_at BIGINT NOT NULL,
    timed BIGINT NOT NULL, -- counts towards bests and averages
    interrupted BIGINT NOT NULL,
    unrated TEXT -- the reason, or NULL if it was rated
);

CREATE TABLE runs (
    race TEXT NOT NULL,
    seat BIGINT NOT NULL,
    player TEXT, -- NULL once the account is deleted
    size TEXT NOT NULL,
    go_at BIGINT NOT NULL,
    place BIGINT NOT NULL,
    outcome TEXT NOT NULL,
    time_ms BIGINT,
    progress BIGINT NOT NULL,
    move_count BIGINT NOT NULL,
    rating_before BIGINT,
    rating_after BIGINT,
    provisional BIGINT NOT NULL,
    held BIGINT NOT NULL DEFAULT 0,
    optimal BIGINT NOT NULL DEFAULT 0, -- 1 for a rated 4x4 solve proved shortest, -1 until reviewed
    solution BLOB NOT NULL, -- for each move, LEB128 of (ms since the last << 2 | index in UDLR)
    PRIMARY KEY (race, seat)
);
CREATE INDEX runs_by_player ON runs (player, go_at);
CREATE INDEX held_runs ON runs (go_at) WHERE held = 1;
CREATE INDEX unreviewed_runs ON runs (go_at) WHERE optimal = -1;
CREATE INDEX rated_runs ON runs (player, size, go_at) WHERE rating_after IS NOT NULL;

-- The tables below are brought up to date with each race, so that no page has to scan runs.

CREATE TABLE ratings (
    player TEXT NOT NULL,
    size TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    races BIGINT NOT NULL,
    rated_at BIGINT NOT NULL,
    PRIMARY KEY (player, size)
);
CREATE INDEX ratings_in_order ON ratings (size, rating DESC, player, races, rated_at);

CREATE TABLE tallies (
    player TEXT NOT NULL,
    size TEXT NOT NULL,
    races BIGINT NOT NULL,
    solves BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    latest TEXT NOT NULL, -- JSON: the last 12 timed attempts, oldest first, null if unsolved
    PRIMARY KEY (player, size)
);

CREATE TABLE bests (
    player TEXT NOT NULL,
    size TEXT NOT NULL,
    metric TEXT NOT NULL, -- time, ao5 or ao12
    span TEXT NOT NULL, -- today, week or ever
    since BIGINT NOT NULL, -- the start of the latest such span in which the player set one
    time_ms BIGINT NOT NULL,
    race TEXT NOT NULL,
    set_at BIGINT NOT NULL,
    PRIMARY KEY (player, size, metric, span)
);
CREATE INDEX bests_in_order ON bests (size, metric, span, since, time_ms, set_at);

-- Races of two, from each side.
CREATE TABLE rivalries (
    player TEXT NOT NULL,
    rival TEXT NOT NULL,
    wins BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    rated_day BIGINT NOT NULL, -- the start of the day of their latest race
    rated_races BIGINT NOT NULL, -- on that day
    PRIMARY KEY (player, rival)
);
