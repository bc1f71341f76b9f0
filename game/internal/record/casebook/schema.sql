-- Version 1 of a casebook. docs/formats/casebook.md describes it. Times are seconds since 1970, unless named otherwise.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
INSERT INTO settings VALUES ('id', lower(hex(randomblob(4)))), ('url', '');

CREATE TABLE trusted (fingerprint TEXT PRIMARY KEY) STRICT;

CREATE TABLE recordings (
	id          INTEGER PRIMARY KEY,
	path        TEXT NOT NULL,    -- from the casebook's folder, with slashes
	present     INTEGER NOT NULL, -- 0 once the file is gone; its figures stay
	bytes       INTEGER NOT NULL,
	modified_ns INTEGER NOT NULL,
	sha256      TEXT NOT NULL,
	detectors   INTEGER NOT NULL, -- their version
	started     INTEGER NOT NULL,
	signer      TEXT NOT NULL,    -- empty unless one server signed it all
	authentic   INTEGER NOT NULL,
	rank        INTEGER NOT NULL, -- of two that hold the same play, the higher one counts
	counted     INTEGER NOT NULL,
	about       TEXT NOT NULL     -- JSON
) STRICT;
CREATE UNIQUE INDEX recordings_by_path ON recordings (path) WHERE present;
CREATE INDEX recordings_by_sha256 ON recordings (sha256);

CREATE VIEW believed AS SELECT * FROM recordings
	WHERE authentic AND (signer IN trusted OR NOT EXISTS (SELECT 1 FROM trusted));

-- The start of each digest that a server sealed, by which copies and clips are recognised.
CREATE TABLE segments (
	digest    INTEGER NOT NULL,
	recording INTEGER NOT NULL REFERENCES recordings,
	PRIMARY KEY (digest, recording)
) STRICT, WITHOUT ROWID;
CREATE INDEX segments_by_recording ON segments (recording);

CREATE TABLE cases (
	id            INTEGER PRIMARY KEY,
	fingerprint   TEXT NOT NULL,
	name          TEXT NOT NULL,
	state         TEXT NOT NULL DEFAULT 'open' CHECK (state IN ('open', 'dismissed', 'upheld')),
	opened        INTEGER NOT NULL,
	decided_after INTEGER NOT NULL DEFAULT 0, -- the newest recording when it was last decided
	announced     INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX cases_by_key ON cases (fingerprint);

CREATE TABLE plays (
	fingerprint TEXT NOT NULL,
	recording   INTEGER NOT NULL REFERENCES recordings,
	slot        INTEGER NOT NULL,
	name        TEXT NOT NULL,
	suspicion   REAL NOT NULL,
	findings    INTEGER NOT NULL,
	case_id     INTEGER REFERENCES cases,
	tallies     TEXT NOT NULL, -- JSON
	details     TEXT NOT NULL, -- JSON
	PRIMARY KEY (fingerprint, recording, slot)
) STRICT;
CREATE INDEX plays_by_recording ON plays (recording);
CREATE INDEX plays_by_case ON plays (case_id);

CREATE TABLE reports (
	fingerprint   TEXT NOT NULL, -- of the accused
	id            TEXT NOT NULL, -- as the admin command "reports" shows it
	recording     INTEGER NOT NULL REFERENCES recordings,
	tick          INTEGER NOT NULL,
	name          TEXT NOT NULL,
	reporter      TEXT NOT NULL,
	reporter_name TEXT NOT NULL,
	reporter_slot INTEGER NOT NULL,
	reason        TEXT NOT NULL,
	vouched       INTEGER NOT NULL,
	gist          TEXT NOT NULL, -- the same in each recording that has this report, whose ticks may differ
	case_id       INTEGER REFERENCES cases,
	PRIMARY KEY (fingerprint, id, recording)
) STRICT;
CREATE INDEX reports_by_case ON reports (case_id);

-- What a key's plays add up to. A scan works out each stale row again.
CREATE TABLE keys (
	fingerprint     TEXT PRIMARY KEY,
	stale           INTEGER NOT NULL DEFAULT 1,
	names           TEXT NOT NULL DEFAULT '[]', -- JSON, the newest first
	matches         INTEGER NOT NULL DEFAULT 0,
	flagged_matches INTEGER NOT NULL DEFAULT 0,
	flagged         INTEGER NOT NULL DEFAULT 0,
	suspicion       REAL NOT NULL DEFAULT 0,
	figures         TEXT NOT NULL DEFAULT '[]' -- JSON, pooled
) STRICT;

CREATE TABLE reviewers (
	id         INTEGER PRIMARY KEY,
	name       TEXT NOT NULL UNIQUE,
	link       TEXT UNIQUE, -- the SHA-256 of its secret; NULL if there is none
	hide_names INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO reviewers (id, name) VALUES (1, 'Owner');

CREATE TABLE sessions (
	secret   TEXT PRIMARY KEY, -- its SHA-256
	reviewer INTEGER NOT NULL REFERENCES reviewers,
	expires  INTEGER NOT NULL
) STRICT;

CREATE TABLE events (
	id       INTEGER PRIMARY KEY,
	case_id  INTEGER NOT NULL REFERENCES cases,
	reviewer INTEGER REFERENCES reviewers, -- NULL for a verdict from a file
	at       INTEGER NOT NULL,
	kind     TEXT NOT NULL,
	ruling   TEXT NOT NULL DEFAULT '',
	note     TEXT NOT NULL,
	origin   TEXT UNIQUE -- of a verdict from a file: a hash of it, so that it is read in once
) STRICT;
CREATE INDEX events_by_case ON events (case_id);
CREATE TRIGGER events_stay_the_same BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'the history of a case is never changed'); END;
CREATE TRIGGER events_stay BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'the history of a case is never changed'); END;
