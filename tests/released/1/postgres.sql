SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE public.bests (
    player text NOT NULL,
    size text NOT NULL,
    metric text NOT NULL,
    span text NOT NULL,
    since bigint NOT NULL,
    time_ms bigint NOT NULL,
    race text NOT NULL,
    set_at bigint NOT NULL
);
CREATE TABLE public.notices (
    noted_at bigint NOT NULL,
    player text NOT NULL
);
CREATE TABLE public.photos (
    room text NOT NULL,
    id text NOT NULL,
    jpeg bytea NOT NULL
);
CREATE TABLE public.players (
    id text NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL,
    kind text NOT NULL,
    password_hash text,
    banned bigint DEFAULT 0 NOT NULL,
    flagged bigint DEFAULT 0 NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE public.races (
    id text NOT NULL,
    board text NOT NULL,
    picture text NOT NULL,
    inspection_ms bigint NOT NULL,
    go_at bigint NOT NULL,
    timed bigint NOT NULL,
    interrupted bigint NOT NULL,
    unrated text
);
CREATE TABLE public.ratings (
    player text NOT NULL,
    size text NOT NULL,
    rating double precision NOT NULL,
    deviation double precision NOT NULL,
    volatility double precision NOT NULL,
    races bigint NOT NULL,
    rated_at bigint NOT NULL
);
CREATE TABLE public.rivalries (
    player text NOT NULL,
    rival text NOT NULL,
    wins bigint NOT NULL,
    losses bigint NOT NULL,
    draws bigint NOT NULL,
    rated_day bigint NOT NULL,
    rated_races bigint NOT NULL
);
CREATE TABLE public.rooms (
    code text NOT NULL,
    state text NOT NULL,
    epoch bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.runs (
    race text NOT NULL,
    seat bigint NOT NULL,
    player text,
    size text NOT NULL,
    go_at bigint NOT NULL,
    place bigint NOT NULL,
    outcome text NOT NULL,
    time_ms bigint,
    progress bigint NOT NULL,
    move_count bigint NOT NULL,
    rating_before bigint,
    rating_after bigint,
    provisional bigint NOT NULL,
    held bigint DEFAULT 0 NOT NULL,
    optimal bigint DEFAULT 0 NOT NULL,
    solution bytea NOT NULL
);
CREATE TABLE public.tallies (
    player text NOT NULL,
    size text NOT NULL,
    races bigint NOT NULL,
    solves bigint NOT NULL,
    wins bigint NOT NULL,
    latest text NOT NULL
);
CREATE TABLE public.tokens (
    hash bytea NOT NULL,
    player text NOT NULL,
    created_at bigint NOT NULL
);
INSERT INTO public._sqlx_migrations VALUES (1, 'schema', '2026-12-25 14:37:57.656965+00', true, '\x4a143354c3c98e168678be7487b4ccf5dda1d8233e7ce1bbca268b122b77444ef1ec3a9621d8b5f168a95f20d36be0d9', 33956297);
INSERT INTO public.bests VALUES ('XN3HKKD3792F6B', '3x3', 'time', 'today', 1798156800000, 545, 'JNRCJYXYSYHFMB', 1798209464101);
INSERT INTO public.bests VALUES ('XN3HKKD3792F6B', '3x3', 'time', 'week', 1797811200000, 545, 'JNRCJYXYSYHFMB', 1798209464101);
INSERT INTO public.bests VALUES ('XN3HKKD3792F6B', '3x3', 'time', 'ever', 0, 545, 'JNRCJYXYSYHFMB', 1798209464101);
INSERT INTO public.bests VALUES ('NK9R7PDJVYG8XS', '3x3', 'time', 'today', 1798156800000, 743, 'AMRFXQXX33XV7J', 1798209460305);
INSERT INTO public.bests VALUES ('NK9R7PDJVYG8XS', '3x3', 'time', 'week', 1797811200000, 743, 'AMRFXQXX33XV7J', 1798209460305);
INSERT INTO public.bests VALUES ('NK9R7PDJVYG8XS', '3x3', 'time', 'ever', 0, 743, 'AMRFXQXX33XV7J', 1798209460305);
INSERT INTO public.bests VALUES ('XN3HKKD3792F6B', '3x3', 'ao5', 'today', 1798156800000, 794, 'JNRCJYXYSYHFMB', 1798209464101);
INSERT INTO public.bests VALUES ('XN3HKKD3792F6B', '3x3', 'ao5', 'week', 1797811200000, 794, 'JNRCJYXYSYHFMB', 1798209464101);
INSERT INTO public.bests VALUES ('XN3HKKD3792F6B', '3x3', 'ao5', 'ever', 0, 794, 'JNRCJYXYSYHFMB', 1798209464101);
INSERT INTO public.bests VALUES ('NK9R7PDJVYG8XS', '3x3', 'ao5', 'today', 1798156800000, 1787, 'JNRCJYXYSYHFMB', 1798209464101);
INSERT INTO public.bests VALUES ('NK9R7PDJVYG8XS', '3x3', 'ao5', 'week', 1797811200000, 1787, 'JNRCJYXYSYHFMB', 1798209464101);
INSERT INTO public.bests VALUES ('NK9R7PDJVYG8XS', '3x3', 'ao5', 'ever', 0, 1787, 'JNRCJYXYSYHFMB', 1798209464101);
INSERT INTO public.bests VALUES ('NK9R7PDJVYG8XS', '4x4', 'time', 'today', 1798156800000, 2074, 'EC8SCC5539W6WC', 1798209467798);
INSERT INTO public.bests VALUES ('NK9R7PDJVYG8XS', '4x4', 'time', 'week', 1797811200000, 2074, 'EC8SCC5539W6WC', 1798209467798);
INSERT INTO public.bests VALUES ('NK9R7PDJVYG8XS', '4x4', 'time', 'ever', 0, 2074, 'EC8SCC5539W6WC', 1798209467798);
INSERT INTO public.bests VALUES ('ZTR9T2KMB6Z4HF', '3x3', 'time', 'today', 1798156800000, 722, 'V8XQ74KPRTPZQJ', 1798209470142);
INSERT INTO public.bests VALUES ('ZTR9T2KMB6Z4HF', '3x3', 'time', 'week', 1797811200000, 722, 'V8XQ74KPRTPZQJ', 1798209470142);
INSERT INTO public.bests VALUES ('ZTR9T2KMB6Z4HF', '3x3', 'time', 'ever', 0, 722, 'V8XQ74KPRTPZQJ', 1798209470142);
INSERT INTO public.notices VALUES (1798209453778, 'XN3HKKD3792F6B');
INSERT INTO public.notices VALUES (1798209473441, 'ZTR9T2KMB6Z4HF');
INSERT INTO public.photos VALUES ('9KMDDNMN4', 'WJF45Y7JWTR3Z9QS3S3T', '\xffd8ffe000104a46494600010200000100010000ffc00011080008000803011100021101031101ffdb0043000503040404030504040405050506070c08070707070f0b0b090c110f1212110f111113161c1713141a1511111821181a1d1d1f1f1f13172224221e241c1e1f1effdb0043010505050706070e08080e1e1411141e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1effc4001f0000010501010101010100000000000000000102030405060708090a0bffc400b5100002010303020403050504040000017d01020300041105122131410613516107227114328191a1082342b1c11552d1f02433627282090a161718191a25262728292a3435363738393a434445464748494a535455565758595a636465666768696a737475767778797a838485868788898a92939495969798999aa2a3a4a5a6a7a8a9aab2b3b4b5b6b7b8b9bac2c3c4c5c6c7c8c9cad2d3d4d5d6d7d8d9dae1e2e3e4e5e6e7e8e9eaf1f2f3f4f5f6f7f8f9faffc4001f0100030101010101010101010000000000000102030405060708090a0bffc400b51100020102040403040705040400010277000102031104052131061241510761711322328108144291a1b1c109233352f0156272d10a162434e125f11718191a262728292a35363738393a434445464748494a535455565758595a636465666768696a737475767778797a82838485868788898a92939495969798999aa2a3a4a5a6a7a8a9aab2b3b4b5b6b7b8b9bac2c3c4c5c6c7c8c9cad2d3d4d5d6d7d8d9dae2e3e4e5e6e7e8e9eaf2f3f4f5f6f7f8f9faffda000c03010002110311003f00c7fd927fe5d3f0aeb394ffd9');
INSERT INTO public.players VALUES ('XN3HKKD3792F6B', 'Zoë', 'zoë', 'person', '$argon2id$v=19$m=19456,t=2,p=1$pYT+JUtksm+hBIr1RKi+lA$mN8E0l2SJkYCs2XMjDQyP8fNUxUHYHvj5VLYMovcU0E', 0, 0, 1798209453774);
INSERT INTO public.players VALUES ('NK9R7PDJVYG8XS', 'Guest 漢字', 'guest漢字', 'person', NULL, 0, 0, 1798209453802);
INSERT INTO public.players VALUES ('ZTR9T2KMB6Z4HF', 'Banned', 'banned', 'person', NULL, 1, 0, 1798209470111);
INSERT INTO public.players VALUES ('2FNHEB6GRSBXG3', 'Second tab', 'secondtab', 'tab', NULL, 0, 0, 1798209470122);
INSERT INTO public.players VALUES ('BT222222222247', 'Champion Bot', 'charnplonbot', 'bot', NULL, 0, 0, 1798209473000);
INSERT INTO public.races VALUES ('WQSPQZA5W33GZX', '3 6 8/0 5 1/2 4 7', 'numbers', 0, 1798209453822, 1, 0, NULL);
INSERT INTO public.races VALUES ('Q9EW96CN35VTG2', '3 7 6/2 5 1/4 0 8', 'numbers', 0, 1798209456468, 1, 0, NULL);
INSERT INTO public.races VALUES ('AMRFXQXX33XV7J', '3 2 1/0 7 4/8 5 6', 'numbers', 0, 1798209460305, 1, 0, NULL);
INSERT INTO public.races VALUES ('GKNC4FE5JGZHHH', '1 6 7/0 8 3/2 5 4', 'numbers', 0, 1798209462054, 1, 0, NULL);
INSERT INTO public.races VALUES ('JNRCJYXYSYHFMB', '6 2 5/1 8 3/4 0 7', 'numbers', 0, 1798209464101, 1, 0, NULL);
INSERT INTO public.races VALUES ('D2PMGRN3AWW85Y', '8 3 6/5 4 2/0 7 1', 'numbers', 0, 1798209465903, 1, 0, NULL);
INSERT INTO public.races VALUES ('EC8SCC5539W6WC', '8 3 4 14/1 13 5 9/6 7 11 2/12 0 10 15', 'numbers', 0, 1798209467798, 1, 0, NULL);
INSERT INTO public.races VALUES ('V8XQ74KPRTPZQJ', '0 5 7/2 1 8/4 3 6', 'numbers', 0, 1798209470142, 1, 0, 'not_people');
INSERT INTO public.races VALUES ('93Q524P5JZ4TBD', '1 3 5/4 2 0', 'numbers', 0, 1798209472361, 1, 0, 'private_room');
INSERT INTO public.ratings VALUES ('XN3HKKD3792F6B', '3x3', 1679.405048373793, 182.129890686163, 0.06000050072418166, 6, 1798209465903);
INSERT INTO public.ratings VALUES ('NK9R7PDJVYG8XS', '3x3', 1320.594951626207, 182.129890686163, 0.06000050072418168, 6, 1798209465903);
INSERT INTO public.ratings VALUES ('NK9R7PDJVYG8XS', '4x4', 1662.3108939062977, 290.3189637179804, 0.05999967537233814, 1, 1798209467798);
INSERT INTO public.ratings VALUES ('XN3HKKD3792F6B', '4x4', 1337.6891060937023, 290.3189637179804, 0.05999967537233814, 1, 1798209467798);
INSERT INTO public.rivalries VALUES ('XN3HKKD3792F6B', 'NK9R7PDJVYG8XS', 5, 2, 0, 1798156800000, 7);
INSERT INTO public.rivalries VALUES ('NK9R7PDJVYG8XS', 'XN3HKKD3792F6B', 2, 5, 0, 1798156800000, 7);
INSERT INTO public.rivalries VALUES ('ZTR9T2KMB6Z4HF', '2FNHEB6GRSBXG3', 1, 0, 0, 1798156800000, 0);
INSERT INTO public.rivalries VALUES ('2FNHEB6GRSBXG3', 'ZTR9T2KMB6Z4HF', 0, 1, 0, 1798156800000, 0);
INSERT INTO public.rivalries VALUES ('BT222222222247', 'XN3HKKD3792F6B', 1, 0, 0, 1798156800000, 0);
INSERT INTO public.rivalries VALUES ('XN3HKKD3792F6B', 'BT222222222247', 0, 1, 0, 1798156800000, 0);
INSERT INTO public.rooms VALUES ('9KMDDNMN4', '{"code":"9KMDDNMN4","settings":{"size":"3x2","capacity":4,"first_to":3,"inspection_ms":0,"finish_window_ms":120000,"listed":false,"picture":"photo:WJF45Y7JWTR3Z9QS3S3T","shuffle":"uniform"},"pair":null,"unrated":"private_room","given_board":null,"seats":[{"seat":0,"player":{"id":"XN3HKKD3792F6B","name":"Zoë","kind":"person"},"wins":0,"departed":false,"racing":false}],"host":0,"locked":false,"removed":[],"empty_since":null,"round":1,"series_over":false,"result":{"round":1,"race":"93Q524P5JZ4TBD","rated":false,"unrated":"private_room","saved":true,"standings":[{"seat":1,"player":{"id":"BT222222222247","name":"Champion Bot","kind":"bot"},"place":1,"outcome":"solved","time_ms":637,"move_count":4,"progress":1000,"held":false,"rating":null},{"seat":0,"player":{"id":"XN3HKKD3792F6B","name":"Zoë","kind":"person"},"place":2,"outcome":"resigned","time_ms":null,"move_count":0,"progress":0,"held":false,"rating":null}]},"race":null}', 0);
INSERT INTO public.rooms VALUES ('966F8HZHK', '{"code":"966F8HZHK","settings":{"size":"3x3","capacity":2,"first_to":1,"inspection_ms":0,"finish_window_ms":120000,"listed":false,"picture":"numbers","shuffle":"uniform"},"pair":null,"unrated":"private_room","given_board":null,"seats":[{"seat":0,"player":{"id":"NK9R7PDJVYG8XS","name":"Guest 漢字","kind":"person"},"wins":0,"departed":false,"racing":true},{"seat":1,"player":{"id":"2FNHEB6GRSBXG3","name":"Second tab","kind":"tab"},"wins":0,"departed":false,"racing":true}],"host":0,"locked":false,"removed":[],"empty_since":null,"round":1,"series_over":false,"result":null,"race":{"id":"HPD8Z2ZTD74D82","deal":"1 2 3/0 5 6/4 7 8","uniform":false,"go":1798209473073,"walkover":null,"ended":[{"seat":0,"outcome":"solved","time_ms":146,"held":false,"moves":"ULL","at":[25,50,75]}]}}', 0);
INSERT INTO public.runs VALUES ('WQSPQZA5W33GZX', 0, 'XN3HKKD3792F6B', '3x3', 1798209453822, 1, 'solved', 697, 1000, 25, 1500, 1662, 1, 0, 0, '\x64666665656767646466666565676464676566656764646666');
INSERT INTO public.runs VALUES ('WQSPQZA5W33GZX', 1, 'NK9R7PDJVYG8XS', '3x3', 1798209453822, 2, 'solved', 1591, 1000, 25, 1500, 1338, 1, 0, 0, '\x64666665656767646466666565676464676566656764646666');
INSERT INTO public.runs VALUES ('Q9EW96CN35VTG2', 0, 'XN3HKKD3792F6B', '3x3', 1798209456468, 1, 'solved', 791, 1000, 29, 1662, 1720, 1, 0, 0, '\x6665656767646466666565676464676566656764666664676567646666');
INSERT INTO public.runs VALUES ('Q9EW96CN35VTG2', 1, 'NK9R7PDJVYG8XS', '3x3', 1798209456468, 2, 'solved', 1783, 1000, 29, 1338, 1280, 1, 0, 0, '\x6665656767646466666565676464676566656764666664676567646666');
INSERT INTO public.runs VALUES ('AMRFXQXX33XV7J', 0, 'NK9R7PDJVYG8XS', '3x3', 1798209460305, 1, 'solved', 743, 1000, 27, 1280, 1510, 1, 0, 0, '\x666467656666656767646666656764666467676565666467646666');
INSERT INTO public.runs VALUES ('AMRFXQXX33XV7J', 1, 'XN3HKKD3792F6B', '3x3', 1798209460305, 2, 'solved', 1683, 1000, 27, 1720, 1490, 1, 0, 0, '\x666467656666656767646666656764666467676565666467646666');
INSERT INTO public.runs VALUES ('GKNC4FE5JGZHHH', 0, 'XN3HKKD3792F6B', '3x3', 1798209462054, 1, 'solved', 895, 1000, 33, 1490, 1598, 1, 0, 0, '\x646665656664676566646467656764666665656764676466666567646765666664');
INSERT INTO public.runs VALUES ('GKNC4FE5JGZHHH', 1, 'NK9R7PDJVYG8XS', '3x3', 1798209462054, 2, 'solved', 1986, 1000, 33, 1510, 1402, 1, 0, 0, '\x646665656664676566646467656764666665656764676466666567646765666664');
INSERT INTO public.runs VALUES ('JNRCJYXYSYHFMB', 0, 'XN3HKKD3792F6B', '3x3', 1798209464101, 1, 'solved', 545, 1000, 19, 1598, 1649, 1, 0, 0, '\x66656567676464666566646765656664676466');
INSERT INTO public.runs VALUES ('JNRCJYXYSYHFMB', 1, 'NK9R7PDJVYG8XS', '3x3', 1798209464101, 2, 'resigned', NULL, 0, 0, 1402, 1351, 1, 0, 0, '\x');
INSERT INTO public.runs VALUES ('D2PMGRN3AWW85Y', 0, 'XN3HKKD3792F6B', '3x3', 1798209465903, 1, 'solved', 816, 1000, 30, 1649, 1679, 1, 0, 0, '\x666665656767646664676566656764646665656664646765666567646466');
INSERT INTO public.runs VALUES ('D2PMGRN3AWW85Y', 1, 'NK9R7PDJVYG8XS', '3x3', 1798209465903, 2, 'solved', 1831, 1000, 30, 1351, 1321, 1, 0, 0, '\x666665656767646664676566656764646665656664646765666567646466');
INSERT INTO public.runs VALUES ('EC8SCC5539W6WC', 0, 'NK9R7PDJVYG8XS', '4x4', 1798209467798, 1, 'solved', 2074, 1000, 80, 1500, 1662, 1, 0, 0, '\x6666656565676767646664676566646467656666666467676566666567646466656767656666656767646665666467676764666665676764666664676765666567646466656664666567676466656664');
INSERT INTO public.runs VALUES ('EC8SCC5539W6WC', 1, 'XN3HKKD3792F6B', '4x4', 1798209467798, 2, 'resigned', NULL, 0, 0, 1500, 1338, 1, 0, 0, '\x');
INSERT INTO public.runs VALUES ('V8XQ74KPRTPZQJ', 0, 'ZTR9T2KMB6Z4HF', '3x3', 1798209470142, 1, 'solved', 722, 1000, 26, NULL, NULL, 0, 0, 0, '\x6466656764666664676566656764666467656566646767646666');
INSERT INTO public.runs VALUES ('V8XQ74KPRTPZQJ', 1, '2FNHEB6GRSBXG3', '3x3', 1798209470142, 2, 'solved', 1639, 1000, 26, NULL, NULL, 0, 0, 0, '\x6466656764666664676566656764666467656566646767646666');
INSERT INTO public.runs VALUES ('93Q524P5JZ4TBD', 1, 'BT222222222247', '3x2', 1798209472361, 1, 'solved', 637, 1000, 4, NULL, NULL, 0, 0, 0, '\xad1183017052');
INSERT INTO public.runs VALUES ('93Q524P5JZ4TBD', 0, 'XN3HKKD3792F6B', '3x2', 1798209472361, 2, 'resigned', NULL, 0, 0, NULL, NULL, 0, 0, 0, '\x');
INSERT INTO public.tallies VALUES ('XN3HKKD3792F6B', '3x3', 6, 6, 5, '[697,791,1683,895,545,816]');
INSERT INTO public.tallies VALUES ('NK9R7PDJVYG8XS', '3x3', 6, 5, 1, '[1591,1783,743,1986,null,1831]');
INSERT INTO public.tallies VALUES ('NK9R7PDJVYG8XS', '4x4', 1, 1, 1, '[2074]');
INSERT INTO public.tallies VALUES ('XN3HKKD3792F6B', '4x4', 1, 0, 0, '[null]');
INSERT INTO public.tallies VALUES ('ZTR9T2KMB6Z4HF', '3x3', 1, 1, 1, '[722]');
INSERT INTO public.tallies VALUES ('2FNHEB6GRSBXG3', '3x3', 1, 1, 0, '[]');
INSERT INTO public.tallies VALUES ('BT222222222247', '3x2', 1, 1, 1, '[]');
INSERT INTO public.tallies VALUES ('XN3HKKD3792F6B', '3x2', 1, 0, 0, '[null]');
INSERT INTO public.tokens VALUES ('\x032f024586d2f07af8dd13d67c56f792ab25845d1faa4a19a430fffd6a78a0be', 'XN3HKKD3792F6B', 1798209453774);
INSERT INTO public.tokens VALUES ('\x8c19fd9f56231a9f25f9bf83d983e5ee9925e5543b15b68fdab7a726d30fb25c', 'NK9R7PDJVYG8XS', 1798209453802);
INSERT INTO public.tokens VALUES ('\x9a5bff2f4a8b50c981d55b79730e9564dc96cfb773de158a922abb7c770245a0', 'ZTR9T2KMB6Z4HF', 1798209470111);
INSERT INTO public.tokens VALUES ('\xb98812559ef99411c26415ca73fc3914f41f721ee27cbcf27a888add1124c443', '2FNHEB6GRSBXG3', 1798209470122);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.bests
    ADD CONSTRAINT bests_pkey PRIMARY KEY (player, size, metric, span);
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (noted_at, player);
ALTER TABLE ONLY public.photos
    ADD CONSTRAINT photos_pkey PRIMARY KEY (room);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.races
    ADD CONSTRAINT races_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (player, size);
ALTER TABLE ONLY public.rivalries
    ADD CONSTRAINT rivalries_pkey PRIMARY KEY (player, rival);
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (race, seat);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (player, size);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
CREATE INDEX banned_players ON public.players USING btree (id) WHERE (banned = 1);
CREATE INDEX bests_in_order ON public.bests USING btree (size, metric, span, since, time_ms, set_at);
CREATE INDEX held_runs ON public.runs USING btree (go_at) WHERE (held = 1);
CREATE INDEX photos_by_id ON public.photos USING btree (id);
CREATE INDEX players_by_name ON public.players USING btree (name_key);
CREATE INDEX rated_runs ON public.runs USING btree (player, size, go_at) WHERE (rating_after IS NOT NULL);
CREATE INDEX ratings_in_order ON public.ratings USING btree (size, rating DESC, player, races, rated_at);
CREATE UNIQUE INDEX reserved_names ON public.players USING btree (name_key) WHERE (password_hash IS NOT NULL);
CREATE INDEX runs_by_player ON public.runs USING btree (player, go_at);
CREATE INDEX tokens_by_player ON public.tokens USING btree (player);
CREATE INDEX unreviewed_runs ON public.runs USING btree (go_at) WHERE (optimal = '-1'::integer);
