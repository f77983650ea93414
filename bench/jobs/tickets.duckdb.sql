-- tickets.macro.json as a DuckDB script.
CREATE TEMP TABLE source AS FROM read_csv('tickets.csv', all_varchar = true, header = true);

CREATE TEMP TABLE verdict AS
WITH checked AS (
  SELECT rowid AS n, ticket,
    concat_ws('|',
      CASE WHEN body IS NULL THEN 'no body' END,
      CASE WHEN regexp_matches(body, '\d{4} \d{4} \d{4} \d{4}') THEN 'card number' END) AS events
  FROM source),
repeated AS (SELECT ticket, min(n) AS first FROM checked WHERE events = '' GROUP BY ticket HAVING count(*) > 1)
SELECT n, events FROM checked WHERE events <> ''
UNION ALL
SELECT n, 'repeated ticket' FROM checked JOIN repeated USING (ticket) WHERE events = '' AND n > first;

COPY (SELECT n + 1 AS _record, events AS _events, source.* FROM source JOIN verdict ON n = source.rowid ORDER BY n)
TO 'rejects.csv';

COPY (
  SELECT * REPLACE (
      coalesce(priority, 'normal') AS priority,
      regexp_replace(body, '[a-z0-9.]+@[a-z0-9.]+', '[email]', 'g') AS body),
    split_part(body, chr(10), 1) AS first_line,
    contains(body, 'refund') OR contains(body, '返金') AS wants_refund
  FROM source WHERE rowid NOT IN (SELECT n FROM verdict) ORDER BY rowid
) TO 'result.csv';
