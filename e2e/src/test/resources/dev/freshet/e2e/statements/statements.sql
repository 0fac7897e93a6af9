-- Defaults and NOT NULL
CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL DEFAULT 1 + 2, note varchar(5) DEFAULT 'x' NOT NULL, price numeric(6,2) DEFAULT -1.005, day date DEFAULT current_date)
INSERT INTO t (id) VALUES (1) RETURNING id, n, note, price, day = current_date
INSERT INTO t VALUES (2, DEFAULT, 'b'), (3, 30, DEFAULT) RETURNING id, n, t.note AS label
INSERT INTO t (note, id) SELECT 'c', 4
UPDATE t SET n = DEFAULT, day = NULL WHERE id >= 3 RETURNING *
fails: INSERT INTO t (id, n) VALUES (5, NULL)
fails: INSERT INTO t DEFAULT VALUES
fails: UPDATE t SET note = NULL
fails: UPDATE t SET n = DEFAULT + 1
fails: CREATE TABLE bad (a int DEFAULT 'x')
fails: CREATE TABLE bad (a int DEFAULT true)
fails: CREATE TABLE bad (a int, b int DEFAULT a)
fails: CREATE TABLE bad (a int DEFAULT (SELECT 1))
fails: CREATE TABLE bad (a int DEFAULT sum(1))
fails: CREATE TABLE bad (a int DEFAULT 1 DEFAULT 2)
CREATE TABLE late (a int DEFAULT 1 / 0, b int)
fails: INSERT INTO late (b) VALUES (1)
INSERT INTO late VALUES (1, 1)
CREATE TABLE moments (at timestamptz DEFAULT '2021-06-01 10:00', b boolean DEFAULT NULL, tags text[] DEFAULT '{a,b}')
SET TIME ZONE 'Asia/Tokyo'
INSERT INTO moments DEFAULT VALUES RETURNING *
SET TIME ZONE 'UTC'
CREATE TABLE tokens (token uuid DEFAULT gen_random_uuid(), n int)
INSERT INTO tokens (n) VALUES (1), (2), (3)
INSERT INTO tokens VALUES (DEFAULT, 4), (DEFAULT, 5)
ALTER TABLE tokens ADD other uuid DEFAULT gen_random_uuid()
SELECT count(DISTINCT token), count(DISTINCT other) FROM tokens
UPDATE tokens SET token = gen_random_uuid() RETURNING token = token AS same

