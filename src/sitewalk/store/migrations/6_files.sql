-- Format 6. Bodies that are no pages are kept in pieces, and equal pieces are kept once.

CREATE TABLE piece (
    digest TEXT NOT NULL UNIQUE,  -- SHA-256 of `packed`, in hexadecimal
    packed BLOB NOT NULL  -- one Zstandard frame
);

-- JSON: the digests of the body's pieces, in order. If it is null, any body is in `response`.
ALTER TABLE answer ADD COLUMN pieces TEXT;

-- Of a rendered page, whose `body` is its DOM: what the server sent.
ALTER TABLE response ADD COLUMN sent_headers TEXT;
ALTER TABLE response ADD COLUMN sent_body BLOB;
