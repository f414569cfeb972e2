-- A small crawl in format 1. Every later release must open it, so it never changes.
PRAGMA application_id = 1398230091;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "answer" VALUES(1,200,'text/html',101,NULL,1,1,1,'Home',NULL,NULL,0);
INSERT INTO "answer" VALUES(2,200,'text/html',27,NULL,2,1,1,'A',NULL,NULL,0);
INSERT INTO "answer" VALUES(3,404,'text/html',9,NULL,3,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "answer" VALUES(5,301,'text/html',0,2,4,0,0,NULL,NULL,NULL,NULL);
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
INSERT INTO "host" VALUES('127.0.0.1',5,493,0.0,0,0.0,0.0,0.0,'127.0.0.1');
CREATE TABLE link (
    source INTEGER NOT NULL REFERENCES url,
    target INTEGER NOT NULL REFERENCES url,
    kind TEXT NOT NULL,
    count INTEGER NOT NULL,
    text TEXT NOT NULL,
    nofollow INTEGER NOT NULL,
    PRIMARY KEY (source, target, kind)
) WITHOUT ROWID;
INSERT INTO "link" VALUES(1,2,'link',1,'go',0);
INSERT INTO "link" VALUES(1,3,'link',1,'go',0);
INSERT INTO "link" VALUES(1,4,'link',1,'go',0);
INSERT INTO "link" VALUES(1,5,'link',1,'go',0);
CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL  -- JSON
) WITHOUT ROWID;
INSERT INTO "meta" VALUES('credentials','false');
INSERT INTO "meta" VALUES('ended','"done"');
INSERT INTO "meta" VALUES('ended_at','1798230040.2953138');
INSERT INTO "meta" VALUES('settings','{}');
INSERT INTO "meta" VALUES('sitewalk','"0.1.0"');
INSERT INTO "meta" VALUES('starts','["http://127.0.0.1:8000/"]');
CREATE TABLE response (
    id INTEGER PRIMARY KEY,
    fetched_at REAL NOT NULL,
    headers TEXT NOT NULL,
    body BLOB  -- one Zstandard frame, with any content coding undone
);
INSERT INTO "response" VALUES(1,1.79823004029151725766e+09,'HTTP/1.1 200 X
Content-Type: text/html
Content-Length: 101
',X'28B52FFD2065FD010004033C7469746C653E486F6D653C2F3C6120687265663D222F61223E676F3C2F61676F6E656E6F6F6C64223E676F3C2F613E0400373D9CD313364DF8A17C01');
INSERT INTO "response" VALUES(2,1.79823004029461026194e+09,'HTTP/1.1 200 X
Content-Type: text/html
Content-Length: 27
',X'28B52FFD201BD900003C7469746C653E413C2F7469746C653E3C703E416E206F74746572');
INSERT INTO "response" VALUES(3,1.79823004029506587977e+09,'HTTP/1.1 404 X
Content-Type: text/html
Content-Length: 9
',NULL);
INSERT INTO "response" VALUES(4,1.79823004029506587977e+09,'HTTP/1.1 301 X
Location: /a
Content-Type: text/html
Content-Length: 0
',NULL);
CREATE TABLE robots (
    url TEXT PRIMARY KEY,
    fetched_at REAL NOT NULL,
    status INTEGER,
    redirect TEXT,
    body BLOB NOT NULL,
    reason TEXT,
    detail TEXT
);
INSERT INTO "robots" VALUES('http://127.0.0.1:8000/robots.txt',1.79823004028935432433e+09,200,NULL,X'557365722D6167656E743A202A0A446973616C6C6F773A202F6E6F',NULL,NULL);
CREATE TABLE url (
    id INTEGER PRIMARY KEY,
    url TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL,
    depth INTEGER,
    reason TEXT,
    detail TEXT
);
INSERT INTO "url" VALUES(1,'http://127.0.0.1:8000/','fetched',0,NULL,NULL);
INSERT INTO "url" VALUES(2,'http://127.0.0.1:8000/a','fetched',1,NULL,NULL);
INSERT INTO "url" VALUES(3,'http://127.0.0.1:8000/gone','fetched',1,NULL,NULL);
INSERT INTO "url" VALUES(4,'http://127.0.0.1:8000/no','skipped',1,'robots','robots.txt forbids it in line 2: Disallow: /no');
INSERT INTO "url" VALUES(5,'http://127.0.0.1:8000/old','fetched',1,NULL,NULL);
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
COMMIT;