-- ON CONFLICT
CREATE TABLE k (a int, b text, n int DEFAULT 0, CONSTRAINT the_key PRIMARY KEY (a, b))
INSERT INTO k VALUES (1, 'x', 1), (1, 'x', 2), (2, 'x', 3) ON CONFLICT DO NOTHING RETURNING *
INSERT INTO k VALUES (1, 'x', 9), (3, 'x', 9) ON CONFLICT (b, a) DO NOTHING
INSERT INTO k VALUES (1, 'x', 10), (4, 'x', 10) ON CONFLICT (a, b) DO UPDATE SET n = k.n + excluded.n RETURNING *
INSERT INTO k AS old VALUES (1, 'x', 5), (2, 'x', 5) ON CONFLICT ON CONSTRAINT the_key DO UPDATE SET n = EXCLUDED.n WHERE old.n < EXCLUDED.n RETURNING old.a
INSERT INTO k VALUES (2, 'x', 5) ON CONFLICT (a, b) DO UPDATE SET n = excluded.n
INSERT INTO k VALUES (3, 'x', 7) ON CONFLICT (a, b) DO UPDATE SET (a, b, n) = ROW(excluded.*)
INSERT INTO k VALUES (4, 'x', 7) ON CONFLICT (a, b) DO UPDATE SET b = 'moved', n = DEFAULT
INSERT INTO k SELECT id, 'x', n FROM t ON CONFLICT (a, b) DO UPDATE SET n = (SELECT max(n) + k.n FROM t WHERE t.id <= excluded.a)
WITH fresh AS (SELECT 9 AS a) INSERT INTO k SELECT a, 'y' FROM fresh ON CONFLICT DO NOTHING RETURNING (SELECT count(*) FROM k), (SELECT a FROM fresh)
SELECT * FROM k
fails: INSERT INTO k VALUES (1, 'x', 1), (1, 'x', 2) ON CONFLICT (a, b) DO UPDATE SET n = 0
fails: INSERT INTO k SELECT 7, 'x' FROM t ON CONFLICT (a, b) DO UPDATE SET n = 0
fails: INSERT INTO k VALUES (1, 'x') ON CONFLICT (a, b) DO UPDATE SET a = 2
fails: INSERT INTO k VALUES (1, 'x') ON CONFLICT (a, b) DO UPDATE SET b = NULL
fails: INSERT INTO k VALUES (1, 'x') ON CONFLICT (a, b) DO UPDATE SET n = n + 1
fails: INSERT INTO k VALUES (1, 'x') ON CONFLICT (a, b) DO UPDATE SET nope = 1
fails: INSERT INTO k VALUES (1, 'x') ON CONFLICT (a, b) DO UPDATE SET n = 1 RETURNING excluded.n
fails: INSERT INTO k VALUES (1, NULL) ON CONFLICT DO NOTHING
fails: INSERT INTO k VALUES (1, 'x') ON CONFLICT (a) DO NOTHING
fails: INSERT INTO k VALUES (1, 'x') ON CONFLICT (nope) DO NOTHING
fails: INSERT INTO k VALUES (1, 'x') ON CONFLICT DO UPDATE SET n = 1
fails: INSERT INTO k VALUES (1, 'x') ON CONFLICT ON CONSTRAINT nope DO NOTHING
fails: INSERT INTO late VALUES (1, 1) ON CONFLICT (a) DO NOTHING
INSERT INTO late VALUES (1, 1) ON CONFLICT DO NOTHING

-- FROM, USING, RETURNING, subqueries and WITH
CREATE TABLE bag (g int, v int)
INSERT INTO bag VALUES (1, 1), (1, 1), (2, 2), (3, 3), (NULL, 4)
CREATE TABLE side (g int, w int)
INSERT INTO side VALUES (1, 10), (1, 10), (2, 20), (NULL, 40)
UPDATE bag SET v = v + w FROM side WHERE side.g = bag.g RETURNING *
UPDATE bag b SET v = s.total FROM (SELECT g, sum(w) AS total FROM side GROUP BY g) s JOIN t ON t.id = s.g WHERE s.g = b.g AND b.v > 11
UPDATE bag SET v = v + 1 FROM side, t WHERE side.g = t.id AND t.id > bag.g
UPDATE bag SET v = 0 FROM side WHERE false
UPDATE public.bag SET v = public.bag.v + 1 FROM side
UPDATE bag SET (g, v) = (v, g) WHERE g = 3 RETURNING bag.*, g + v
UPDATE bag SET (g, v) = (SELECT g, max(w) FROM side WHERE side.g = bag.g GROUP BY g) WHERE g = 2
UPDATE bag SET v = (SELECT count(*) FROM bag o WHERE o.g = bag.g) WHERE g IN (SELECT g FROM side)
WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 2), s AS (SELECT * FROM r) UPDATE bag SET v = -n FROM s WHERE g = n
SELECT * FROM bag
fails: UPDATE bag SET v = 1 FROM bag
fails: UPDATE bag SET v = g FROM side
fails: UPDATE bag SET (g, v) = (1, 2, 3)
fails: UPDATE bag SET (g, v) = (SELECT 1)
fails: UPDATE bag SET (g, v) = (SELECT g, w FROM side)
fails: UPDATE bag SET v = 1 RETURNING sum(v)
fails: UPDATE bag SET v = 0 RETURNING 1 / v
fails: DELETE FROM bag RETURNING nope
DELETE FROM bag USING side s WHERE s.g = bag.g AND s.w = 10 RETURNING bag.g, s.w
WITH gone AS (SELECT 2 AS g) DELETE FROM bag WHERE EXISTS (SELECT 1 FROM gone WHERE gone.g = bag.g) RETURNING *
DELETE FROM bag WHERE false RETURNING g
SELECT * FROM bag
UPDATE k SET n = n + w FROM side WHERE side.g = k.a AND EXISTS (SELECT 1 FROM t WHERE t.id = side.g) RETURNING *
DELETE FROM k USING side, t WHERE side.g = t.id AND t.id >= k.a RETURNING k.*
TRUNCATE bag, side RESTART IDENTITY CASCADE

