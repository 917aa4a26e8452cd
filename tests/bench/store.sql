-- 100,000 players and 1,000,000 rated 4x4 races of two, for SQLite and PostgreSQL alike. Everyone
-- has raced today, so every leaderboard is as long as it can be, and player 0 is in every 50th race.
-- The benchmark fills in the {words}.

CREATE TEMPORARY TABLE numbers AS
WITH RECURSIVE up(n) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM up WHERE n < 999999)
SELECT n FROM up;

CREATE TEMPORARY TABLE people AS
SELECT n, 'PAAAAAA' || replace(replace(CAST(1000000 + n AS TEXT), '0', 'X'), '1', 'Y') AS id
FROM numbers WHERE n < 100000;
CREATE INDEX people_by_number ON people (n);

CREATE TEMPORARY TABLE duels AS
SELECT 'RAAAAAA' || replace(replace(CAST(1000000 + n * 7654321 % 8999993 AS TEXT), '0', 'X'), '1', 'Y') AS id,
       {now} - (1000000 - n) * 1000 AS go_at,
       CASE WHEN n % 50 = 0 THEN 0 ELSE 1 + n * 7919 % 49999 END AS winner,
       50000 + n * 104729 % 49993 AS loser
FROM numbers;

CREATE TEMPORARY TABLE sides AS
SELECT duels.id AS race, go_at, 0 AS seat, own.id AS player, other.id AS rival
FROM duels JOIN people own ON own.n = winner JOIN people other ON other.n = loser
UNION ALL
SELECT duels.id, go_at, 1, own.id, other.id
FROM duels JOIN people own ON own.n = loser JOIN people other ON other.n = winner;

INSERT INTO players (id, name, name_key, kind, created_at)
SELECT id, 'Player ' || n, 'player' || n, 'person', 0 FROM people;

INSERT INTO races (id, board, picture, inspection_ms, go_at, timed, interrupted, published_at)
SELECT id, '7 1 0 3/5 9 2 8/13 6 11 4/10 14 15 12', 'numbers', 0, go_at, 1, 0, go_at FROM duels;

INSERT INTO runs (race, seat, player, size, go_at, place, outcome, time_ms, progress, move_count,
                  rating_before, rating_after, provisional, solution)
SELECT race, seat, player, '4x4', go_at, seat + 1, 'solved', 18750, 1000, 150, 1500, 1510, 0, {solution}
FROM sides ORDER BY go_at, seat;

INSERT INTO rivalries
SELECT player, rival, sum(1 - seat), sum(seat), 0, {today}, 1 FROM sides GROUP BY player, rival;

INSERT INTO ratings SELECT id, '4x4', 800 + n * 7919 % 100000 / 50.0, 80, 0.06, 20, {now} FROM people;

INSERT INTO tallies (player, size, races, solves, wins, latest)
SELECT id, '4x4', 20, 20, 10, '[18750,18750,18750,18750,18750,18750,18750,18750,18750,18750,18750,18750]'
FROM people;

INSERT INTO bests
SELECT id, '4x4', metric, span, since, 105000 - n * 7919 % 100000, 'RAAAAAAYXXXXXX', {now}
FROM people,
     (SELECT 'time' AS metric UNION ALL SELECT 'ao5' UNION ALL SELECT 'ao12') metrics,
     (SELECT 'today' AS span, {today} AS since UNION ALL SELECT 'week', {week} UNION ALL SELECT 'ever', 0) spans
WHERE metric <> 'ao12' OR span = 'ever';

-- Everyone has solved today's 4x4, and player 0 was the slowest. They share a race of one.
INSERT INTO challenges (id, size, board, day, closes_at)
VALUES ('CAAAAAAAAAAA', '4x4', '7 1 0 3/5 9 2 8/13 6 11 4/10 14 15 12', '{day}', {today} + 86400000);

INSERT INTO runs (race, seat, size, go_at, place, outcome, time_ms, progress, move_count, provisional, solution)
VALUES ('RAAAAAAAAAAAAA', 0, '4x4', {now}, 1, 'solved', 18750, 1000, 150, 0, {solution});

INSERT INTO attempts (challenge, player, race, day, dealt_at, score, ranked, moves_hash)
SELECT 'CAAAAAAAAAAA', id, 'RAAAAAAAAAAAAA', '{day}', {today} + n, 105000 - n * 7919 % 100000, 1, n
FROM people;

UPDATE players SET admin = 1 WHERE id = 'PAAAAAAYXXXXXX';
INSERT INTO tokens VALUES ({token}, 'PAAAAAAYXXXXXX', 0);
