-- Each line is "name: query", over the tables of Sales. A shop has 20 sales at any size, and a region a tenth of all.
Filter and functions: SELECT id, upper(note) AS note, amount * 2 AS twice FROM sales WHERE note ~ '[0-4]$'
Filter on `now()`: SELECT id, amount FROM sales WHERE day > now() - interval '200 years'
Inner join: SELECT s.id, h.size FROM sales s JOIN shops h ON s.shop = h.id
Left join with a condition: SELECT s.id, h.size FROM sales s LEFT JOIN shops h ON s.shop = h.id AND s.amount > h.size
Full join: SELECT s.id, h.id AS shop FROM sales s FULL JOIN shops h ON s.shop = h.id AND s.amount > 9000
Self join: SELECT a.id, b.amount FROM sales a JOIN sales b ON a.id = b.id + 1
Cross join with a small table: SELECT s.id, b.low FROM sales s CROSS JOIN bands b WHERE b.low < 2000
Non-equi join with a small table: SELECT s.id, b.low FROM sales s JOIN bands b ON s.amount >= b.low AND s.amount < b.high
`LATERAL`: SELECT h.id, x.amount FROM shops h, LATERAL (SELECT amount FROM sales s WHERE s.shop = h.id ORDER BY amount DESC LIMIT 2) x
`UNNEST`: SELECT id, x FROM sales, unnest(ARRAY[amount, customer]) AS x
Scalar subquery: SELECT id FROM sales WHERE amount > (SELECT avg(amount) FROM sales)
Correlated subquery: SELECT id FROM sales s WHERE amount = (SELECT max(amount) FROM sales t WHERE t.shop = s.shop)
Correlated subquery by region: SELECT id FROM sales s WHERE amount > (SELECT avg(amount) FROM sales t WHERE t.region = s.region)
`EXISTS`: SELECT id FROM shops h WHERE EXISTS (SELECT 1 FROM sales s WHERE s.shop = h.id AND s.amount > 9500)
`NOT EXISTS`: SELECT id FROM sales s WHERE NOT EXISTS (SELECT 1 FROM shops h WHERE s.shop = h.id AND h.size > 1000)
`NOT EXISTS` of a later row: SELECT id FROM sales s WHERE NOT EXISTS (SELECT 1 FROM sales t WHERE t.region = s.region AND t.id > s.id)
`IN`: SELECT id FROM sales WHERE shop IN (SELECT id FROM shops WHERE size > 5000)
`NOT IN`: SELECT id FROM shops WHERE id NOT IN (SELECT shop FROM sales WHERE amount > 9500)
`ALL`, correlated: SELECT id FROM shops h WHERE size > ALL (SELECT amount FROM sales s WHERE s.shop = h.id)
`ANY`: SELECT id FROM shops WHERE size + 9000 < ANY (SELECT amount FROM sales)
`DISTINCT`: SELECT DISTINCT customer, region FROM sales
`DISTINCT ON`: SELECT DISTINCT ON (shop) shop, id FROM sales ORDER BY shop, amount DESC, id
`UNION`: SELECT customer FROM sales UNION SELECT id FROM shops
`INTERSECT ALL`: SELECT customer FROM sales INTERSECT ALL SELECT shop FROM sales
`EXCEPT`: SELECT customer FROM sales EXCEPT SELECT id FROM shops
`LIMIT` and `OFFSET`: SELECT id, amount FROM sales ORDER BY amount DESC, id LIMIT 100 OFFSET 10
`sum`, `min`, `max`, `FILTER`: SELECT region, sum(amount), min(amount), max(id) FILTER (WHERE amount > 10) FROM sales GROUP BY region
`CUBE`: SELECT region, day, grouping(region, day), sum(amount) FROM sales GROUP BY CUBE (region, day)
`count(DISTINCT)`: SELECT region, count(DISTINCT customer) FROM sales GROUP BY region
`string_agg`, `array_agg`: SELECT shop, string_agg(note, ',' ORDER BY id), array_agg(DISTINCT amount ORDER BY amount) FROM sales GROUP BY shop
`any_value`, `bool_and`, `stddev`: SELECT region, any_value(note), bool_and(amount > 0), stddev(amount) FROM sales GROUP BY region
Percentile by shop: SELECT shop, percentile_cont(0.5) WITHIN GROUP (ORDER BY amount) FROM sales GROUP BY shop
Percentile by region: SELECT region, percentile_disc(0.9) WITHIN GROUP (ORDER BY amount) FROM sales GROUP BY region
`rb_build_agg` by day: SELECT day, rb_cardinality(rb_build_agg(customer)) FROM sales GROUP BY day
`rb_or_agg` by month: SELECT date_trunc('month', day), rb_cardinality(rb_or_agg(users)) FROM (SELECT day, rb_build_agg(customer) AS users FROM sales GROUP BY day) d GROUP BY 1
`rank` by shop: SELECT id, rank() OVER (PARTITION BY shop ORDER BY amount) FROM sales
Running sum by shop: SELECT id, sum(amount) OVER (PARTITION BY shop ORDER BY id) FROM sales
`max` over a region: SELECT id, max(amount) OVER (PARTITION BY region) FROM sales
`lag` by region: SELECT id, lag(amount) OVER (PARTITION BY region ORDER BY id) FROM sales
`ROWS` frame by region: SELECT id, sum(amount) OVER (PARTITION BY region ORDER BY id ROWS 3 PRECEDING) FROM sales
`RANGE` frame by region: SELECT id, sum(amount) OVER (PARTITION BY region ORDER BY id RANGE 30 PRECEDING) FROM sales
Top 3 by region: SELECT * FROM (SELECT id, row_number() OVER (PARTITION BY region ORDER BY amount DESC, id) AS place FROM sales) t WHERE place <= 3
`WITH RECURSIVE` over the shops: WITH RECURSIVE tree (id, depth) AS (SELECT 0, 0 UNION ALL SELECT h.id, depth + 1 FROM tree t JOIN shops h ON h.id / 10 = t.id AND h.id > 0 AND h.size > 100) SELECT depth, sum(amount) FROM tree JOIN sales s ON s.shop = tree.id GROUP BY depth