-- CREATE TABLE AS and LIKE
CREATE TABLE made (key) AS SELECT id, note, 'text' AS word, n * 2 AS twice FROM t ORDER BY id DESC LIMIT 3
SELECT * FROM made
CREATE TABLE hollow AS TABLE made WITH NO DATA
SELECT * FROM hollow
CREATE TABLE IF NOT EXISTS made AS SELECT 1
fails: CREATE TABLE made AS SELECT 1
fails: CREATE TABLE bad AS SELECT 1 AS a, 2 AS a
fails: CREATE TABLE bad (a, b) AS SELECT 1
fails: CREATE TABLE bad AS SELECT 1 / (id - 1) FROM t
CREATE TABLE plain (first int, LIKE k, last int)
INSERT INTO plain (a, b) VALUES (1, 'x'), (1, 'x') RETURNING *
fails: INSERT INTO plain (a) VALUES (1)
CREATE TABLE twin (LIKE k INCLUDING ALL)
INSERT INTO twin (a, b) VALUES (1, 'x') RETURNING *
fails: INSERT INTO twin (a, b) VALUES (1, 'x')
CREATE TABLE keyless (LIKE k INCLUDING ALL EXCLUDING INDEXES)
INSERT INTO keyless (a, b) VALUES (1, 'x'), (1, 'x') RETURNING *
fails: CREATE TABLE bad (LIKE k, a int)
fails: CREATE TABLE bad (LIKE k INCLUDING INDEXES, c int PRIMARY KEY)
fails: CREATE TABLE bad (LIKE nope)
fails: CREATE TABLE bad (LIKE k INCLUDING NOPE)

-- ALTER TABLE
ALTER TABLE keyless ADD COLUMN c int, ADD d text NOT NULL DEFAULT 'new', ADD IF NOT EXISTS c text
UPDATE keyless SET c = 1 RETURNING *
ALTER TABLE keyless DROP COLUMN n, DROP IF EXISTS nope
ALTER TABLE keyless ADD n int
INSERT INTO keyless (a, b) VALUES (2, 'y')
DELETE FROM keyless WHERE a = 1 RETURNING *
ALTER TABLE keyless RENAME COLUMN a TO id
ALTER TABLE keyless RENAME TO named
fails: SELECT * FROM keyless
fails: ALTER TABLE named ALTER c SET NOT NULL
ALTER TABLE named ALTER d DROP NOT NULL, ALTER d DROP DEFAULT, ALTER COLUMN c SET DEFAULT 5
INSERT INTO named (id, b) VALUES (2, '7') RETURNING *
ALTER TABLE named ALTER id TYPE bigint, ALTER c SET DATA TYPE numeric(4,1)
fails: ALTER TABLE named ALTER b TYPE int
fails: ALTER TABLE named ALTER b TYPE int USING b::int
fails: ALTER TABLE named ALTER c TYPE date USING NULL
ALTER TABLE named ALTER b TYPE int USING length(b) + id
INSERT INTO named (id, b) VALUES (3, 4)
SELECT * FROM named
fails: ALTER TABLE named ADD PRIMARY KEY (id)
fails: ALTER TABLE named ADD PRIMARY KEY (nope)
DELETE FROM named WHERE c IS NULL
ALTER TABLE ONLY named ADD CONSTRAINT named_key PRIMARY KEY (id), ALTER c SET NOT NULL
fails: INSERT INTO named (id, b) VALUES (3, 4)
fails: INSERT INTO named (id, b, c) VALUES (4, 4, NULL)
fails: ALTER TABLE named ADD PRIMARY KEY (b)
fails: ALTER TABLE named ALTER id DROP NOT NULL
ALTER TABLE named DROP CONSTRAINT named_key, DROP CONSTRAINT IF EXISTS nope
INSERT INTO named (id, b) VALUES (3, 4)
UPDATE named SET n = 1 RETURNING *
ALTER TABLE twin DROP b
INSERT INTO twin VALUES (1, 0)
DELETE FROM twin RETURNING *
ALTER TABLE twin ADD id int PRIMARY KEY
fails: INSERT INTO twin VALUES (1, 1, 1), (2, 2, 1)
ALTER TABLE IF EXISTS nope ADD c int
fails: ALTER TABLE nope ADD c int
fails: ALTER TABLE named ADD c int
fails: ALTER TABLE named ADD e int NOT NULL
fails: ALTER TABLE named ADD e int, DROP nope
fails: SELECT e FROM named
fails: ALTER TABLE named RENAME nope TO e
fails: ALTER TABLE named RENAME b TO c
fails: ALTER TABLE named RENAME TO t
fails: ALTER TABLE named ALTER c SET DEFAULT 'x'
fails: ALTER TABLE named DROP CONSTRAINT nope
fails: ALTER TABLE named SUSPEND

