CREATE TABLE customers (id bigint PRIMARY KEY, region text);
CREATE TABLE payments (id bigint PRIMARY KEY, customer_id bigint, amount numeric(12,2), paid_at timestamptz);

INSERT INTO customers VALUES (1, 'north'), (2, 'south');
INSERT INTO payments VALUES
  (1, 1, 10, now() - interval '9 days'),
  (2, 2, 20, now() - interval '4 days'),
  (3, 1, 30, now() - interval '3 days'),
  (4, 2, 40, now() - interval '2 days');
