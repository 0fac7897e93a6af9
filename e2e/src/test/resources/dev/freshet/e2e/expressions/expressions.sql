-- Each line is selected from the table that the test creates. "fails: " marks one that must fail.
fails: 2147483647 + 1
-2147483648
- i
i + 1, s * s, b - i, i / 2, i % 3, i + n, i * r, n * d, +n
fails: i / (s - 2)
n * (1 - n) * (1 + n)
1.50, 1e3, 1.5e-3, .5, 9223372036854775808, 1234567890123456789012, 2 ^ 10
CAST(1.26 AS decimal(5,1)), CAST(1.7 AS int), 2.5::int, 2.5::float8::int, n::numeric, '1.230'::numeric
fails: n::numeric(3,2)
'12'::int + '3', i = '7', n > '1.234', day < '2021-03-01', flag = 'yes'
fails: CAST('2021-02-30' AS date)
fails: 'x'::int
fails: i + t
fails: lower(i)
fails: t = i
CASE WHEN i > 0 THEN 'a' ELSE 'long' END || '!'
CASE s WHEN 2 THEN 'two' WHEN 3 THEN 'three' END
CASE WHEN s <> 2 THEN i / (s - 2) END
CASE WHEN flag THEN i ELSE d END
coalesce(v, 'none'), coalesce(i, b), coalesce(NULL, t), nullif(i, 7), nullif(t, '')
greatest(i, s, NULL), least(day, at), greatest(t, 'b')
i IN (7, 8), i NOT IN (7, NULL), t IN ('a', v), n IN (1, 1.25), day IN ('2021-01-31', '2021-02-01')
i BETWEEN 1 AND 7, n NOT BETWEEN 0 AND 1, day BETWEEN '2021-01-01' AND at
flag AND i > 0, flag OR NULL, NOT flag, flag IS TRUE, flag IS NOT FALSE, flag IS UNKNOWN
i IS NULL, t IS NOT NULL, i IS DISTINCT FROM 7, v IS NOT DISTINCT FROM NULL, i != 7
t || i, flag || t, t || NULL, 'a' || 'b', v || v, concat(t, i, flag, NULL), concat_ws('-', day, n)
t LIKE '%l_o%', t NOT LIKE 'H%', t ILIKE 'hé%', t LIKE '%!%' ESCAPE '!', t SIMILAR TO '(H|x)%'
t ~ '^H', t !~* 'h', regexp_replace(t, '(l+)', '<\1>', 'g'), substring(t FROM 'l+.')
substring(t FROM 2 FOR 3), substring(t, 3), substring(t FOR 2), substr(v, 2), left(t, 2), right(t, -1)
position('l' IN t), strpos(t, 'o'), overlay(t PLACING 'xy' FROM 2 FOR 1), char_length(t), length('中文')
trim(t), trim(BOTH 'H' FROM t), trim(LEADING FROM t), trim(TRAILING 'd ' FROM t), ltrim(t, 'H')
upper(t), initcap(t), lpad(i::text, 5, '0'), split_part(t, ' ', 2), md5(t), format('%s=%L', v, t)
t::varchar(3), v::text, flag::text, flag::int, day::text, d::text, r::float8, bytes::text, length(bytes)
round(n), round(n, 1), round(d), round(i), trunc(n, 1), ceil(n), floor(d), abs(n), sign(i), mod(i, 4)
round(n / 3, 6), round(sqrt(abs(n)), 8), round(ln(abs(n) + 1), 8), power(i, 2), round(d::numeric, 2)
i & 3, i | 8, i # 1, i << 2, ~i
day + 1, day - day, day + interval '1 month', at - day, at + '1 day', at - interval '90' minute
date '1998-12-01' - interval '90' day, interval '1' year, interval '1 day 2 hours' * 1.5, - interval '1 mon'
timestamp '2021-06-01 10:00:00.123456', timestamptz '2021-06-01 10:00+02', day::timestamp, at::date, date(at)
extract(year FROM day), extract(second FROM at), extract(epoch FROM instant), extract(dow FROM day)
date_part('month', at), date_trunc('week', at), date_trunc('month', day), age(at, day)
at AT TIME ZONE 'Europe/Paris', instant AT TIME ZONE 'Asia/Tokyo', instant > at
to_char(day, 'FMDay, DD Mon YYYY'), to_char(at, 'HH24:MI'), to_char(n, 'FM990.00'), to_char(i, '000'), to_char(r, '0.9')
to_date('01/06/2021', 'DD/MM/YYYY'), to_timestamp(i), make_date(2021, s, 1), make_interval(0, 1)
now() > instant, current_date > day, current_timestamp = now(), localtimestamp > at