-- Definitions and rows in one transaction
BEGIN
UPDATE t SET n = 100 WHERE id = 1
ALTER TABLE t ADD extra int
UPDATE t SET extra = n WHERE id < 3
ALTER TABLE t DROP n, DROP day
INSERT INTO t (id) VALUES (2), (5) ON CONFLICT (id) DO UPDATE SET extra = t.extra + 1
ALTER TABLE t ADD more int DEFAULT 8
DELETE FROM t WHERE id = 3
COMMIT
UPDATE t SET more = id RETURNING *
BEGIN
ALTER TABLE t DROP more
ALTER TABLE t RENAME TO u
ROLLBACK
SELECT * FROM t

-- Schemas
CREATE SCHEMA sales
CREATE SCHEMA IF NOT EXISTS sales
CREATE SCHEMA "Odd, name"
fails: CREATE SCHEMA sales
fails: CREATE SCHEMA pg_mine
fails: CREATE TABLE nope.t (a int)
CREATE TABLE sales.t AS SELECT 'sales' AS place
SET search_path = nope, sales, public
SHOW search_path
SELECT current_schema()::text, current_schema::text
SELECT place, sales.t.place FROM t
SELECT count(*) FROM public.t, k
CREATE TABLE IF NOT EXISTS k (place text)
INSERT INTO k SELECT * FROM t RETURNING sales.k.place
SET search_path TO "Odd, name"
SHOW search_path
CREATE TABLE t (a int)
SELECT * FROM "Odd, name".t
SET SCHEMA 'nope'
SELECT current_schema()::text
fails: CREATE TABLE t (a int)
fails: SELECT * FROM t
RESET search_path
ALTER TABLE made SET SCHEMA sales
fails: ALTER TABLE t SET SCHEMA sales
fails: ALTER TABLE t SET SCHEMA nope
ALTER SCHEMA sales RENAME TO shop
fails: ALTER SCHEMA shop RENAME TO public
SELECT * FROM shop.made
fails: DROP SCHEMA shop
fails: DROP SCHEMA sales
DROP SCHEMA IF EXISTS sales, shop CASCADE
fails: SELECT * FROM shop.made

-- Partitions that are loaded aside
CREATE SCHEMA parts
CREATE TABLE days (ds text, id int, n int DEFAULT 7, PRIMARY KEY (ds, id)) PARTITION BY LIST (ds)
CREATE TABLE parts.monday PARTITION OF days FOR VALUES IN ('mon')
CREATE TABLE tuesday (n int, id int NOT NULL, ds text NOT NULL)
INSERT INTO days VALUES ('mon', 1)
INSERT INTO tuesday VALUES (2, 2, 'tue')
fails: ALTER TABLE days ATTACH PARTITION tuesday FOR VALUES IN ('wed')
fails: ALTER TABLE days ATTACH PARTITION tuesday FOR VALUES IN ('mon', 'tue')
fails: ALTER TABLE days ATTACH PARTITION late FOR VALUES IN ('wed')
fails: ALTER TABLE days ATTACH PARTITION tuesday
fails: ALTER TABLE days DETACH PARTITION tuesday
ALTER TABLE days ATTACH PARTITION tuesday FOR VALUES IN ('tue')
INSERT INTO tuesday (ds, id, n) VALUES ('tue', 3, 3)
SELECT * FROM days
ALTER SCHEMA parts RENAME TO pieces
BEGIN
ALTER TABLE days DETACH PARTITION pieces.monday
INSERT INTO pieces.monday VALUES ('mon', 4)
SELECT * FROM days
ALTER TABLE days ATTACH PARTITION pieces.monday FOR VALUES IN ('mon')
COMMIT
SELECT * FROM pieces.monday
fails: DROP SCHEMA pieces
DROP SCHEMA pieces CASCADE
SELECT * FROM days

