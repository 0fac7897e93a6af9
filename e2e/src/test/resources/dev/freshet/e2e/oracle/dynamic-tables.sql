-- Each line is "name: query", over the tables of RandomStatements. A query may read earlier lines.
every_type: SELECT * FROM items
duplicates: SELECT shop, note FROM events
scalars: SELECT id * 2 + coalesce(shop, 0) AS n, price * quantity AS total, upper(name) || '!' AS shout, sold + 30 AS due, CASE WHEN active THEN 'yes' WHEN NOT active THEN 'no' END AS state, weight / 2 AS half FROM items WHERE quantity BETWEEN 1 AND 4 OR name LIKE '%a%'
nested: WITH dear AS (SELECT shop, price FROM items WHERE price > 10) SELECT * FROM (SELECT shop + 1 AS next, price FROM dear UNION ALL SELECT shop, -price FROM dear) AS t WHERE next <> 2
inner_join: SELECT i.id, s.region, e.note FROM items i JOIN shops s ON i.shop = s.id JOIN events e ON e.shop = s.id
left_join: SELECT s.id, i.name FROM shops s LEFT JOIN items i ON i.shop = s.id AND i.quantity > s.size
right_join: SELECT e.note, s.region FROM events e RIGHT JOIN shops s ON e.shop = s.id AND s.size > 1
full_join: SELECT i.id, e.note, e.shop FROM items i FULL JOIN events e ON i.shop = e.shop AND i.name = e.note
outer_chain: SELECT s.id, i.id AS item, e.amount FROM shops s LEFT JOIN items i ON i.shop = s.id FULL JOIN events e ON e.amount = i.quantity WHERE i.price IS NULL OR i.price < 50
self_join: SELECT a.id, b.id AS other FROM items a JOIN items b ON a.shop = b.shop AND a.id < b.id
mixed_keys: SELECT i.id, e.amount FROM items i JOIN events e ON i.price = e.amount OR i.weight = e.amount
totals: SELECT count(*) AS n, count(price) AS priced, sum(price) AS total, avg(quantity) AS mean, min(name) AS first_name, max(sold) AS latest, sum(weight) AS heavy FROM items
by_shop: SELECT shop, count(*) AS n, sum(quantity) AS units, avg(price) AS mean, min(price) AS low, max(price) AS high, max(seen) AS seen, min(zoned) AS zoned, avg(weight) AS weight, max(ratio) AS ratio FROM items GROUP BY shop
by_expression: SELECT active, quantity % 2 AS odd, sum(big) AS big, sum(exact) AS exact FROM items GROUP BY active, quantity % 2 HAVING count(*) > 1 AND min(id) < 30
by_bytes: SELECT payload, weight, count(*) AS n FROM items GROUP BY 1, 2
distinct_values: SELECT shop, count(DISTINCT note) AS notes, sum(DISTINCT amount) AS amounts, count(*) FILTER (WHERE amount > 2) AS large FROM events GROUP BY shop
distinct_rows: SELECT DISTINCT shop, note FROM events
histogram: SELECT n, count(*) AS shops FROM (SELECT s.id, count(i.id) AS n FROM shops s LEFT JOIN items i ON i.shop = s.id GROUP BY s.id) AS t GROUP BY n
top_items: SELECT id, price FROM items ORDER BY price DESC, id LIMIT 5
top_with_duplicates: SELECT note, amount FROM events ORDER BY note NULLS FIRST, amount DESC LIMIT 4 OFFSET 2
top_regions: SELECT region, sum(price) AS total FROM items JOIN shops ON shop = shops.id GROUP BY region ORDER BY 2 DESC NULLS LAST, 1 LIMIT 2
on_by_shop: SELECT region, sum(units) AS units, max(high) AS high FROM by_shop JOIN shops ON shop = id GROUP BY region
on_duplicates: SELECT note, count(*) AS n FROM duplicates GROUP BY note
diamond: SELECT t.n - sum(b.n) AS difference FROM totals t, by_shop b GROUP BY t.n
