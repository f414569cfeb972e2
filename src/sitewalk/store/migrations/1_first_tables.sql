-- Format 1. The tables are private. The views `pages` and `links` are a public promise.

CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL  -- JSON
) WITHOUT ROWID;

-- Every URL met, and the scheduler's verdict on it.
CREATE TABLE url (
    id INTEGER PRIMARY KEY,
    url TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL,
    depth INTEGER,
    reason TEXT,
    detail TEXT
);

-- What the server said of each URL whose state is 'fetched'.
CREATE TABLE answer (
    id INTEGER PRIMARY KEY REFERENCES url,
    status INTEGER NOT NULL,
    content_type TEXT,
    bytes INTEGER,
    redirect INTEGER REFERENCES url,
    response INTEGER NOT NULL REFERENCES response,
    has_body INTEGER NOT NULL,
    is_page INTEGER NOT NULL,
    title TEXT,
    description TEXT,
    canonical TEXT,
    noindex INTEGER
);

-- The bulk of the file, kept apart and in order of arrival so that writing only appends.
CREATE TABLE response (
    id INTEGER PRIMARY KEY,
    fetched_at REAL NOT NULL,
    headers TEXT NOT NULL,
    body BLOB  -- one Zstandard frame, with any content coding undone
);

CREATE TABLE link (
    source INTEGER NOT NULL REFERENCES url,
    target INTEGER NOT NULL REFERENCES url,
    kind TEXT NOT NULL,
    count INTEGER NOT NULL,
    text TEXT NOT NULL,
    nofollow INTEGER NOT NULL,
    PRIMARY KEY (source, target, kind)
) WITHOUT ROWID;

CREATE TABLE host (
    host TEXT PRIMARY KEY,
    requests INTEGER NOT NULL,
    received INTEGER NOT NULL,
    smallest_gap REAL,
    pauses INTEGER NOT NULL,
    paused_seconds REAL NOT NULL,
    paused_until REAL NOT NULL,
    crawl_delay REAL NOT NULL,
    address TEXT NOT NULL
) WITHOUT ROWID;

-- Each robots.txt, and each redirect on the way to one.
CREATE TABLE robots (
    url TEXT PRIMARY KEY,
    fetched_at REAL NOT NULL,
    status INTEGER,
    redirect TEXT,
    body BLOB NOT NULL,
    reason TEXT,
    detail TEXT
);

-- Where the redirects from each URL end. One that loops has no end, and no row.
CREATE VIEW landing (id, final) AS
WITH RECURSIVE hop (id, final, hops) AS (
    SELECT id, redirect, 1 FROM answer WHERE redirect IS NOT NULL
    UNION ALL
    SELECT hop.id, answer.redirect, hops + 1
    FROM hop JOIN answer ON answer.id = hop.final
    WHERE answer.redirect IS NOT NULL AND hops <= 20
)
SELECT hop.id, hop.final
FROM hop LEFT JOIN answer ON answer.id = hop.final
WHERE answer.redirect IS NULL;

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
    url.detail
FROM url
LEFT JOIN answer ON answer.id = url.id
LEFT JOIN url AS next ON next.id = answer.redirect
LEFT JOIN landing ON landing.id = url.id
LEFT JOIN url AS last ON last.id = landing.final
LEFT JOIN answer AS last_answer ON last_answer.id = landing.final;

CREATE VIEW links AS
SELECT
    source.url AS source,
    target.url AS target,
    link.kind,
    link.count,
    nullif(link.text, '') AS text,
    link.nofollow
FROM link
JOIN url AS source ON source.id = link.source
JOIN url AS target ON target.id = link.target
WHERE link.kind NOT IN ('listed', 'sitemap');
