-- The twin of survey.macro.json.
CREATE TEMP TABLE input AS SELECT * FROM read_csv('survey.csv', header = true, all_varchar = true);

CREATE TEMP TABLE refused AS
WITH tested AS (
  SELECT rowid AS place, respondent, concat_ws('|',
      if(consent <> 'yes', 'no consent', NULL),
      if(q1 NOT IN ('1', '2', '3', '4', '5'), 'bad q1', NULL),
      if(q2 NOT IN ('1', '2', '3', '4', '5'), 'bad q2', NULL)
    ) AS reasons
  FROM input
), shared_keys AS (
  SELECT respondent, min(place) AS owner FROM tested WHERE reasons = '' GROUP BY ALL HAVING count() >= 2
)
SELECT place, reasons FROM tested WHERE reasons != ''
UNION ALL
SELECT place, 'answered twice' FROM shared_keys JOIN tested USING (respondent) WHERE place > owner AND reasons = '';

COPY (
  SELECT place + 1 AS _record, reasons AS _events, input.*
  FROM refused JOIN input ON input.rowid = place ORDER BY place
) TO 'rejects.csv';

COPY (
  SELECT * EXCLUDE (email, consent) REPLACE (
      strptime(submitted, '%m/%d/%Y')::DATE AS submitted,
      coalesce(country, 'unknown') AS country,
      CASE uses_1 WHEN 'yes' THEN '1' WHEN 'no' THEN '0' ELSE uses_1 END AS uses_1),
    coalesce(q1 IN ('4', '5'), false) AS satisfied
  FROM input ANTI JOIN refused ON input.rowid = place ORDER BY input.rowid
) TO 'result.csv';
