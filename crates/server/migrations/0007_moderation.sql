ALTER TABLE players ADD COLUMN admin BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN name_locked BIGINT NOT NULL DEFAULT 0;
CREATE INDEX admins ON players (id) WHERE admin = 1;
CREATE INDEX flagged_players ON players (id) WHERE flagged = 1;
CREATE INDEX players_by_age ON players (created_at);

-- When it was stored, if strangers could watch it. The feed of races is in this order.
ALTER TABLE races ADD COLUMN published_at BIGINT;
CREATE INDEX published_races ON races (published_at, id) WHERE published_at IS NOT NULL;
CREATE INDEX races_by_start ON races (go_at);
-- JSON: what voiding the race erased, so that it can be restored.
ALTER TABLE races ADD COLUMN before_void TEXT;

CREATE TABLE reports (
    kind TEXT NOT NULL, -- name, photo, race or tournament
    subject TEXT NOT NULL, -- the id of the player, photo or race, or the tournament's code
    reporter TEXT NOT NULL, -- a player, or empty for the name filter
    shown TEXT NOT NULL, -- the name or the title at the time, or else empty
    note TEXT,
    reported_at BIGINT NOT NULL,
    settled_by BIGINT, -- an entry in `audit`
    PRIMARY KEY (kind, subject, reporter)
);
CREATE INDEX open_reports ON reports (kind, subject) WHERE settled_by IS NULL;
CREATE INDEX reports_by_reporter ON reports (reporter);

-- Each change that an admin or the command line has made.
CREATE TABLE audit (
    id BIGINT PRIMARY KEY,
    acted_at BIGINT NOT NULL,
    actor TEXT, -- a player, empty once that account is deleted, or NULL for the command line
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    detail TEXT,
    given_name TEXT, -- of a rename
    topic TEXT NOT NULL, -- what about the subject it changed; only a topic's latest entry can be undone
    undo TEXT, -- JSON: the action that takes it back, for as long as one can
    undoes BIGINT,
    errand TEXT -- JSON: what a running server has yet to do about it
);
CREATE INDEX audit_by_subject ON audit (subject);
CREATE INDEX audit_errands ON audit (id) WHERE errand IS NOT NULL;

-- How much the server was used on a day that is over. A row is added when someone first asks.
CREATE TABLE daily_use (
    day_start BIGINT PRIMARY KEY,
    players BIGINT NOT NULL,
    new_players BIGINT NOT NULL,
    races BIGINT NOT NULL
);
