-- From this version on, `runs.optimal` is 1 for any suspect solve, of which an optimal one is a case.

-- The length of the shortest solution that the solver has found for the board. NULL until a review
-- or an admin has needed it.
ALTER TABLE races ADD COLUMN shortest BIGINT;
ALTER TABLE races ADD COLUMN shortest_proved BIGINT NOT NULL DEFAULT 0;
