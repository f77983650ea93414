-- payments.macro.json as a DuckDB script.
CREATE TEMP TABLE source AS FROM read_csv('payments.csv', all_varchar = true, header = true);

CREATE TEMP TABLE judged AS
WITH typed AS (
  SELECT rowid AS n, * REPLACE (
    try_cast(created AS TIMESTAMP) AS created, try_cast(settled AS TIMESTAMP) AS settled,
    try_cast(quantity AS INTEGER) AS quantity,
    try_cast(price AS DECIMAL(12, 2)) AS price, try_cast(fee AS DECIMAL(12, 2)) AS fee)
  FROM source WHERE state <> 'test')
SELECT typed.*, category,
  concat_ws('|',
    CASE WHEN (price > 0 AND fee BETWEEN 0 AND price) IS NOT TRUE THEN 'bad amount' END,
    CASE WHEN (settled >= created) IS NOT TRUE THEN 'settled too early' END,
    CASE WHEN category IS NULL THEN 'unknown merchant' END) AS events
FROM typed LEFT JOIN read_csv('merchants.csv', all_varchar = true, header = true) USING (merchant_id);

COPY (
  SELECT n + 1 AS _record, events AS _events, source.*
  FROM source JOIN judged ON n = source.rowid WHERE events <> '' ORDER BY n
) TO 'rejects.csv';

COPY (
  SELECT payment_id, created, settled, merchant_id, currency, quantity, state, category,
    price * quantity - fee AS net,
    date_sub('minute', created, settled) AS minutes_to_settle,
    CASE WHEN price * quantity > 400000 OR (state = 'refunded' AND currency IN ('USD', 'GBP'))
      THEN 'yes' ELSE 'no' END AS review
  FROM judged WHERE events = '' ORDER BY n
) TO 'result.csv';
