-- survey.macro.json as a DuckDB script.
CREATE TEMP TABLE source AS FROM read_csv('survey.csv', all_varchar = true, header = true);

CREATE TEMP TABLE verdict AS
WITH checked AS (
  SELECT rowid AS n, respondent,
    concat_ws('|',
      CASE WHEN consent <> 'yes' THEN 'no consent' END,
      CASE WHEN q1 NOT IN ('1', '2', '3', '4', '5') THEN 'bad q1' END,
      CASE WHEN q2 NOT IN ('1', '2', '3', '4', '5') THEN 'bad q2' END) AS events
  FROM source),
repeated AS (SELECT respondent, min(n) AS first FROM checked WHERE events = '' GROUP BY respondent HAVING count(*) > 1)
SELECT n, events FROM checked WHERE events <> ''
UNION ALL
SELECT n, 'answered twice' FROM checked JOIN repeated USING (respondent) WHERE events = '' AND n > first;

COPY (SELECT n + 1 AS _record, events AS _events, source.* FROM source JOIN verdict ON n = source.rowid ORDER BY n)
TO 'rejects.csv';

COPY (
  SELECT * EXCLUDE (email, consent) REPLACE (
      strptime(submitted, '%m/%d/%Y')::DATE AS submitted,
      coalesce(country, 'unknown') AS country,
      CASE uses_1 WHEN 'yes' THEN '1' WHEN 'no' THEN '0' ELSE uses_1 END AS uses_1),
    coalesce(q1 IN ('4', '5'), false) AS satisfied
  FROM source WHERE rowid NOT IN (SELECT n FROM verdict) ORDER BY rowid
) TO 'result.csv';
