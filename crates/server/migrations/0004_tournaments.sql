-- Each `state` is JSON that the tournament's rules write. The other columns are for finding a row.

CREATE TABLE tournaments (
    code TEXT PRIMARY KEY,
    state TEXT NOT NULL,
    epoch BIGINT NOT NULL, -- rises with each server that takes the tournament over
    owner TEXT, -- NULL once the account is deleted
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    size TEXT NOT NULL,
    listed BIGINT NOT NULL,
    phase TEXT NOT NULL,
    entrants BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    starts_at BIGINT, -- the time that was set
    started_at BIGINT,
    ended_at BIGINT
);
CREATE INDEX tournaments_by_end ON tournaments (ended_at);
CREATE INDEX tournaments_by_owner ON tournaments (owner);
CREATE INDEX listed_tournaments ON tournaments (phase, ended_at) WHERE listed = 1;

CREATE TABLE referees (
    tournament TEXT NOT NULL,
    player TEXT NOT NULL,
    PRIMARY KEY (tournament, player)
);
CREATE INDEX referees_by_player ON referees (player);

CREATE TABLE entrants (
    tournament TEXT NOT NULL,
    number BIGINT NOT NULL, -- from 0, by which matches name them
    player TEXT, -- NULL once the account is deleted, and so is the name
    name TEXT, -- in this tournament
    place BIGINT, -- set at the end, for one who raced
    state TEXT NOT NULL,
    PRIMARY KEY (tournament, number)
);
CREATE INDEX entrants_by_player ON entrants (player, tournament);

-- Their races are in `races`, with the origin tournament:CODE.
CREATE TABLE matches (
    tournament TEXT NOT NULL,
    number BIGINT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (tournament, number)
);

CREATE TABLE tournament_photos (
    id TEXT PRIMARY KEY,
    tournament TEXT NOT NULL,
    jpeg BLOB NOT NULL
);
CREATE INDEX photos_by_tournament ON tournament_photos (tournament);

-- 1 in a race of an unlisted tournament, which shows on no profile.
ALTER TABLE runs ADD COLUMN unlisted BIGINT NOT NULL DEFAULT 0;
