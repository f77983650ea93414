-- The twin of tickets.macro.json.
CREATE TEMP TABLE input AS SELECT * FROM read_csv('tickets.csv', header = true, all_varchar = true);

CREATE TEMP TABLE refused AS
WITH tested AS (
  SELECT rowid AS place, ticket, concat_ws('|',
      if(body IS NULL, 'no body', NULL),
      if(regexp_matches(body, '\d{4} \d{4} \d{4} \d{4}'), 'card number', NULL)
    ) AS reasons
  FROM input
), shared_keys AS (
  SELECT ticket, min(place) AS owner FROM tested WHERE reasons = '' GROUP BY ALL HAVING count() >= 2
)
SELECT place, reasons FROM tested WHERE reasons != ''
UNION ALL
SELECT place, 'repeated ticket' FROM shared_keys JOIN tested USING (ticket) WHERE place > owner AND reasons = '';

COPY (
  SELECT place + 1 AS _record, reasons AS _events, input.*
  FROM refused JOIN input ON input.rowid = place ORDER BY place
) TO 'rejects.csv';

COPY (
  SELECT * REPLACE (
      coalesce(priority, 'normal') AS priority,
      regexp_replace(body, '[a-z0-9.]+@[a-z0-9.]+', '[email]', 'g') AS body),
    split_part(body, chr(10), 1) AS first_line,
    contains(body, 'refund') OR contains(body, '返金') AS wants_refund
  FROM input ANTI JOIN refused ON input.rowid = place ORDER BY input.rowid
) TO 'result.csv';
