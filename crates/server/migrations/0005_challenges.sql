-- A daily board gets its row with its first attempt.
CREATE TABLE challenges (
    id TEXT PRIMARY KEY,
    size TEXT NOT NULL,
    board TEXT NOT NULL,
    day TEXT, -- of a daily board, as 2030-01-31
    owner TEXT, -- NULL for a daily board, and once the account is deleted
    rival TEXT, -- the player that it is addressed to, if any
    closes_at BIGINT NOT NULL
);
CREATE UNIQUE INDEX daily_boards ON challenges (size, day) WHERE day IS NOT NULL;
CREATE INDEX challenges_by_owner ON challenges (owner, closes_at) WHERE owner IS NOT NULL;
CREATE INDEX challenges_by_rival ON challenges (rival, closes_at) WHERE rival IS NOT NULL;

-- A row is written before the deal, and its key is what makes the attempt the only one.
CREATE TABLE attempts (
    challenge TEXT NOT NULL,
    player TEXT NOT NULL,
    race TEXT NOT NULL,
    day TEXT, -- as in `challenges`
    dealt_at BIGINT NOT NULL,
    score BIGINT, -- lower is better, and a solve's is its time; NULL until the race ends
    ranked BIGINT NOT NULL DEFAULT 0, -- 1 once it has a score, unless it is void or its player banned
    moves_hash BIGINT, -- of a solve
    is_news BIGINT NOT NULL DEFAULT 0, -- 1 until the challenge's owner has seen it
    PRIMARY KEY (challenge, player)
);
CREATE INDEX attempts_in_order ON attempts (challenge, score, dealt_at) WHERE ranked = 1;
CREATE INDEX attempts_by_player ON attempts (player, dealt_at);
CREATE INDEX attempts_by_moves ON attempts (moves_hash) WHERE moves_hash IS NOT NULL;
CREATE INDEX unseen_attempts ON attempts (challenge, dealt_at) WHERE is_news = 1;

-- The challenge whose board it was raced on, or NULL.
ALTER TABLE races ADD COLUMN challenge TEXT;

-- How many of the races had no rival, and so could not be won.
ALTER TABLE tallies ADD COLUMN alone BIGINT NOT NULL DEFAULT 0;

-- 0 for a player who takes no invitations, and is never shown as online.
ALTER TABLE players ADD COLUMN invitable BIGINT NOT NULL DEFAULT 1;

CREATE TABLE blocks (
    player TEXT NOT NULL,
    blocked TEXT NOT NULL,
    PRIMARY KEY (player, blocked)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked);

-- What the server was last started with, for commands that work beside it.
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
