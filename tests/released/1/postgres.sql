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
INSERT INTO public._sqlx_migrations VALUES (1, 'schema', '2026-12-25 12:20:43.249239+00', true, '\x4a143354c3c98e168678be7487b4ccf5dda1d8233e7ce1bbca268b122b77444ef1ec3a9621d8b5f168a95f20d36be0d9', 134415535);
INSERT INTO public.bests VALUES ('HQYR662AZBQHKK', '3x3', 'time', 'today', 1798156800000, 698, '22QS5FY6SWB9J8', 1798201195904);
INSERT INTO public.bests VALUES ('HQYR662AZBQHKK', '3x3', 'time', 'week', 1797811200000, 698, '22QS5FY6SWB9J8', 1798201195904);
INSERT INTO public.bests VALUES ('HQYR662AZBQHKK', '3x3', 'time', 'ever', 0, 698, '22QS5FY6SWB9J8', 1798201195904);
INSERT INTO public.bests VALUES ('EPXM64WGQRYA2W', '3x3', 'time', 'today', 1798156800000, 719, '8MKMT9FM3Q39YD', 1798201192138);
INSERT INTO public.bests VALUES ('EPXM64WGQRYA2W', '3x3', 'time', 'week', 1797811200000, 719, '8MKMT9FM3Q39YD', 1798201192138);
INSERT INTO public.bests VALUES ('EPXM64WGQRYA2W', '3x3', 'time', 'ever', 0, 719, '8MKMT9FM3Q39YD', 1798201192138);
INSERT INTO public.bests VALUES ('HQYR662AZBQHKK', '3x3', 'ao5', 'today', 1798156800000, 830, '24MBAS55RJH234', 1798201197868);
INSERT INTO public.bests VALUES ('HQYR662AZBQHKK', '3x3', 'ao5', 'week', 1797811200000, 830, '24MBAS55RJH234', 1798201197868);
INSERT INTO public.bests VALUES ('HQYR662AZBQHKK', '3x3', 'ao5', 'ever', 0, 830, '24MBAS55RJH234', 1798201197868);
INSERT INTO public.bests VALUES ('EPXM64WGQRYA2W', '3x3', 'ao5', 'today', 1798156800000, 1859, '24MBAS55RJH234', 1798201197868);
INSERT INTO public.bests VALUES ('EPXM64WGQRYA2W', '3x3', 'ao5', 'week', 1797811200000, 1859, '24MBAS55RJH234', 1798201197868);
INSERT INTO public.bests VALUES ('EPXM64WGQRYA2W', '3x3', 'ao5', 'ever', 0, 1859, '24MBAS55RJH234', 1798201197868);
INSERT INTO public.bests VALUES ('EPXM64WGQRYA2W', '4x4', 'time', 'today', 1798156800000, 2005, 'GG7KE3ATHGHREE', 1798201199735);
INSERT INTO public.bests VALUES ('EPXM64WGQRYA2W', '4x4', 'time', 'week', 1797811200000, 2005, 'GG7KE3ATHGHREE', 1798201199735);
INSERT INTO public.bests VALUES ('EPXM64WGQRYA2W', '4x4', 'time', 'ever', 0, 2005, 'GG7KE3ATHGHREE', 1798201199735);
INSERT INTO public.bests VALUES ('QGGGPRMRZRW6E5', '3x3', 'time', 'today', 1798156800000, 797, 'SNCFS357H4K86K', 1798201202025);
INSERT INTO public.bests VALUES ('QGGGPRMRZRW6E5', '3x3', 'time', 'week', 1797811200000, 797, 'SNCFS357H4K86K', 1798201202025);
INSERT INTO public.bests VALUES ('QGGGPRMRZRW6E5', '3x3', 'time', 'ever', 0, 797, 'SNCFS357H4K86K', 1798201202025);
INSERT INTO public.notices VALUES (1798201206434, 'QGGGPRMRZRW6E5');
INSERT INTO public.photos VALUES ('HGVH8QX9Q', 'A8DE53R6MQRNR8GX3V5S', '\xffd8ffe000104a46494600010200000100010000ffc00011080008000803011100021101031101ffdb0043000503040404030504040405050506070c08070707070f0b0b090c110f1212110f111113161c1713141a1511111821181a1d1d1f1f1f13172224221e241c1e1f1effdb0043010505050706070e08080e1e1411141e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1effc4001f0000010501010101010100000000000000000102030405060708090a0bffc400b5100002010303020403050504040000017d01020300041105122131410613516107227114328191a1082342b1c11552d1f02433627282090a161718191a25262728292a3435363738393a434445464748494a535455565758595a636465666768696a737475767778797a838485868788898a92939495969798999aa2a3a4a5a6a7a8a9aab2b3b4b5b6b7b8b9bac2c3c4c5c6c7c8c9cad2d3d4d5d6d7d8d9dae1e2e3e4e5e6e7e8e9eaf1f2f3f4f5f6f7f8f9faffc4001f0100030101010101010101010000000000000102030405060708090a0bffc400b51100020102040403040705040400010277000102031104052131061241510761711322328108144291a1b1c109233352f0156272d10a162434e125f11718191a262728292a35363738393a434445464748494a535455565758595a636465666768696a737475767778797a82838485868788898a92939495969798999aa2a3a4a5a6a7a8a9aab2b3b4b5b6b7b8b9bac2c3c4c5c6c7c8c9cad2d3d4d5d6d7d8d9dae2e3e4e5e6e7e8e9eaf2f3f4f5f6f7f8f9faffda000c03010002110311003f00c7fd927fe5d3f0aeb394ffd9');
INSERT INTO public.players VALUES ('HQYR662AZBQHKK', 'Zoë', 'zoë', 'person', '$argon2id$v=19$m=19456,t=2,p=1$9v6JMazR8KfzMxXbFs+zeg$/29oH7UlAzVD6sZpIVEaLpnTXwGLH9plvrgrYrrPtac', 0, 0, 1798201185191);
INSERT INTO public.players VALUES ('EPXM64WGQRYA2W', 'Guest 漢字', 'guest漢字', 'person', NULL, 0, 0, 1798201185236);
INSERT INTO public.players VALUES ('QGGGPRMRZRW6E5', 'Banned', 'banned', 'person', NULL, 1, 0, 1798201201994);
INSERT INTO public.players VALUES ('Q64742ZW3W8JRE', 'Second tab', 'secondtab', 'tab', NULL, 0, 0, 1798201202005);
INSERT INTO public.players VALUES ('BT222222222247', 'Champion Bot', 'charnpionbot', 'bot', NULL, 0, 0, 1798201205973);
INSERT INTO public.races VALUES ('5JXVS248WQWCXX', '0 1 4/3 8 5/7 2 6', 'numbers', 0, 1798201185253, 1, 0, NULL);
INSERT INTO public.races VALUES ('KJGMK6Y29CC94B', '7 4 1/0 2 5/3 6 8', 'numbers', 0, 1798201188274, 1, 0, NULL);
INSERT INTO public.races VALUES ('8MKMT9FM3Q39YD', '7 8 0/1 4 3/2 6 5', 'numbers', 0, 1798201192138, 1, 0, NULL);
INSERT INTO public.races VALUES ('V5SQRS9J6FPH8X', '8 2 6/4 5 3/7 0 1', 'numbers', 0, 1798201193850, 1, 0, NULL);
INSERT INTO public.races VALUES ('22QS5FY6SWB9J8', '5 7 1/0 2 6/8 4 3', 'numbers', 0, 1798201195904, 1, 0, NULL);
INSERT INTO public.races VALUES ('24MBAS55RJH234', '7 5 2/8 6 0/1 3 4', 'numbers', 0, 1798201197868, 1, 0, NULL);
INSERT INTO public.races VALUES ('GG7KE3ATHGHREE', '6 15 4 12/13 8 7 10/5 3 2 0/9 11 1 14', 'numbers', 0, 1798201199735, 1, 0, NULL);
INSERT INTO public.races VALUES ('SNCFS357H4K86K', '3 1 8/2 6 4/7 0 5', 'numbers', 0, 1798201202025, 1, 0, 'not_people');
INSERT INTO public.races VALUES ('A9FSCDVJNPTS5G', '1 4 0/2 3 5', 'photo:A8DE53R6MQRNR8GX3V5S', 0, 1798201204578, 1, 0, 'private_room');
INSERT INTO public.ratings VALUES ('HQYR662AZBQHKK', '3x3', 1679.405048373793, 182.129890686163, 0.06000050072418166, 6, 1798201197868);
INSERT INTO public.ratings VALUES ('EPXM64WGQRYA2W', '3x3', 1320.594951626207, 182.129890686163, 0.06000050072418168, 6, 1798201197868);
INSERT INTO public.ratings VALUES ('EPXM64WGQRYA2W', '4x4', 1662.3108939062977, 290.3189637179804, 0.05999967537233814, 1, 1798201199735);
INSERT INTO public.ratings VALUES ('HQYR662AZBQHKK', '4x4', 1337.6891060937023, 290.3189637179804, 0.05999967537233814, 1, 1798201199735);
INSERT INTO public.rivalries VALUES ('HQYR662AZBQHKK', 'EPXM64WGQRYA2W', 5, 2, 0, 1798156800000, 7);
INSERT INTO public.rivalries VALUES ('EPXM64WGQRYA2W', 'HQYR662AZBQHKK', 2, 5, 0, 1798156800000, 7);
INSERT INTO public.rivalries VALUES ('QGGGPRMRZRW6E5', 'Q64742ZW3W8JRE', 1, 0, 0, 1798156800000, 0);
INSERT INTO public.rivalries VALUES ('Q64742ZW3W8JRE', 'QGGGPRMRZRW6E5', 0, 1, 0, 1798156800000, 0);
INSERT INTO public.rivalries VALUES ('BT222222222247', 'HQYR662AZBQHKK', 1, 0, 0, 1798156800000, 0);
INSERT INTO public.rivalries VALUES ('HQYR662AZBQHKK', 'BT222222222247', 0, 1, 0, 1798156800000, 0);
INSERT INTO public.rooms VALUES ('HGVH8QX9Q', '{"code":"HGVH8QX9Q","settings":{"size":"3x2","capacity":4,"first_to":3,"inspection_ms":0,"finish_window_ms":120000,"listed":false,"picture":"photo:A8DE53R6MQRNR8GX3V5S","shuffle":"uniform"},"pair":null,"unrated":"private_room","given_board":null,"seats":[{"seat":0,"player":{"id":"HQYR662AZBQHKK","name":"Zoë","kind":"person"},"wins":0,"departed":false,"racing":false}],"host":0,"locked":false,"removed":[],"empty_since":null,"round":1,"series_over":false,"result":{"round":1,"race":"A9FSCDVJNPTS5G","rated":false,"unrated":"private_room","saved":true,"standings":[{"seat":1,"player":{"id":"BT222222222247","name":"Champion Bot","kind":"bot"},"place":1,"outcome":"solved","time_ms":1385,"move_count":19,"progress":1000,"held":false,"rating":null},{"seat":0,"player":{"id":"HQYR662AZBQHKK","name":"Zoë","kind":"person"},"place":2,"outcome":"resigned","time_ms":null,"move_count":0,"progress":0,"held":false,"rating":null}]},"race":null}', 0);
INSERT INTO public.rooms VALUES ('ERT4FFQKH', '{"code":"ERT4FFQKH","settings":{"size":"3x3","capacity":2,"first_to":1,"inspection_ms":0,"finish_window_ms":120000,"listed":false,"picture":"numbers","shuffle":"uniform"},"pair":null,"unrated":"private_room","given_board":null,"seats":[{"seat":0,"player":{"id":"EPXM64WGQRYA2W","name":"Guest 漢字","kind":"person"},"wins":0,"departed":false,"racing":true},{"seat":1,"player":{"id":"Q64742ZW3W8JRE","name":"Second tab","kind":"tab"},"wins":0,"departed":false,"racing":true}],"host":0,"locked":false,"removed":[],"empty_since":null,"round":1,"series_over":false,"result":null,"race":{"id":"ECQCASVDVJNQ57","deal":"1 2 3/0 5 6/4 7 8","uniform":false,"go":1798201206052,"walkover":null,"ended":[{"seat":0,"outcome":"solved","time_ms":151,"held":false,"moves":"ULL","at":[25,50,75]}]}}', 0);
INSERT INTO public.runs VALUES ('5JXVS248WQWCXX', 0, 'HQYR662AZBQHKK', '3x3', 1798201185253, 1, 'solved', 878, 1000, 32, 1500, 1662, 1, 0, 0, '\x6666646467656764666665676566646467676566656664646765666567646466');
INSERT INTO public.runs VALUES ('5JXVS248WQWCXX', 1, 'EPXM64WGQRYA2W', '3x3', 1798201185253, 2, 'solved', 1955, 1000, 32, 1500, 1338, 1, 0, 0, '\x6666646467656764666665676566646467676566656664646765666567646466');
INSERT INTO public.runs VALUES ('KJGMK6Y29CC94B', 0, 'HQYR662AZBQHKK', '3x3', 1798201188274, 1, 'solved', 797, 1000, 29, 1662, 1720, 1, 0, 0, '\x6566646467656566666467646665676566646467676566656764646666');
INSERT INTO public.runs VALUES ('KJGMK6Y29CC94B', 1, 'EPXM64WGQRYA2W', '3x3', 1798201188274, 2, 'solved', 1795, 1000, 29, 1338, 1280, 1, 0, 0, '\x6566646467656566666467646665676566646467676566656764646666');
INSERT INTO public.runs VALUES ('8MKMT9FM3Q39YD', 0, 'EPXM64WGQRYA2W', '3x3', 1798201192138, 1, 'solved', 719, 1000, 26, 1280, 1510, 1, 0, 0, '\x6464676565676464666565666464676567646666656567646664');
INSERT INTO public.runs VALUES ('8MKMT9FM3Q39YD', 1, 'HQYR662AZBQHKK', '3x3', 1798201192138, 2, 'solved', 1643, 1000, 26, 1720, 1490, 1, 0, 0, '\x6464676565676464666565666464676567646666656567646664');
INSERT INTO public.runs VALUES ('V5SQRS9J6FPH8X', 0, 'HQYR662AZBQHKK', '3x3', 1798201193850, 1, 'solved', 896, 1000, 33, 1490, 1598, 1, 0, 0, '\x666567646765666665676764646665656664676466656567646466656765666464');
INSERT INTO public.runs VALUES ('V5SQRS9J6FPH8X', 1, 'EPXM64WGQRYA2W', '3x3', 1798201193850, 2, 'solved', 1989, 1000, 33, 1510, 1402, 1, 0, 0, '\x666567646765666665676764646665656664676466656567646466656765666464');
INSERT INTO public.runs VALUES ('22QS5FY6SWB9J8', 0, 'HQYR662AZBQHKK', '3x3', 1798201195904, 1, 'solved', 698, 1000, 25, 1598, 1649, 1, 0, 0, '\x65666664676765666464676566656664646765656664676466');
INSERT INTO public.runs VALUES ('22QS5FY6SWB9J8', 1, 'EPXM64WGQRYA2W', '3x3', 1798201195904, 2, 'resigned', NULL, 0, 0, 1402, 1351, 1, 0, 0, '\x');
INSERT INTO public.runs VALUES ('24MBAS55RJH234', 0, 'HQYR662AZBQHKK', '3x3', 1798201197868, 1, 'solved', 797, 1000, 29, 1649, 1679, 1, 0, 0, '\x6764666567656664676764666566656767646665666464676567646666');
INSERT INTO public.runs VALUES ('24MBAS55RJH234', 1, 'EPXM64WGQRYA2W', '3x3', 1798201197868, 2, 'solved', 1793, 1000, 29, 1351, 1321, 1, 0, 0, '\x6764666567656664676764666566656767646665666464676567646666');
INSERT INTO public.runs VALUES ('GG7KE3ATHGHREE', 0, 'EPXM64WGQRYA2W', '4x4', 1798201199735, 1, 'solved', 2005, 1000, 77, 1500, 1662, 1, 0, -1, '\x6565676767646464666666656567646764676566656664676466666567656567646664676567656666646664676767656664676566656764646466666567646765666666646767656764666666');
INSERT INTO public.runs VALUES ('GG7KE3ATHGHREE', 1, 'HQYR662AZBQHKK', '4x4', 1798201199735, 2, 'resigned', NULL, 0, 0, 1500, 1338, 1, 0, 0, '\x');
INSERT INTO public.runs VALUES ('SNCFS357H4K86K', 0, 'QGGGPRMRZRW6E5', '3x3', 1798201202025, 1, 'solved', 797, 1000, 29, NULL, NULL, 0, 0, 0, '\x6566656767646664666567646665656764666467676566656764646666');
INSERT INTO public.runs VALUES ('SNCFS357H4K86K', 1, 'Q64742ZW3W8JRE', '3x3', 1798201202025, 2, 'solved', 1798, 1000, 29, NULL, NULL, 0, 0, 0, '\x6566656767646664666567646665656764666467676566656764646666');
INSERT INTO public.runs VALUES ('A9FSCDVJNPTS5G', 1, 'BT222222222247', '3x2', 1798201204578, 1, 'solved', 1385, 1000, 19, NULL, NULL, 0, 0, 0, '\xd00c93098101e2075c5b7b795650a6019d015fa301644e5d528001');
INSERT INTO public.runs VALUES ('A9FSCDVJNPTS5G', 0, 'HQYR662AZBQHKK', '3x2', 1798201204578, 2, 'resigned', NULL, 0, 0, NULL, NULL, 0, 0, 0, '\x');
INSERT INTO public.tallies VALUES ('HQYR662AZBQHKK', '3x3', 6, 6, 5, '[878,797,1643,896,698,797]');
INSERT INTO public.tallies VALUES ('EPXM64WGQRYA2W', '3x3', 6, 5, 1, '[1955,1795,719,1989,null,1793]');
INSERT INTO public.tallies VALUES ('EPXM64WGQRYA2W', '4x4', 1, 1, 1, '[2005]');
INSERT INTO public.tallies VALUES ('HQYR662AZBQHKK', '4x4', 1, 0, 0, '[null]');
INSERT INTO public.tallies VALUES ('QGGGPRMRZRW6E5', '3x3', 1, 1, 1, '[797]');
INSERT INTO public.tallies VALUES ('Q64742ZW3W8JRE', '3x3', 1, 1, 0, '[]');
INSERT INTO public.tallies VALUES ('BT222222222247', '3x2', 1, 1, 1, '[]');
INSERT INTO public.tallies VALUES ('HQYR662AZBQHKK', '3x2', 1, 0, 0, '[null]');
INSERT INTO public.tokens VALUES ('\x54e3cc1ee927d17f7ee984337f22a7258164ad8dd0029ed8fd75851dec91e213', 'HQYR662AZBQHKK', 1798201185191);
INSERT INTO public.tokens VALUES ('\xe120959f178ac971944299e44652b96bd6f36988d208fe78bd372d5fae432372', 'EPXM64WGQRYA2W', 1798201185233);
INSERT INTO public.tokens VALUES ('\xecc71c1a678b83b60d9a8f88aef36a0e9a2358ac37040730faad3f7427adb610', 'QGGGPRMRZRW6E5', 1798201201994);
INSERT INTO public.tokens VALUES ('\xd4753b4838ebb24ed3a27cf9b1069fa376e6b72e55da2deb945d1e0e3147789d', 'Q64742ZW3W8JRE', 1798201202005);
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
