CREATE SCHEMA mart;
CREATE ROLE readers;
CREATE USER grafana PASSWORD 'dashboard' IN ROLE readers;
CREATE TABLE orders (
  region varchar(10), id bigint, amount numeric(12,2) NOT NULL DEFAULT 0, note text, paid boolean,
  code char(3), placed timestamptz DEFAULT now(), day date, at time, wait interval, token uuid,
  detail jsonb, tags text[], sizes int[], weight real, photo bytea, PRIMARY KEY (id, region));
CREATE TABLE mart."Odd Name" ("Select" smallint CONSTRAINT odd_key PRIMARY KEY, x double precision);
CREATE TABLE log (line text);
CREATE VIEW paid_orders AS SELECT id, amount FROM orders WHERE paid;
COMMENT ON TABLE orders IS 'What was sold';
COMMENT ON COLUMN orders.amount IS 'In euros';
GRANT SELECT, INSERT ON orders TO readers;
INSERT INTO orders VALUES ('eu', 1, 9.5, 'ü "x"', true, 'ab', '2021-06-01 12:00+00', '2021-06-01',
  '12:30', '1 day 2 hours', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"a": [1]}', '{x,"y z"}',
  '{1,NULL}', 1.5, '\x00ff');
