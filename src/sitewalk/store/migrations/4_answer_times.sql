-- Format 4. `pages` says when each answer came, and how long its request took.
-- `pages_query`, in __init__.py, reads older files with the two queries here.

-- Not on `response`, where filling it would write every body again.
ALTER TABLE answer ADD COLUMN seconds REAL;

-- An answer came of the last request for its URL that had its status and began before it was
-- stored. With max(), SQLite takes `seconds` from that row. CROSS JOIN scans the log only once.
CREATE TEMP TABLE logged AS
SELECT answer.id, request.seconds, max(request.began_at)
FROM request
CROSS JOIN url ON url.url = request.url
CROSS JOIN answer ON answer.id = url.id
CROSS JOIN response ON response.id = answer.response
WHERE request.status = answer.status AND request.began_at <= response.fetched_at
GROUP BY answer.id;
CREATE INDEX temp.logged_id ON logged (id);
UPDATE answer SET seconds = (SELECT logged.seconds FROM logged WHERE logged.id = answer.id);
DROP TABLE logged;

DROP VIEW pages;
CREATE VIEW pages AS
SELECT
    url.url,
    url.state,
    answer.status,
    url.depth,
    answer.content_type,
    answer.title,
    answer.description,
    answer.canonical,
    answer.noindex,
    answer.bytes,
    next.url AS redirect_to,
    CASE WHEN answer.redirect IS NULL THEN url.url ELSE last.url END AS final_url,
    CASE WHEN answer.redirect IS NULL THEN answer.status ELSE last_answer.status END
        AS final_status,
    url.reason,
    url.detail,
    strftime('%Y-%m-%dT%H:%M:%SZ', response.fetched_at, 'unixepoch') AS fetched_at,
    round(answer.seconds, 4) AS seconds
FROM url
LEFT JOIN answer ON answer.id = url.id
LEFT JOIN response ON response.id = answer.response
LEFT JOIN url AS next ON next.id = answer.redirect
LEFT JOIN landing ON landing.id = url.id
LEFT JOIN url AS last ON last.id = landing.final
LEFT JOIN answer AS last_answer ON last_answer.id = landing.final;