-- Comments and maintenance
COMMENT ON TABLE t IS 'Things'
COMMENT ON COLUMN public.t.id IS NULL
COMMENT ON SCHEMA public IS 'Everything'
fails: COMMENT ON COLUMN t.nope IS 'x'
fails: COMMENT ON COLUMN id IS 'x'
fails: COMMENT ON TABLE nope IS 'x'
ANALYZE
ANALYZE VERBOSE t (id), k
VACUUM FULL ANALYZE t
VACUUM (ANALYZE, VERBOSE false) t
fails: ANALYZE nope
DROP SCHEMA public CASCADE
fails: CREATE TABLE t (a int)
CREATE SCHEMA public
CREATE TABLE t (a int)
-- Views
RESET search_path
CREATE TABLE under (id int PRIMARY KEY, n int, spare text)
INSERT INTO under VALUES (1, 10, 'a'), (2, 20, 'b')
CREATE VIEW whole AS SELECT * FROM under ORDER BY id DESC
CREATE VIEW twice (k) AS SELECT id, n * 2 AS n FROM whole
WITH under AS (SELECT 0) SELECT k, twice.n FROM twice JOIN whole ON k = id ORDER BY 1
ALTER TABLE under ADD COLUMN later int
ALTER TABLE under RENAME COLUMN n TO m
ALTER TABLE under RENAME TO beneath
ALTER VIEW whole RENAME COLUMN n TO amount
ALTER VIEW whole RENAME TO entire
SELECT * FROM entire
CREATE OR REPLACE VIEW entire AS SELECT id, m + 1 AS amount, spare, later FROM beneath
SELECT * FROM twice ORDER BY k
COMMENT ON VIEW twice IS 'doubled'
fails: CREATE VIEW twice AS SELECT 1
fails: CREATE VIEW bad AS SELECT 1 AS a, 2 AS a
fails: CREATE VIEW bad (a, b) AS SELECT 1
fails: CREATE OR REPLACE VIEW beneath AS SELECT 1
fails: CREATE OR REPLACE VIEW twice AS SELECT 1 AS k
fails: CREATE OR REPLACE VIEW twice AS SELECT 1 AS other, 2 AS n
fails: CREATE OR REPLACE VIEW twice AS SELECT 'a' AS k, 2 AS n
fails: CREATE TABLE twice (a int)
fails: ALTER TABLE beneath DROP COLUMN spare
fails: ALTER TABLE beneath ALTER m TYPE text
fails: ALTER TABLE twice ADD COLUMN more int
fails: ALTER VIEW beneath RENAME TO other
fails: DROP TABLE beneath
fails: DROP TABLE twice
fails: DROP VIEW beneath
fails: DROP VIEW entire
DROP VIEW entire CASCADE
DROP VIEW IF EXISTS twice
CREATE VIEW narrow AS SELECT id FROM beneath
ALTER TABLE beneath DROP COLUMN m
SELECT * FROM narrow ORDER BY 1
CREATE SCHEMA beside
CREATE TABLE beside.beneath AS SELECT 2 AS id, 'x' AS mark
SELECT public.beneath.id, mark FROM beneath, beside.beneath WHERE public.beneath.id = beside.beneath.id
DROP TABLE beneath, beside.beneath CASCADE
fails: SELECT * FROM narrow
