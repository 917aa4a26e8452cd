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
CREATE TABLE public.attempts (
    challenge text NOT NULL,
    player text NOT NULL,
    race text NOT NULL,
    day text,
    dealt_at bigint NOT NULL,
    score bigint,
    ranked bigint DEFAULT 0 NOT NULL,
    moves_hash bigint,
    is_news bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.audit (
    id bigint NOT NULL,
    acted_at bigint NOT NULL,
    actor text,
    action text NOT NULL,
    subject text NOT NULL,
    detail text,
    given_name text,
    topic text NOT NULL,
    undo text,
    undoes bigint,
    errand text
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
CREATE TABLE public.blocks (
    player text NOT NULL,
    blocked text NOT NULL
);
CREATE TABLE public.challenges (
    id text NOT NULL,
    size text NOT NULL,
    board text NOT NULL,
    day text,
    owner text,
    rival text,
    closes_at bigint NOT NULL
);
CREATE TABLE public.daily_use (
    day_start bigint NOT NULL,
    players bigint NOT NULL,
    new_players bigint NOT NULL,
    races bigint NOT NULL
);
CREATE TABLE public.entrants (
    tournament text NOT NULL,
    number bigint NOT NULL,
    player text,
    name text,
    place bigint,
    state text NOT NULL
);
CREATE TABLE public.forfeit_wins (
    player text NOT NULL,
    day bigint NOT NULL,
    wins bigint NOT NULL,
    longest_run bigint NOT NULL
);
CREATE TABLE public.matches (
    tournament text NOT NULL,
    number bigint NOT NULL,
    state text NOT NULL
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
    created_at bigint NOT NULL,
    invitable bigint DEFAULT 1 NOT NULL,
    admin bigint DEFAULT 0 NOT NULL,
    name_locked bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.practice (
    player text NOT NULL,
    id text NOT NULL,
    sequence bigint NOT NULL,
    changed_at bigint NOT NULL,
    bytes bigint NOT NULL,
    size text,
    time_ms bigint,
    facts text NOT NULL,
    moves bytea NOT NULL
);
CREATE TABLE public.practice_accounts (
    player text NOT NULL,
    sequence bigint DEFAULT 0 NOT NULL,
    bytes bigint DEFAULT 0 NOT NULL,
    entries bigint DEFAULT 0 NOT NULL,
    on_profile bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.races (
    id text NOT NULL,
    board text NOT NULL,
    picture text NOT NULL,
    inspection_ms bigint NOT NULL,
    go_at bigint NOT NULL,
    timed bigint NOT NULL,
    interrupted bigint NOT NULL,
    unrated text,
    origin text,
    dealt text,
    challenge text,
    published_at bigint,
    before_void text,
    shortest bigint,
    shortest_proved bigint DEFAULT 0 NOT NULL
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
CREATE TABLE public.referees (
    tournament text NOT NULL,
    player text NOT NULL
);
CREATE TABLE public.reports (
    kind text NOT NULL,
    subject text NOT NULL,
    reporter text NOT NULL,
    shown text NOT NULL,
    note text,
    reported_at bigint NOT NULL,
    settled_by bigint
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
    solution bytea NOT NULL,
    unlisted bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.settings (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.tallies (
    player text NOT NULL,
    size text NOT NULL,
    races bigint NOT NULL,
    solves bigint NOT NULL,
    wins bigint NOT NULL,
    latest text NOT NULL,
    alone bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.tokens (
    hash bytea NOT NULL,
    player text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE public.tournament_photos (
    id text NOT NULL,
    tournament text NOT NULL,
    jpeg bytea NOT NULL
);
CREATE TABLE public.tournaments (
    code text NOT NULL,
    state text NOT NULL,
    epoch bigint NOT NULL,
    owner text,
    name text NOT NULL,
    format text NOT NULL,
    size text NOT NULL,
    listed bigint NOT NULL,
    phase text NOT NULL,
    entrants bigint NOT NULL,
    created_at bigint NOT NULL,
    starts_at bigint,
    started_at bigint,
    ended_at bigint
);
INSERT INTO public._sqlx_migrations VALUES (1, 'schema', '2026-12-31 11:20:15.526923+00', true, '\x4a143354c3c98e168678be7487b4ccf5dda1d8233e7ce1bbca268b122b77444ef1ec3a9621d8b5f168a95f20d36be0d9', 10660211);
INSERT INTO public._sqlx_migrations VALUES (2, 'names and forfeits', '2026-12-31 11:20:15.526923+00', true, '\x0555ad0789180b77009e9e5c007a466b8ac94af705ef5470b886629d3aee96aeda099506d84cec5dc4bc89c1ee19c044', 1800967);
INSERT INTO public._sqlx_migrations VALUES (3, 'origins', '2026-12-31 11:20:15.526923+00', true, '\xdfeecf54df9e858999ad628ba754f7a1f45cb4f1a035d1f67e3d9f063935d21f8ed5ebc6685afac395b2ae9af537192e', 617422);
INSERT INTO public._sqlx_migrations VALUES (4, 'tournaments', '2026-12-31 11:20:15.526923+00', true, '\xa323e0493d5c31ce21c65eef3d7425a18063645a04e41e700f1358bffe0ae1ed61ba63ca68d800a18bbe710391db8326', 4760038);
INSERT INTO public._sqlx_migrations VALUES (5, 'challenges', '2026-12-31 11:20:15.526923+00', true, '\xd62f2f97d72dbb04abf626157aea969922f7175b49d7dea08c28c3cca3acb8ae9e365ffddf4d2d572ca63ea4f73c1a37', 4779089);
INSERT INTO public._sqlx_migrations VALUES (6, 'practice', '2026-12-31 11:20:15.526923+00', true, '\x7cfc861c8ced29e78963ec56f2d0da7a20b13650758426dd7177c1fc7e19e3a561f24d04ae3465b4c177faa91ba8409a', 2368389);
INSERT INTO public._sqlx_migrations VALUES (7, 'moderation', '2026-12-31 11:20:15.526923+00', true, '\x5fceb0db93704989296b4a9090c52d26fa3288b1d5af0c3bb3c5eb929a2c23ff342ad242c8b22276aff9287fe8e86b70', 4427385);
INSERT INTO public._sqlx_migrations VALUES (8, 'reviews', '2026-12-31 11:20:15.526923+00', true, '\x9857e812824e0d18c8ecfd56a574adc2d6282891dfcf88baecf0b3e299d20ae87d43b5051c68b229ef47d2db7af8507f', 467983);
INSERT INTO public.attempts VALUES ('BBF6K662M7TF', 'ZT9GNXE45E4H6E', 'AXVDQSA2KCDPKX', NULL, 1798716007844, 350, 1, -2748290841934068904, 0);
INSERT INTO public.attempts VALUES ('NMR6DFFFN6YG', 'ZT9GNXE45E4H6E', 'CXN6ZC7XRH42MH', '2026-12-31', 1798716008223, 368, 1, -6278497738633391186, 0);
INSERT INTO public.attempts VALUES ('BBF6K662M7TF', '86D9J5KYAN2BHW', '6DZ4BWDQ26ERPJ', NULL, 1798716008618, 352, 1, -2748290841934068904, 1);
INSERT INTO public.attempts VALUES ('NMR6DFFFN6YG', '86D9J5KYAN2BHW', 'NP4D48HNYC9P7H', '2026-12-31', 1798716008996, 369, 1, -6278497738633391186, 0);
INSERT INTO public.audit VALUES (1, 1798716010612, NULL, 'promote', '69JGTJKTVP26JC', NULL, NULL, 'admin', NULL, NULL, NULL);
INSERT INTO public.audit VALUES (2, 1798716010656, '69JGTJKTVP26JC', 'rename', 'BRFB75ZNT73V5J', 'Ruder', 'Player BRFB75', 'name_locked', '{"rename_back":["BRFB75ZNT73V5J","Ruder",false]}', NULL, NULL);
INSERT INTO public.audit VALUES (3, 1798716014527, NULL, 'void', 'CNQSYA4948T8H9', NULL, NULL, 'void', '{"restore":"CNQSYA4948T8H9"}', NULL, NULL);
INSERT INTO public.audit VALUES (4, 1798716014549, NULL, 'ban', 'Y95RAQCXSSBK2G', NULL, NULL, 'banned', '{"ban":["Y95RAQCXSSBK2G",false]}', NULL, NULL);
INSERT INTO public.bests VALUES ('Y95RAQCXSSBK2G', '3x3', 'time', 'today', 1798671600000, 334, 'TQSTXD7P655JAY', 1798716014174);
INSERT INTO public.bests VALUES ('Y95RAQCXSSBK2G', '3x3', 'time', 'week', 1798412400000, 334, 'TQSTXD7P655JAY', 1798716014174);
INSERT INTO public.bests VALUES ('Y95RAQCXSSBK2G', '3x3', 'time', 'ever', 0, 334, 'TQSTXD7P655JAY', 1798716014174);
INSERT INTO public.bests VALUES ('ZT9GNXE45E4H6E', '3x3', 'time', 'today', 1798671600000, 321, 'JSTHKKASJFVYWZ', 1798716010694);
INSERT INTO public.bests VALUES ('ZT9GNXE45E4H6E', '3x3', 'time', 'week', 1798412400000, 321, 'JSTHKKASJFVYWZ', 1798716010694);
INSERT INTO public.bests VALUES ('ZT9GNXE45E4H6E', '3x3', 'time', 'ever', 0, 321, 'JSTHKKASJFVYWZ', 1798716010694);
INSERT INTO public.bests VALUES ('86D9J5KYAN2BHW', '3x3', 'time', 'today', 1798671600000, 205, '4HCSYDEW32RFMV', 1798716013937);
INSERT INTO public.bests VALUES ('86D9J5KYAN2BHW', '3x3', 'time', 'week', 1798412400000, 205, '4HCSYDEW32RFMV', 1798716013937);
INSERT INTO public.bests VALUES ('86D9J5KYAN2BHW', '3x3', 'time', 'ever', 0, 205, '4HCSYDEW32RFMV', 1798716013937);
INSERT INTO public.bests VALUES ('86D9J5KYAN2BHW', '3x3', 'ao5', 'today', 1798671600000, 302, '4HCSYDEW32RFMV', 1798716013937);
INSERT INTO public.bests VALUES ('86D9J5KYAN2BHW', '3x3', 'ao5', 'week', 1798412400000, 302, '4HCSYDEW32RFMV', 1798716013937);
INSERT INTO public.bests VALUES ('86D9J5KYAN2BHW', '3x3', 'ao5', 'ever', 0, 302, '4HCSYDEW32RFMV', 1798716013937);
INSERT INTO public.bests VALUES ('ZT9GNXE45E4H6E', '3x2', 'time', 'today', 1798671600000, 5, 'KSBT9JBSC3MA4N', 1798716014585);
INSERT INTO public.bests VALUES ('ZT9GNXE45E4H6E', '3x2', 'time', 'week', 1798412400000, 5, 'KSBT9JBSC3MA4N', 1798716014585);
INSERT INTO public.bests VALUES ('ZT9GNXE45E4H6E', '3x2', 'time', 'ever', 0, 5, 'KSBT9JBSC3MA4N', 1798716014585);
INSERT INTO public.blocks VALUES ('ZT9GNXE45E4H6E', 'E7SZWV6VGG88C9');
INSERT INTO public.challenges VALUES ('BBF6K662M7TF', '3x3', '1 7 4/5 3 8/2 6 0', NULL, 'ZT9GNXE45E4H6E', '86D9J5KYAN2BHW', 1799320807816);
INSERT INTO public.challenges VALUES ('NMR6DFFFN6YG', '3x3', '3 6 2/8 4 1/5 0 7', '2026-12-31', NULL, NULL, 1798758000000);
INSERT INTO public.entrants VALUES ('8A7HWEWA6B', 0, '4AXRJKSHDMK4QJ', 'P0', 1, '{"order":1,"rating":1500,"status":"active","reason":null,"presence":"free","left_at":null,"free_at":1798716009383,"final_place":1}');
INSERT INTO public.entrants VALUES ('8A7HWEWA6B', 1, '6YBRRATDXQEVQA', 'P1', 2, '{"order":2,"rating":1500,"status":"active","reason":null,"presence":"free","left_at":null,"free_at":1798716009387,"final_place":2}');
INSERT INTO public.entrants VALUES ('Q35ARGR9ZC', 0, 'J22R3R9XBTSP8A', 'P0', NULL, '{"order":1,"rating":1500,"status":"active","reason":null,"presence":"free","left_at":null,"free_at":1798716009869,"final_place":null}');
INSERT INTO public.entrants VALUES ('Q35ARGR9ZC', 1, 'VQJPY869JAEE2B', 'P1', NULL, '{"order":2,"rating":1500,"status":"disqualified","reason":"Had help","presence":"free","left_at":null,"free_at":1798716009873,"final_place":null}');
INSERT INTO public.entrants VALUES ('Q35ARGR9ZC', 2, '45NSVQAJ5TR643', 'P2', NULL, '{"order":3,"rating":1500,"status":"active","reason":null,"presence":"free","left_at":null,"free_at":1798716009876,"final_place":null}');
INSERT INTO public.entrants VALUES ('SNGQY2EE4G', 0, 'RWWBWKR5E2PTKG', 'P0', NULL, '{"order":1,"rating":1500,"status":"active","reason":null,"presence":"free","left_at":null,"free_at":1798716010566,"final_place":null}');
INSERT INTO public.forfeit_wins VALUES ('E7SZWV6VGG88C9', 1798671600000, 1, 1);
INSERT INTO public.forfeit_wins VALUES ('ZT9GNXE45E4H6E', 1798671600000, 1, 1);
INSERT INTO public.forfeit_wins VALUES ('Y95RAQCXSSBK2G', 1798671600000, 1, 1);
INSERT INTO public.matches VALUES ('8A7HWEWA6B', 1, '{"round":1,"kind":{"bracket":{"slot":0}},"entrants":[0,1],"races":[{"id":"9N826NKGXBY8HD","runs":[[0,{"outcome":"solved","time_ms":2,"move_count":8,"progress":1000}],[1,{"outcome":"solved","time_ms":204,"move_count":8,"progress":1000}]]}],"booking":null,"due_at":1798716009389,"seated_by":null,"verdict":{"winner":0,"by":"races"}}');
INSERT INTO public.matches VALUES ('Q35ARGR9ZC', 1, '{"round":1,"kind":"heat","entrants":[0,1,2],"races":[{"id":"V7MNAS585BZ4SX","runs":[[0,{"outcome":"solved","time_ms":3,"move_count":8,"progress":1000}],[1,{"outcome":"solved","time_ms":205,"move_count":8,"progress":1000}],[2,{"outcome":"solved","time_ms":407,"move_count":8,"progress":1000}]]}],"booking":null,"due_at":1798716009879,"seated_by":null,"verdict":{"winner":0,"by":"races"}}');
INSERT INTO public.notices VALUES (1798716007811, 'ZT9GNXE45E4H6E');
INSERT INTO public.notices VALUES (1798716010600, '69JGTJKTVP26JC');
INSERT INTO public.notices VALUES (1798716010612, '69JGTJKTVP26JC');
INSERT INTO public.notices VALUES (1798716010656, 'BRFB75ZNT73V5J');
INSERT INTO public.notices VALUES (1798716014526, 'ZT9GNXE45E4H6E');
INSERT INTO public.notices VALUES (1798716014527, '86D9J5KYAN2BHW');
INSERT INTO public.notices VALUES (1798716014534, '5276JE3JFGCM68');
INSERT INTO public.notices VALUES (1798716014549, 'Y95RAQCXSSBK2G');
INSERT INTO public.photos VALUES ('69RZN4QRN', '6B75QWX7XBJQ3WS87SME', '\xffd8ffe000104a46494600010200000100010000ffc00011080008000803011100021101031101ffdb0043000503040404030504040405050506070c08070707070f0b0b090c110f1212110f111113161c1713141a1511111821181a1d1d1f1f1f13172224221e241c1e1f1effdb0043010505050706070e08080e1e1411141e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1effc4001f0000010501010101010100000000000000000102030405060708090a0bffc400b5100002010303020403050504040000017d01020300041105122131410613516107227114328191a1082342b1c11552d1f02433627282090a161718191a25262728292a3435363738393a434445464748494a535455565758595a636465666768696a737475767778797a838485868788898a92939495969798999aa2a3a4a5a6a7a8a9aab2b3b4b5b6b7b8b9bac2c3c4c5c6c7c8c9cad2d3d4d5d6d7d8d9dae1e2e3e4e5e6e7e8e9eaf1f2f3f4f5f6f7f8f9faffc4001f0100030101010101010101010000000000000102030405060708090a0bffc400b51100020102040403040705040400010277000102031104052131061241510761711322328108144291a1b1c109233352f0156272d10a162434e125f11718191a262728292a35363738393a434445464748494a535455565758595a636465666768696a737475767778797a82838485868788898a92939495969798999aa2a3a4a5a6a7a8a9aab2b3b4b5b6b7b8b9bac2c3c4c5c6c7c8c9cad2d3d4d5d6d7d8d9dae2e3e4e5e6e7e8e9eaf2f3f4f5f6f7f8f9faffda000c03010002110311003f00f08f1d803ec783fdff00fd96bf42f00ffe661ff70bff00721faa78d7ff00305ff713ff00719fffd9');
INSERT INTO public.players VALUES ('ZT9GNXE45E4H6E', 'Zoë', 'zoë', 'person', '$argon2id$v=19$m=19456,t=2,p=1$N6LY2cawzUmzChvpR9VK4g$IGraZZEFluC91ikWAXj2OSqUoSfai1cC6Fr8ha9ZE7A', 0, 0, 1798716007809, 1, 0, 0);
INSERT INTO public.players VALUES ('86D9J5KYAN2BHW', 'Guest 漢字', 'guest漢字', 'person', NULL, 0, 0, 1798716008600, 1, 0, 0);
INSERT INTO public.players VALUES ('34XMHDNQ2DCQGY', 'Plucky Tapir', 'pluckytaplr', 'person', NULL, 0, 0, 1798716009379, 1, 0, 0);
INSERT INTO public.players VALUES ('4AXRJKSHDMK4QJ', 'Happy Moose', 'happyrnoose', 'person', NULL, 0, 0, 1798716009383, 1, 0, 0);
INSERT INTO public.players VALUES ('6YBRRATDXQEVQA', 'Clever Crane', 'clevercrane', 'person', NULL, 0, 0, 1798716009387, 1, 0, 0);
INSERT INTO public.players VALUES ('95GDHB6MDQK5SK', 'Merry Falcon', 'rnerryfalcon', 'person', NULL, 0, 0, 1798716009861, 1, 0, 0);
INSERT INTO public.players VALUES ('J22R3R9XBTSP8A', 'Steady Robin', 'steadyrobln', 'person', NULL, 0, 0, 1798716009869, 1, 0, 0);
INSERT INTO public.players VALUES ('VQJPY869JAEE2B', 'Breezy Moose', 'breezyrnoose', 'person', NULL, 0, 0, 1798716009873, 1, 0, 0);
INSERT INTO public.players VALUES ('45NSVQAJ5TR643', 'Bold Hare', 'boldhare', 'person', NULL, 0, 0, 1798716009876, 1, 0, 0);
INSERT INTO public.players VALUES ('DZV3ACHRP22RMS', 'Bold Finch', 'boldflnch', 'person', NULL, 0, 0, 1798716010562, 1, 0, 0);
INSERT INTO public.players VALUES ('RWWBWKR5E2PTKG', 'Witty Koala', 'wlttykoala', 'person', NULL, 0, 0, 1798716010565, 1, 0, 0);
INSERT INTO public.players VALUES ('69JGTJKTVP26JC', 'Head', 'head', 'person', '$argon2id$v=19$m=19456,t=2,p=1$ZX3IyWmch/1j5wtMNBATtg$RbU7BvxIgjQkKBxI4+vRlM157O6dAls7roAZhADlUlc', 0, 0, 1798716010598, 1, 1, 0);
INSERT INTO public.players VALUES ('E7SZWV6VGG88C9', 'Rude', 'rude', 'person', NULL, 0, 0, 1798716010619, 0, 0, 0);
INSERT INTO public.players VALUES ('BRFB75ZNT73V5J', 'Player BRFB75', 'playerbrfb75', 'person', NULL, 0, 0, 1798716010623, 1, 0, 1);
INSERT INTO public.players VALUES ('8EWKQMNENXSDJ3', 'Second tab', 'secondtab', 'tab', NULL, 0, 0, 1798716012910, 1, 0, 0);
INSERT INTO public.players VALUES ('Y95RAQCXSSBK2G', 'Banned', 'banned', 'person', NULL, 1, 0, 1798716014149, 1, 0, 0);
INSERT INTO public.practice VALUES ('ZT9GNXE45E4H6E', 'mornings', 1798716009373000, 1, 203, NULL, NULL, '{"session":{"name":"Mornings ☀"}}', '\x');
INSERT INTO public.practice VALUES ('ZT9GNXE45E4H6E', 'deleted', 1798716009373001, 2, 169, NULL, NULL, '{}', '\x');
INSERT INTO public.practice VALUES ('ZT9GNXE45E4H6E', 'kept', 1798716009373002, 3, 363, '3x3', 4500, '{"solve":{"session":"mornings","ended_at":1772388251250,"size":"3x3","mode":"single","shuffle":"uniform","time_ms":4500,"move_count":3,"comment":"Cold hands"},"boards":[["1 2 3/0 5 6/4 7 8",3]]}', '\x007ada8b01');
INSERT INTO public.practice_accounts VALUES ('ZT9GNXE45E4H6E', 1798716009373002, 735, 3, 1);
INSERT INTO public.races VALUES ('AXVDQSA2KCDPKX', '1 7 4/5 3 8/2 6 0', 'numbers', 0, 1798716007846, 0, 0, 'challenge', NULL, 'given', 'BBF6K662M7TF', NULL, NULL, NULL, 0);
INSERT INTO public.races VALUES ('CXN6ZC7XRH42MH', '3 6 2/8 4 1/5 0 7', 'numbers', 0, 1798716008225, 0, 0, 'challenge', NULL, 'given', 'NMR6DFFFN6YG', NULL, NULL, NULL, 0);
INSERT INTO public.races VALUES ('6DZ4BWDQ26ERPJ', '1 7 4/5 3 8/2 6 0', 'numbers', 0, 1798716008620, 0, 0, 'challenge', NULL, 'given', 'BBF6K662M7TF', NULL, NULL, NULL, 0);
INSERT INTO public.races VALUES ('NP4D48HNYC9P7H', '3 6 2/8 4 1/5 0 7', 'numbers', 0, 1798716008998, 0, 0, 'challenge', NULL, 'given', 'NMR6DFFFN6YG', NULL, NULL, NULL, 0);
INSERT INTO public.races VALUES ('9N826NKGXBY8HD', '2 3 6/1 4 8/7 5 0', 'numbers', 0, 1798716009522, 0, 0, 'tournament', 'tournament:8A7HWEWA6B', 'walk', NULL, 1798716009728, NULL, NULL, 0);
INSERT INTO public.races VALUES ('V7MNAS585BZ4SX', '2 3 6/1 5 8/4 7 0', 'numbers', 0, 1798716010014, 0, 0, 'tournament', 'tournament:Q35ARGR9ZC', 'walk', NULL, NULL, NULL, NULL, 0);
INSERT INTO public.races VALUES ('M85RZVVK3YYXF7', '6 1 7/2 8 5/0 3 4', 'numbers', 0, 1798716010644, 1, 0, NULL, NULL, 'uniform', NULL, 1798716010649, NULL, NULL, 0);
INSERT INTO public.races VALUES ('JSTHKKASJFVYWZ', '5 1 8/4 3 7/2 6 0', 'numbers', 0, 1798716010694, 1, 0, NULL, NULL, 'uniform', NULL, 1798716011018, NULL, NULL, 0);
INSERT INTO public.races VALUES ('CNQSYA4948T8H9', '5 8 1/2 0 6/7 3 4', 'numbers', 0, 1798716011044, 0, 0, 'voided', NULL, 'uniform', NULL, 1798716011486, '{"ratings":[[0,1662,1433],[1,1338,1567]],"timed":1,"unrated":null}', NULL, 0);
INSERT INTO public.races VALUES ('X4JECFFX547GKH', '4 6 0/2 3 1/5 8 7', 'numbers', 0, 1798716011510, 1, 0, NULL, NULL, 'uniform', NULL, 1798716011720, NULL, NULL, 0);
INSERT INTO public.races VALUES ('2TSRKQ2SSPWKVA', '4 2 8/0 7 1/5 3 6', 'numbers', 0, 1798716011745, 1, 0, NULL, NULL, 'uniform', NULL, 1798716012143, NULL, NULL, 0);
INSERT INTO public.races VALUES ('FWA4S95BDP9S58', '5 0 4/1 8 2/6 3 7', 'numbers', 0, 1798716012168, 1, 0, NULL, NULL, 'uniform', NULL, 1798716012564, NULL, NULL, 0);
INSERT INTO public.races VALUES ('KSXC74HWYR495A', '4 6 3/7 5 8/1 0 2', 'numbers', 0, 1798716012589, 1, 0, NULL, NULL, 'uniform', NULL, 1798716012902, NULL, NULL, 0);
INSERT INTO public.races VALUES ('4HCSYDEW32RFMV', '1 4 5/2 0 3/8 6 7', 'numbers', 0, 1798716013937, 1, 0, 'not_people', NULL, 'uniform', NULL, 1798716014144, NULL, NULL, 0);
INSERT INTO public.races VALUES ('TQSTXD7P655JAY', '7 0 4/8 3 6/2 1 5', 'numbers', 0, 1798716014174, 1, 0, NULL, NULL, 'uniform', NULL, 1798716014512, NULL, NULL, 0);
INSERT INTO public.races VALUES ('KSBT9JBSC3MA4N', '2 5 4/1 0 3', 'numbers', 0, 1798716014585, 1, 0, 'private_room', NULL, 'uniform', NULL, NULL, NULL, NULL, 0);
INSERT INTO public.ratings VALUES ('E7SZWV6VGG88C9', '3x3', 1662.3108939062977, 290.3189637179804, 0.05999967537233814, 1, 1798716010644);
INSERT INTO public.ratings VALUES ('BRFB75ZNT73V5J', '3x3', 1337.6891060937023, 290.3189637179804, 0.05999967537233814, 1, 1798716010644);
INSERT INTO public.ratings VALUES ('ZT9GNXE45E4H6E', '3x3', 1493.4621708306645, 190.43780121729122, 0.05999836303344725, 5, 1798716012589);
INSERT INTO public.ratings VALUES ('86D9J5KYAN2BHW', '3x3', 1506.5378291693355, 190.43780121729122, 0.05999836303344725, 5, 1798716012589);
INSERT INTO public.ratings VALUES ('Y95RAQCXSSBK2G', '3x3', 1662.3108939062977, 290.3189637179804, 0.05999967537233814, 1, 1798716014174);
INSERT INTO public.referees VALUES ('Q35ARGR9ZC', '34XMHDNQ2DCQGY');
INSERT INTO public.reports VALUES ('name', 'E7SZWV6VGG88C9', 'ZT9GNXE45E4H6E', 'Rude', 'An insult', 1798716010652, NULL);
INSERT INTO public.reports VALUES ('name', 'BRFB75ZNT73V5J', 'ZT9GNXE45E4H6E', 'Ruder', 'An insult', 1798716010654, 2);
INSERT INTO public.rivalries VALUES ('4AXRJKSHDMK4QJ', '6YBRRATDXQEVQA', 1, 0, 0, 1798671600000, 0);
INSERT INTO public.rivalries VALUES ('6YBRRATDXQEVQA', '4AXRJKSHDMK4QJ', 0, 1, 0, 1798671600000, 0);
INSERT INTO public.rivalries VALUES ('E7SZWV6VGG88C9', 'BRFB75ZNT73V5J', 1, 0, 0, 1798671600000, 1);
INSERT INTO public.rivalries VALUES ('BRFB75ZNT73V5J', 'E7SZWV6VGG88C9', 0, 1, 0, 1798671600000, 1);
INSERT INTO public.rivalries VALUES ('ZT9GNXE45E4H6E', '86D9J5KYAN2BHW', 1, 5, 0, 1798671600000, 6);
INSERT INTO public.rivalries VALUES ('86D9J5KYAN2BHW', 'ZT9GNXE45E4H6E', 5, 1, 0, 1798671600000, 6);
INSERT INTO public.rivalries VALUES ('86D9J5KYAN2BHW', '8EWKQMNENXSDJ3', 1, 0, 0, 1798671600000, 0);
INSERT INTO public.rivalries VALUES ('8EWKQMNENXSDJ3', '86D9J5KYAN2BHW', 0, 1, 0, 1798671600000, 0);
INSERT INTO public.rivalries VALUES ('ZT9GNXE45E4H6E', '8EWKQMNENXSDJ3', 1, 0, 0, 1798671600000, 0);
INSERT INTO public.rivalries VALUES ('8EWKQMNENXSDJ3', 'ZT9GNXE45E4H6E', 0, 1, 0, 1798671600000, 0);
INSERT INTO public.rooms VALUES ('B5D59Q89W', '{"version":2,"code":"B5D59Q89W","settings":{"size":"3x3","capacity":1,"first_to":1,"inspection_ms":0,"finish_window_ms":120000,"listed":false,"picture":"numbers","shuffle":"uniform"},"kind":"solo","invited":["ZT9GNXE45E4H6E"],"origin":null,"seal":{"challenge":"BBF6K662M7TF","player":"ZT9GNXE45E4H6E","attempt_closes_at":1799320807816},"unrated":"challenge","given_board":null,"seats":[],"host":null,"locked":false,"was_listed":false,"removed":[],"empty_since":1798716008202,"round":1,"series_over":false,"podium":null,"result":{"round":1,"race":"AXVDQSA2KCDPKX","rated":false,"unrated":"challenge","saved":true,"standings":[{"seat":0,"player":{"id":"ZT9GNXE45E4H6E","name":"Zoë","kind":"person"},"place":1,"outcome":"solved","time_ms":350,"move_count":34,"progress":1000,"held":false,"rating":null}]},"race":null}', 0);
INSERT INTO public.rooms VALUES ('R84MN2JSG', '{"version":2,"code":"R84MN2JSG","settings":{"size":"3x3","capacity":1,"first_to":1,"inspection_ms":0,"finish_window_ms":120000,"listed":false,"picture":"numbers","shuffle":"uniform"},"kind":"solo","invited":["ZT9GNXE45E4H6E"],"origin":null,"seal":{"challenge":"NMR6DFFFN6YG","player":"ZT9GNXE45E4H6E","attempt_closes_at":1798758000000},"unrated":"challenge","given_board":null,"seats":[],"host":null,"locked":false,"was_listed":false,"removed":[],"empty_since":1798716008597,"round":1,"series_over":false,"podium":null,"result":{"round":1,"race":"CXN6ZC7XRH42MH","rated":false,"unrated":"challenge","saved":true,"standings":[{"seat":0,"player":{"id":"ZT9GNXE45E4H6E","name":"Zoë","kind":"person"},"place":1,"outcome":"solved","time_ms":368,"move_count":35,"progress":1000,"held":false,"rating":null}]},"race":null}', 0);
INSERT INTO public.rooms VALUES ('MM8PM66FQ', '{"version":2,"code":"MM8PM66FQ","settings":{"size":"3x3","capacity":1,"first_to":1,"inspection_ms":0,"finish_window_ms":120000,"listed":false,"picture":"numbers","shuffle":"uniform"},"kind":"solo","invited":["86D9J5KYAN2BHW"],"origin":null,"seal":{"challenge":"BBF6K662M7TF","player":"86D9J5KYAN2BHW","attempt_closes_at":1799320807816},"unrated":"challenge","given_board":null,"seats":[],"host":null,"locked":false,"was_listed":false,"removed":[],"empty_since":1798716008976,"round":1,"series_over":false,"podium":null,"result":{"round":1,"race":"6DZ4BWDQ26ERPJ","rated":false,"unrated":"challenge","saved":true,"standings":[{"seat":0,"player":{"id":"86D9J5KYAN2BHW","name":"Guest 漢字","kind":"person"},"place":1,"outcome":"solved","time_ms":352,"move_count":34,"progress":1000,"held":false,"rating":null}]},"race":null}', 0);
INSERT INTO public.rooms VALUES ('MHN7397JY', '{"version":2,"code":"MHN7397JY","settings":{"size":"3x3","capacity":1,"first_to":1,"inspection_ms":0,"finish_window_ms":120000,"listed":false,"picture":"numbers","shuffle":"uniform"},"kind":"solo","invited":["86D9J5KYAN2BHW"],"origin":null,"seal":{"challenge":"NMR6DFFFN6YG","player":"86D9J5KYAN2BHW","attempt_closes_at":1798758000000},"unrated":"challenge","given_board":null,"seats":[],"host":null,"locked":false,"was_listed":false,"removed":[],"empty_since":1798716009370,"round":1,"series_over":false,"podium":null,"result":{"round":1,"race":"NP4D48HNYC9P7H","rated":false,"unrated":"challenge","saved":true,"standings":[{"seat":0,"player":{"id":"86D9J5KYAN2BHW","name":"Guest 漢字","kind":"person"},"place":1,"outcome":"solved","time_ms":369,"move_count":35,"progress":1000,"held":false,"rating":null}]},"race":null}', 0);
INSERT INTO public.rooms VALUES ('QRKGR8WRR', '{"version":2,"code":"QRKGR8WRR","settings":{"size":"3x3","capacity":2,"first_to":1,"inspection_ms":0,"finish_window_ms":10000,"listed":true,"picture":"numbers","shuffle":"walk:5"},"kind":"match","invited":["4AXRJKSHDMK4QJ","6YBRRATDXQEVQA"],"origin":"tournament:8A7HWEWA6B","fixture":{"of":{"code":"8A7HWEWA6B","name":"Cup","round":1,"heat":false,"round_limit_ms":180000},"race":"9N826NKGXBY8HD","invitees":[{"player":{"id":"4AXRJKSHDMK4QJ","name":"P0","kind":"person"},"wins":0,"is_barred":false},{"player":{"id":"6YBRRATDXQEVQA","name":"P1","kind":"person"},"wins":0,"is_barred":false}],"stakes":3},"unrated":"tournament","given_board":null,"seats":[{"seat":0,"player":{"id":"4AXRJKSHDMK4QJ","name":"P0","kind":"person"},"wins":1,"departed":false,"racing":false},{"seat":1,"player":{"id":"6YBRRATDXQEVQA","name":"P1","kind":"person"},"wins":0,"departed":false,"racing":false}],"host":null,"locked":false,"was_listed":true,"removed":[],"empty_since":null,"round":1,"series_over":false,"podium":null,"result":{"round":1,"race":"9N826NKGXBY8HD","rated":false,"unrated":"tournament","saved":true,"standings":[{"seat":0,"player":{"id":"4AXRJKSHDMK4QJ","name":"P0","kind":"person"},"place":1,"outcome":"solved","time_ms":2,"move_count":8,"progress":1000,"held":false,"rating":null},{"seat":1,"player":{"id":"6YBRRATDXQEVQA","name":"P1","kind":"person"},"place":2,"outcome":"solved","time_ms":204,"move_count":8,"progress":1000,"held":false,"rating":null}]},"race":null}', 0);
INSERT INTO public.rooms VALUES ('DHK69A3S3', '{"version":2,"code":"DHK69A3S3","settings":{"size":"3x3","capacity":3,"first_to":1,"inspection_ms":0,"finish_window_ms":180000,"listed":false,"picture":"photo:3EW9SQ7F97AE6J469Z4C","shuffle":"walk:5"},"kind":"match","invited":["J22R3R9XBTSP8A","VQJPY869JAEE2B","45NSVQAJ5TR643"],"origin":"tournament:Q35ARGR9ZC","fixture":{"of":{"code":"Q35ARGR9ZC","name":"Turma 5º","round":1,"heat":true,"round_limit_ms":180000},"race":"V7MNAS585BZ4SX","invitees":[{"player":{"id":"J22R3R9XBTSP8A","name":"P0","kind":"person"},"wins":0,"is_barred":false},{"player":{"id":"VQJPY869JAEE2B","name":"P1","kind":"person"},"wins":0,"is_barred":false},{"player":{"id":"45NSVQAJ5TR643","name":"P2","kind":"person"},"wins":0,"is_barred":false}],"stakes":0},"unrated":"tournament","given_board":null,"seats":[{"seat":0,"player":{"id":"J22R3R9XBTSP8A","name":"P0","kind":"person"},"wins":1,"departed":false,"racing":false},{"seat":1,"player":{"id":"VQJPY869JAEE2B","name":"P1","kind":"person"},"wins":0,"departed":false,"racing":false},{"seat":2,"player":{"id":"45NSVQAJ5TR643","name":"P2","kind":"person"},"wins":0,"departed":false,"racing":false}],"host":null,"locked":false,"was_listed":false,"removed":[],"empty_since":null,"round":1,"series_over":false,"podium":null,"result":{"round":1,"race":"V7MNAS585BZ4SX","rated":false,"unrated":"tournament","saved":true,"standings":[{"seat":0,"player":{"id":"J22R3R9XBTSP8A","name":"P0","kind":"person"},"place":1,"outcome":"solved","time_ms":3,"move_count":8,"progress":1000,"held":false,"rating":null},{"seat":1,"player":{"id":"VQJPY869JAEE2B","name":"P1","kind":"person"},"place":2,"outcome":"solved","time_ms":205,"move_count":8,"progress":1000,"held":false,"rating":null},{"seat":2,"player":{"id":"45NSVQAJ5TR643","name":"P2","kind":"person"},"place":3,"outcome":"solved","time_ms":407,"move_count":8,"progress":1000,"held":false,"rating":null}]},"race":null}', 0);
INSERT INTO public.rooms VALUES ('JFBHNDRT8', '{"version":2,"code":"JFBHNDRT8","settings":{"size":"3x3","capacity":2,"first_to":1,"inspection_ms":0,"finish_window_ms":30000,"listed":true,"picture":"numbers","shuffle":"uniform"},"kind":"quick","invited":["E7SZWV6VGG88C9","BRFB75ZNT73V5J"],"origin":null,"unrated":null,"given_board":null,"seats":[{"seat":0,"player":{"id":"E7SZWV6VGG88C9","name":"Rude","kind":"person"},"wins":1,"departed":false,"racing":false}],"host":null,"locked":false,"was_listed":true,"removed":[],"empty_since":null,"round":1,"series_over":false,"podium":null,"result":{"round":1,"race":"M85RZVVK3YYXF7","rated":true,"unrated":null,"saved":true,"standings":[{"seat":0,"player":{"id":"E7SZWV6VGG88C9","name":"Rude","kind":"person"},"place":1,"outcome":"walkover","time_ms":null,"move_count":0,"progress":0,"held":false,"rating":{"before":1500,"after":1662,"provisional":true}},{"seat":1,"player":{"id":"BRFB75ZNT73V5J","name":"Player BRFB75","kind":"person"},"place":2,"outcome":"resigned","time_ms":null,"move_count":0,"progress":0,"held":false,"rating":{"before":1500,"after":1338,"provisional":true}}]},"race":null}', 0);
INSERT INTO public.rooms VALUES ('69RZN4QRN', '{"version":2,"code":"69RZN4QRN","settings":{"size":"3x2","capacity":4,"first_to":3,"inspection_ms":0,"finish_window_ms":120000,"listed":false,"picture":"photo:6B75QWX7XBJQ3WS87SME","shuffle":"uniform"},"kind":"hosted","invited":null,"origin":null,"unrated":"private_room","given_board":null,"seats":[{"seat":0,"player":{"id":"ZT9GNXE45E4H6E","name":"Zoë","kind":"person"},"wins":1,"departed":false,"racing":false}],"host":0,"locked":false,"was_listed":false,"removed":[],"empty_since":null,"round":1,"series_over":false,"podium":null,"result":{"round":1,"race":"KSBT9JBSC3MA4N","rated":false,"unrated":"private_room","saved":true,"standings":[{"seat":0,"player":{"id":"ZT9GNXE45E4H6E","name":"Zoë","kind":"person"},"place":1,"outcome":"solved","time_ms":5,"move_count":9,"progress":1000,"held":false,"rating":null,"best":{"previous_ms":null}},{"seat":1,"player":{"id":"8EWKQMNENXSDJ3","name":"Second tab","kind":"tab"},"place":2,"outcome":"resigned","time_ms":null,"move_count":0,"progress":0,"held":false,"rating":null}]},"race":null}', 0);
INSERT INTO public.rooms VALUES ('M95ZK97FB', '{"version":2,"code":"M95ZK97FB","settings":{"size":"3x3","capacity":2,"first_to":1,"inspection_ms":0,"finish_window_ms":120000,"listed":false,"picture":"numbers","shuffle":"uniform"},"kind":"hosted","invited":null,"origin":null,"unrated":"private_room","given_board":null,"seats":[{"seat":0,"player":{"id":"86D9J5KYAN2BHW","name":"Guest 漢字","kind":"person"},"wins":0,"departed":false,"racing":true},{"seat":1,"player":{"id":"8EWKQMNENXSDJ3","name":"Second tab","kind":"tab"},"wins":0,"departed":false,"racing":true}],"host":0,"locked":false,"was_listed":false,"removed":[],"empty_since":null,"round":1,"series_over":false,"podium":null,"result":null,"race":{"id":"M8QDYV3HR9ZWC8","deal":"1 2 3/0 5 6/4 7 8","uniform":false,"source":"given","go":1798716014623,"walkover":null,"stopped":false,"ended":[{"seat":0,"outcome":"solved","time_ms":1,"held":false,"unconfirmed":false,"moves":"ULL","at":[1,1,1]}]}}', 0);
INSERT INTO public.runs VALUES ('AXVDQSA2KCDPKX', 0, 'ZT9GNXE45E4H6E', '3x3', 1798716007846, 1, 'solved', 350, 1000, 34, NULL, NULL, 0, 0, 0, '\xdd0a030102000003010103000002010301020002000301030002020103000301020200', 0);
INSERT INTO public.runs VALUES ('CXN6ZC7XRH42MH', 0, 'ZT9GNXE45E4H6E', '3x3', 1798716008225, 1, 'solved', 368, 1000, 35, NULL, NULL, 0, 0, 0, '\x9b0b01020103000202010300000201030300020201030301020200030002010103000002', 0);
INSERT INTO public.runs VALUES ('6DZ4BWDQ26ERPJ', 0, '86D9J5KYAN2BHW', '3x3', 1798716008620, 1, 'solved', 352, 1000, 34, NULL, NULL, 0, 0, 0, '\xdd0a030102000003010103000002010301020002000301030002020103000301020200', 0);
INSERT INTO public.runs VALUES ('NP4D48HNYC9P7H', 0, '86D9J5KYAN2BHW', '3x3', 1798716008998, 1, 'solved', 369, 1000, 35, NULL, NULL, 0, 0, 0, '\x9b0b01020103000202010300000201030300020201030301020200030002010103000002', 0);
INSERT INTO public.runs VALUES ('9N826NKGXBY8HD', 0, '4AXRJKSHDMK4QJ', '3x3', 1798716009522, 1, 'solved', 2, 1000, 8, NULL, NULL, 0, 0, 0, '\x0901030300020002', 0);
INSERT INTO public.runs VALUES ('9N826NKGXBY8HD', 1, '6YBRRATDXQEVQA', '3x3', 1798716009522, 2, 'solved', 204, 1000, 8, NULL, NULL, 0, 0, 0, '\xb10601030300020002', 0);
INSERT INTO public.runs VALUES ('V7MNAS585BZ4SX', 0, 'J22R3R9XBTSP8A', '3x3', 1798716010014, 1, 'solved', 3, 1000, 8, NULL, NULL, 0, 0, 0, '\x0d01030300000202', 1);
INSERT INTO public.runs VALUES ('V7MNAS585BZ4SX', 1, 'VQJPY869JAEE2B', '3x3', 1798716010014, 2, 'solved', 205, 1000, 8, NULL, NULL, 0, 0, 0, '\xb50601030300000202', 1);
INSERT INTO public.runs VALUES ('V7MNAS585BZ4SX', 2, '45NSVQAJ5TR643', '3x3', 1798716010014, 3, 'solved', 407, 1000, 8, NULL, NULL, 0, 0, 0, '\xdd0c01030300000202', 1);
INSERT INTO public.runs VALUES ('M85RZVVK3YYXF7', 0, 'E7SZWV6VGG88C9', '3x3', 1798716010644, 1, 'walkover', NULL, 0, 0, 1500, 1662, 1, 0, 0, '\x', 0);
INSERT INTO public.runs VALUES ('M85RZVVK3YYXF7', 1, 'BRFB75ZNT73V5J', '3x3', 1798716010644, 2, 'resigned', NULL, 0, 0, 1500, 1338, 1, 0, 0, '\x', 0);
INSERT INTO public.runs VALUES ('JSTHKKASJFVYWZ', 0, 'ZT9GNXE45E4H6E', '3x3', 1798716010694, 1, 'solved', 321, 1000, 32, 1500, 1662, 1, 0, 0, '\xed0903000301010202000300020103010300000201020003030101020003000202', 0);
INSERT INTO public.runs VALUES ('JSTHKKASJFVYWZ', 1, '86D9J5KYAN2BHW', '3x3', 1798716010694, 2, 'resigned', NULL, 0, 0, 1500, 1338, 1, 0, 0, '\x', 0);
INSERT INTO public.runs VALUES ('CNQSYA4948T8H9', 1, '86D9J5KYAN2BHW', '3x3', 1798716011044, 1, 'solved', 438, 1000, 40, NULL, NULL, 1, 0, 0, '\xb50d030002000201030102000301030002020103030002010200000301030002020103000301020200', 0);
INSERT INTO public.runs VALUES ('CNQSYA4948T8H9', 0, 'ZT9GNXE45E4H6E', '3x3', 1798716011044, 2, 'resigned', NULL, 0, 0, NULL, NULL, 1, 0, 0, '\x', 0);
INSERT INTO public.runs VALUES ('X4JECFFX547GKH', 1, '86D9J5KYAN2BHW', '3x3', 1798716011510, 1, 'solved', 206, 1000, 24, 1567, 1649, 1, 0, 0, '\xa4060301020003030102000003010200020103030002010200', 0);
INSERT INTO public.runs VALUES ('X4JECFFX547GKH', 0, 'ZT9GNXE45E4H6E', '3x3', 1798716011510, 2, 'resigned', NULL, 0, 0, 1433, 1351, 1, 0, 0, '\x', 0);
INSERT INTO public.runs VALUES ('2TSRKQ2SSPWKVA', 1, '86D9J5KYAN2BHW', '3x3', 1798716011745, 1, 'solved', 394, 1000, 37, 1649, 1690, 1, 0, 0, '\x8a0c000301010200020103000003010102000300020102000301010200000301020103000002', 0);
INSERT INTO public.runs VALUES ('2TSRKQ2SSPWKVA', 0, 'ZT9GNXE45E4H6E', '3x3', 1798716011745, 2, 'resigned', NULL, 0, 0, 1351, 1310, 1, 0, 0, '\x', 0);
INSERT INTO public.runs VALUES ('FWA4S95BDP9S58', 1, '86D9J5KYAN2BHW', '3x3', 1798716012168, 1, 'solved', 392, 1000, 37, 1690, 1716, 1, 0, 0, '\x8b0c000002010102000303000202010303000202010301020003030002010200030301020002', 0);
INSERT INTO public.runs VALUES ('FWA4S95BDP9S58', 0, 'ZT9GNXE45E4H6E', '3x3', 1798716012168, 2, 'resigned', NULL, 0, 0, 1310, 1284, 1, 0, 0, '\x', 0);
INSERT INTO public.runs VALUES ('KSXC74HWYR495A', 1, '86D9J5KYAN2BHW', '3x3', 1798716012589, 1, 'solved', 309, 1000, 31, 1716, 1736, 1, 0, 0, '\xb609010300030101020000030102010300000201010200030002010103000200', 0);
INSERT INTO public.runs VALUES ('KSXC74HWYR495A', 0, 'ZT9GNXE45E4H6E', '3x3', 1798716012589, 2, 'resigned', NULL, 0, 0, 1284, 1264, 1, 0, 0, '\x', 0);
INSERT INTO public.runs VALUES ('4HCSYDEW32RFMV', 0, '86D9J5KYAN2BHW', '3x3', 1798716013937, 1, 'solved', 205, 1000, 24, NULL, NULL, 0, 0, 0, '\xa5060200000303010202000301010300000201030102000002', 0);
INSERT INTO public.runs VALUES ('4HCSYDEW32RFMV', 1, '8EWKQMNENXSDJ3', '3x3', 1798716013937, 2, 'resigned', NULL, 0, 0, NULL, NULL, 0, 0, 0, '\x', 0);
INSERT INTO public.runs VALUES ('TQSTXD7P655JAY', 0, 'Y95RAQCXSSBK2G', '3x3', 1798716014174, 1, 'solved', 334, 1000, 33, 1500, 1662, 1, 0, 0, '\xa40a0003010200020101030003010200000301020103000202010303000201020000', 0);
INSERT INTO public.runs VALUES ('TQSTXD7P655JAY', 1, NULL, '3x3', 1798716014174, 2, 'resigned', NULL, 0, 0, 1500, 1338, 1, 0, 0, '\x', 0);
INSERT INTO public.runs VALUES ('KSBT9JBSC3MA4N', 0, 'ZT9GNXE45E4H6E', '3x2', 1798716014585, 1, 'solved', 5, 1000, 9, NULL, NULL, 0, 0, 0, '\x050200030103000202', 0);
INSERT INTO public.runs VALUES ('KSBT9JBSC3MA4N', 1, '8EWKQMNENXSDJ3', '3x2', 1798716014585, 2, 'resigned', NULL, 0, 0, NULL, NULL, 0, 0, 0, '\x', 0);
INSERT INTO public.settings VALUES ('time_zone', 'Etc/GMT-1');
INSERT INTO public.settings VALUES ('name_filter', 'f0967dad7c184720');
INSERT INTO public.tallies VALUES ('ZT9GNXE45E4H6E', '3x3', 8, 3, 1, '[321,null,null,null,null]', 2);
INSERT INTO public.tallies VALUES ('86D9J5KYAN2BHW', '3x3', 9, 8, 6, '[null,206,394,392,309,205]', 2);
INSERT INTO public.tallies VALUES ('4AXRJKSHDMK4QJ', '3x3', 1, 1, 1, '[]', 0);
INSERT INTO public.tallies VALUES ('6YBRRATDXQEVQA', '3x3', 1, 1, 0, '[]', 0);
INSERT INTO public.tallies VALUES ('E7SZWV6VGG88C9', '3x3', 1, 0, 1, '[]', 0);
INSERT INTO public.tallies VALUES ('BRFB75ZNT73V5J', '3x3', 1, 0, 0, '[null]', 0);
INSERT INTO public.tallies VALUES ('8EWKQMNENXSDJ3', '3x3', 1, 0, 0, '[]', 0);
INSERT INTO public.tallies VALUES ('Y95RAQCXSSBK2G', '3x3', 1, 1, 1, '[334]', 0);
INSERT INTO public.tallies VALUES ('ZT9GNXE45E4H6E', '3x2', 1, 1, 1, '[5]', 0);
INSERT INTO public.tallies VALUES ('8EWKQMNENXSDJ3', '3x2', 1, 0, 0, '[]', 0);
INSERT INTO public.tokens VALUES ('\xff520208bf47653f90caedae826ce6d9659efef6fa80c62fc610c39d947b67f9', 'ZT9GNXE45E4H6E', 1798716007808);
INSERT INTO public.tokens VALUES ('\x0c40312ce1b996c6c8917026b70565996da9d5b170c9c0d5cadf5d04e27817d9', '86D9J5KYAN2BHW', 1798716008600);
INSERT INTO public.tokens VALUES ('\x6f36453e98ef9033ae94b7e6a9adf750db85b56d170946eb0e666b2d08f5888e', '34XMHDNQ2DCQGY', 1798716009378);
INSERT INTO public.tokens VALUES ('\x6996f279bd301b4524ca675ab41ff723e6a6781b4ceab42c6c1cc1e34ce064d3', '4AXRJKSHDMK4QJ', 1798716009382);
INSERT INTO public.tokens VALUES ('\xbf113e027dc365a3eca3b3a36e648e828dd508206309307b52fb84d46e78497e', '6YBRRATDXQEVQA', 1798716009386);
INSERT INTO public.tokens VALUES ('\xfc5beb80d5a0dc464fc16323cbcf8ffbbe30b9b953e9851a92ee5c60d3003268', '95GDHB6MDQK5SK', 1798716009861);
INSERT INTO public.tokens VALUES ('\xdaa777629ac4bd36c6c383bd2f0ea30da06cc16ae8b02dde9acb0efee2e43b30', 'J22R3R9XBTSP8A', 1798716009869);
INSERT INTO public.tokens VALUES ('\x2c4fd1ed3333e2f0c50a541254687a59a4c69dc7c41341bdd07608a278a84399', 'VQJPY869JAEE2B', 1798716009873);
INSERT INTO public.tokens VALUES ('\xf92452ce2d84a11fc1332a3aaf06cd44e907013018197801ea587d12818dfca4', '45NSVQAJ5TR643', 1798716009876);
INSERT INTO public.tokens VALUES ('\x007dffab142cbe15cb31fe2b648bcb61e30656683194ea0dde4b4c2cfb11bdfa', 'DZV3ACHRP22RMS', 1798716010562);
INSERT INTO public.tokens VALUES ('\x61f10902eed3f8e242afd6d350b6b29c902aae6e2b8655cfbab15195023a312f', 'RWWBWKR5E2PTKG', 1798716010565);
INSERT INTO public.tokens VALUES ('\x74590e74843d6e5fb20eaeb37cfe2eec8d1ffc2e61ef61f679de86d2570ba821', '69JGTJKTVP26JC', 1798716010598);
INSERT INTO public.tokens VALUES ('\xcc8805e6b7f06a84a77cc6b0b7984c1f693bc9fbc22932a7ece33690567debb1', 'E7SZWV6VGG88C9', 1798716010619);
INSERT INTO public.tokens VALUES ('\x49ae5a5e891079f06703506a8c7609a367cc949807fc8e9bff975ffcc09d0b93', 'BRFB75ZNT73V5J', 1798716010623);
INSERT INTO public.tokens VALUES ('\x7ad29c4ee9127edd0f3d7121b255a0760c1329ee253ce48f8058f78939b8fee5', '8EWKQMNENXSDJ3', 1798716012910);
INSERT INTO public.tokens VALUES ('\x8d21f49d447abe26ec9eb5d5e2bba64ab8d94dac7e0a21ab5b3cd2efdd97e8d2', 'Y95RAQCXSSBK2G', 1798716014149);
INSERT INTO public.tournament_photos VALUES ('3EW9SQ7F97AE6J469Z4C', 'Q35ARGR9ZC', '\xffd8ffe000104a46494600010200000100010000ffc00011080008000803011100021101031101ffdb0043000503040404030504040405050506070c08070707070f0b0b090c110f1212110f111113161c1713141a1511111821181a1d1d1f1f1f13172224221e241c1e1f1effdb0043010505050706070e08080e1e1411141e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1effc4001f0000010501010101010100000000000000000102030405060708090a0bffc400b5100002010303020403050504040000017d01020300041105122131410613516107227114328191a1082342b1c11552d1f02433627282090a161718191a25262728292a3435363738393a434445464748494a535455565758595a636465666768696a737475767778797a838485868788898a92939495969798999aa2a3a4a5a6a7a8a9aab2b3b4b5b6b7b8b9bac2c3c4c5c6c7c8c9cad2d3d4d5d6d7d8d9dae1e2e3e4e5e6e7e8e9eaf1f2f3f4f5f6f7f8f9faffc4001f0100030101010101010101010000000000000102030405060708090a0bffc400b51100020102040403040705040400010277000102031104052131061241510761711322328108144291a1b1c109233352f0156272d10a162434e125f11718191a262728292a35363738393a434445464748494a535455565758595a636465666768696a737475767778797a82838485868788898a92939495969798999aa2a3a4a5a6a7a8a9aab2b3b4b5b6b7b8b9bac2c3c4c5c6c7c8c9cad2d3d4d5d6d7d8d9dae2e3e4e5e6e7e8e9eaf2f3f4f5f6f7f8f9faffda000c03010002110311003f00f08f1d803ec783fdff00fd96bf42f00ffe661ff70bff00721faa78d7ff00305ff713ff00719fffd9');
INSERT INTO public.tournaments VALUES ('8A7HWEWA6B', '{"version":1,"revision":7,"now":1798716009815,"date":1798716009815,"head":{"code":"8A7HWEWA6B","key":"Z2Z8WCK229S72M7MHFHT","settings":{"name":"Cup","format":"knockout","size":"3x3","shuffle":"walk:5","picture":"numbers","inspection_ms":0,"starts_at":null,"round_limit_ms":180000,"break_ms":0,"listed":true,"rounds":5,"scoring":"points","first_to":1,"qualifying_rounds":0,"bracket_size":null,"duration_ms":1200000,"generated_names":false,"language":null},"phase":"over","stage":"idle","created_at":1798716009379,"started_at":1798716009390,"ended_at":1798716009815,"locked":false,"is_taken_down":false,"paused_at":null,"round":1,"is_cut_short":false,"seeds":[0,1],"announcement":null,"decisions":[],"called_off":[],"entries_made":2,"matches_made":1,"successor":null}}', 0, '34XMHDNQ2DCQGY', 'Cup', 'knockout', '3x3', 1, 'over', 2, 1798716009379, NULL, 1798716009390, 1798716009815);
INSERT INTO public.tournaments VALUES ('Q35ARGR9ZC', '{"version":1,"revision":11,"now":1798716010557,"date":1798716010558,"head":{"code":"Q35ARGR9ZC","key":"DXRZ5X9PVEXX6K7PBQK8","settings":{"name":"Turma 5º","format":"heats","size":"3x3","shuffle":"walk:5","picture":"photo:3EW9SQ7F97AE6J469Z4C","inspection_ms":0,"starts_at":null,"round_limit_ms":180000,"break_ms":3600000,"listed":false,"rounds":5,"scoring":"points","first_to":2,"qualifying_rounds":0,"bracket_size":null,"duration_ms":1200000,"generated_names":false,"language":null},"phase":"running","stage":{"break":{"until":1798719610512}},"created_at":1798716009862,"started_at":1798716009880,"ended_at":null,"locked":false,"is_taken_down":false,"paused_at":null,"round":1,"is_cut_short":false,"seeds":[],"announcement":null,"decisions":[{"kind":"disqualified","entrant":1,"reason":"Had help"}],"called_off":[],"entries_made":3,"matches_made":1,"successor":null}}', 0, '95GDHB6MDQK5SK', 'Turma 5º', 'heats', '3x3', 0, 'running', 3, 1798716009862, NULL, 1798716009880, NULL);
INSERT INTO public.tournaments VALUES ('SNGQY2EE4G', '{"version":1,"revision":1,"now":1798716010566,"date":1798716010566,"head":{"code":"SNGQY2EE4G","key":"AFHS33YRJW473E86GW2E","settings":{"name":"Cup","format":"arena","size":"3x3","shuffle":"walk:5","picture":"numbers","inspection_ms":0,"starts_at":null,"round_limit_ms":180000,"break_ms":0,"listed":false,"rounds":5,"scoring":"points","first_to":2,"qualifying_rounds":0,"bracket_size":null,"duration_ms":1200000,"generated_names":false,"language":null},"phase":"open","stage":"idle","created_at":1798716010562,"started_at":null,"ended_at":null,"locked":false,"is_taken_down":false,"paused_at":null,"round":0,"is_cut_short":false,"seeds":[],"announcement":null,"decisions":[],"called_off":[],"entries_made":1,"matches_made":0,"successor":null}}', 0, 'DZV3ACHRP22RMS', 'Cup', 'arena', '3x3', 0, 'open', 1, 1798716010562, NULL, NULL, NULL);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (challenge, player);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.bests
    ADD CONSTRAINT bests_pkey PRIMARY KEY (player, size, metric, span);
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_pkey PRIMARY KEY (player, blocked);
ALTER TABLE ONLY public.challenges
    ADD CONSTRAINT challenges_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.daily_use
    ADD CONSTRAINT daily_use_pkey PRIMARY KEY (day_start);
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_pkey PRIMARY KEY (tournament, number);
ALTER TABLE ONLY public.forfeit_wins
    ADD CONSTRAINT forfeit_wins_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (tournament, number);
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (noted_at, player);
ALTER TABLE ONLY public.photos
    ADD CONSTRAINT photos_pkey PRIMARY KEY (room);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.practice_accounts
    ADD CONSTRAINT practice_accounts_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.practice
    ADD CONSTRAINT practice_pkey PRIMARY KEY (player, id);
ALTER TABLE ONLY public.races
    ADD CONSTRAINT races_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (player, size);
ALTER TABLE ONLY public.referees
    ADD CONSTRAINT referees_pkey PRIMARY KEY (tournament, player);
ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_pkey PRIMARY KEY (kind, subject, reporter);
ALTER TABLE ONLY public.rivalries
    ADD CONSTRAINT rivalries_pkey PRIMARY KEY (player, rival);
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (race, seat);
ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (player, size);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.tournament_photos
    ADD CONSTRAINT tournament_photos_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_pkey PRIMARY KEY (code);
CREATE INDEX admins ON public.players USING btree (id) WHERE (admin = 1);
CREATE INDEX attempts_by_moves ON public.attempts USING btree (moves_hash) WHERE (moves_hash IS NOT NULL);
CREATE INDEX attempts_by_player ON public.attempts USING btree (player, dealt_at);
CREATE INDEX attempts_in_order ON public.attempts USING btree (challenge, score, dealt_at) WHERE (ranked = 1);
CREATE INDEX audit_by_subject ON public.audit USING btree (subject);
CREATE INDEX audit_errands ON public.audit USING btree (id) WHERE (errand IS NOT NULL);
CREATE INDEX banned_players ON public.players USING btree (id) WHERE (banned = 1);
CREATE INDEX bests_in_order ON public.bests USING btree (size, metric, span, since, time_ms, set_at);
CREATE INDEX blocks_by_blocked ON public.blocks USING btree (blocked);
CREATE INDEX challenges_by_owner ON public.challenges USING btree (owner, closes_at) WHERE (owner IS NOT NULL);
CREATE INDEX challenges_by_rival ON public.challenges USING btree (rival, closes_at) WHERE (rival IS NOT NULL);
CREATE UNIQUE INDEX daily_boards ON public.challenges USING btree (size, day) WHERE (day IS NOT NULL);
CREATE INDEX entrants_by_player ON public.entrants USING btree (player, tournament);
CREATE INDEX flagged_players ON public.players USING btree (id) WHERE (flagged = 1);
CREATE INDEX held_runs ON public.runs USING btree (go_at) WHERE (held = 1);
CREATE INDEX listed_tournaments ON public.tournaments USING btree (phase, ended_at) WHERE (listed = 1);
CREATE INDEX open_reports ON public.reports USING btree (kind, subject) WHERE (settled_by IS NULL);
CREATE INDEX photos_by_id ON public.photos USING btree (id);
CREATE INDEX photos_by_tournament ON public.tournament_photos USING btree (tournament);
CREATE INDEX players_by_age ON public.players USING btree (created_at);
CREATE INDEX players_by_name ON public.players USING btree (name_key);
CREATE INDEX practice_in_order ON public.practice USING btree (player, sequence);
CREATE INDEX practice_times ON public.practice USING btree (player, size, time_ms) WHERE (time_ms IS NOT NULL);
CREATE INDEX published_races ON public.races USING btree (published_at, id) WHERE (published_at IS NOT NULL);
CREATE INDEX races_by_origin ON public.races USING btree (origin) WHERE (origin IS NOT NULL);
CREATE INDEX races_by_start ON public.races USING btree (go_at);
CREATE INDEX rated_runs ON public.runs USING btree (player, size, go_at) WHERE (rating_after IS NOT NULL);
CREATE INDEX ratings_in_order ON public.ratings USING btree (size, rating DESC, player, races, rated_at);
CREATE INDEX referees_by_player ON public.referees USING btree (player);
CREATE INDEX reports_by_reporter ON public.reports USING btree (reporter);
CREATE INDEX reserved_names ON public.players USING btree (name_key) WHERE (password_hash IS NOT NULL);
CREATE INDEX runs_by_player ON public.runs USING btree (player, go_at);
CREATE INDEX tokens_by_player ON public.tokens USING btree (player);
CREATE INDEX tournaments_by_end ON public.tournaments USING btree (ended_at);
CREATE INDEX tournaments_by_owner ON public.tournaments USING btree (owner);
CREATE INDEX unreviewed_runs ON public.runs USING btree (go_at) WHERE (optimal = '-1'::integer);
CREATE INDEX unseen_attempts ON public.attempts USING btree (challenge, dealt_at) WHERE (is_news = 1);
