-- A name and a query a line. Each has a date column ds to be partitioned by. The tables f and g are
-- partitioned by ds, and e and dim are not partitioned.
plain: SELECT ds, id, n FROM f WHERE n <> 3
daily: SELECT ds, k, count(*) AS c, max(n) AS top FROM f GROUP BY ds, k
shifted: SELECT ds + 1 AS ds, sum(n) AS total FROM f GROUP BY 1
from_times: SELECT at::date AS ds, count(DISTINCT k) AS c FROM e GROUP BY 1
with_dimension: SELECT f.ds, dim.label, sum(f.n) AS total FROM f LEFT JOIN dim USING (k) GROUP BY 1, 2
same_day: SELECT f.ds, f.id, g.n, 6 / (1 + coalesce(g.n, 0)) AS share FROM f LEFT JOIN g ON f.ds = g.ds AND f.k = g.k
padded_side: SELECT g.ds, f.id FROM f LEFT JOIN g ON f.ds = g.ds AND f.k = g.k
both_sides: SELECT ds, count(f.id) AS a, count(g.id) AS b FROM f FULL JOIN g USING (ds, k) GROUP BY ds
day_before: SELECT f.ds, count(*) AS c FROM f JOIN g ON f.ds = g.ds + 1 GROUP BY f.ds
any_day: SELECT f.ds, count(g.id) AS c FROM f JOIN g ON f.k = g.k AND g.ds <= f.ds GROUP BY f.ds
unmatched: SELECT ds, id FROM f WHERE NOT EXISTS (SELECT 1 FROM g WHERE g.ds = f.ds AND g.k = f.k)
not_in: SELECT ds, id FROM f WHERE ds NOT IN (SELECT ds FROM g WHERE n = 1 AND k = 1)
above_average: SELECT ds, id FROM f WHERE n > (SELECT avg(n) FROM f)
ranked: SELECT ds, id, rank() OVER (PARTITION BY ds ORDER BY n) AS r FROM f
running: SELECT ds, sum(sum(n)) OVER (ORDER BY ds) AS total FROM f GROUP BY ds
last_seen: SELECT max(ds) AS ds, k FROM f GROUP BY k
first_rows: SELECT ds, id FROM g ORDER BY n, id LIMIT 7
together: SELECT ds, sum(n) AS total FROM (SELECT ds, n FROM f UNION ALL SELECT at::date, k FROM e) u GROUP BY ds
with_total: SELECT ds, sum(n) AS total FROM f GROUP BY ROLLUP (ds)
only_f: SELECT ds, k FROM f EXCEPT SELECT ds, k FROM g
latest: SELECT ds, id FROM f WHERE ds = (SELECT max(ds) FROM g)
numbered: SELECT ds, row_number() OVER (PARTITION BY ds) AS r, count(*) OVER () AS c FROM f
