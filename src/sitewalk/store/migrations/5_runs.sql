-- Format 5. Each run is kept, with its requests and each robots.txt that it read.

CREATE TABLE run (
    id INTEGER PRIMARY KEY,  -- from 1
    began_at REAL NOT NULL,
    ended_at REAL,  -- null, like `ended`, while it runs and after a kill
    ended TEXT,
    options TEXT NOT NULL,  -- JSON: those that bear on manners
    access TEXT NOT NULL  -- JSON: the kinds of credentials, never their values
);

-- web/runs.py explains these. All are null in the rows of older formats.
ALTER TABLE request ADD COLUMN run INTEGER;
ALTER TABLE request ADD COLUMN host TEXT;
ALTER TABLE request ADD COLUMN delivery TEXT;
ALTER TABLE request ADD COLUMN failure TEXT;
ALTER TABLE request ADD COLUMN forbidden_by TEXT;
ALTER TABLE request ADD COLUMN rules_unknown INTEGER;
ALTER TABLE request ADD COLUMN crawl_delay REAL;
ALTER TABLE request ADD COLUMN retry_after REAL;
ALTER TABLE request ADD COLUMN ended_at REAL;
ALTER TABLE request ADD COLUMN received INTEGER;

DROP VIEW requests;
CREATE VIEW requests AS
SELECT url, began_at, seconds, status, run, host, delivery, failure, forbidden_by FROM request;

-- `robots` has only the latest answer from each URL.
CREATE TABLE robots_log (
    run INTEGER NOT NULL,
    url TEXT NOT NULL,
    fetched_at REAL NOT NULL,
    status INTEGER,
    redirect TEXT,
    body BLOB NOT NULL,
    reason TEXT,
    detail TEXT
);

-- All that an older format knew of its runs, before the next run changes it.
CREATE TABLE earlier_meta AS
SELECT * FROM meta WHERE key IN ('settings', 'credentials', 'sitewalk', 'ended');
CREATE TABLE earlier_host AS SELECT * FROM host;
CREATE TABLE earlier_robots AS SELECT * FROM robots;
