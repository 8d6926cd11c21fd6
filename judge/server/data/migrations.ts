/**
 * Each takes the database from the version at its index to the next. A released one is never changed: add another.
 * Times are milliseconds since 1970, and exercises go by their path within the course.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT NOT NULL);
  CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('student', 'trial', 'staff')),
    login TEXT NOT NULL,
    name TEXT NOT NULL,
    person INTEGER,
    revoked INTEGER NOT NULL DEFAULT 0
  );
  CREATE TABLE tokens (hash TEXT PRIMARY KEY, user INTEGER NOT NULL REFERENCES users);
  CREATE TABLE submissions (
    id INTEGER PRIMARY KEY,
    user INTEGER NOT NULL REFERENCES users,
    exercise TEXT NOT NULL,
    received_at INTEGER NOT NULL,
    language TEXT NOT NULL,
    request_key TEXT,
    state TEXT NOT NULL CHECK (state IN ('waiting', 'graded', 'fault')),
    is_free INTEGER NOT NULL DEFAULT 0,
    fault TEXT,
    version TEXT,
    result TEXT,
    status TEXT,
    earned REAL,
    possible REAL,
    awaits_regrade INTEGER NOT NULL DEFAULT 0,
    earned_before REAL,
    UNIQUE (user, request_key)
  );
  CREATE INDEX submissions_of_user ON submissions (user, exercise);
  CREATE INDEX submissions_of_exercise ON submissions (exercise);
  CREATE INDEX submissions_by_state ON submissions (state, awaits_regrade);
  CREATE INDEX submissions_by_result ON submissions (result);
  CREATE TABLE work (submission INTEGER PRIMARY KEY REFERENCES submissions, files TEXT NOT NULL, chosen TEXT NOT NULL);
  CREATE TABLE results (key TEXT PRIMARY KEY, summary TEXT NOT NULL, json TEXT NOT NULL);
  CREATE TABLE adjustments (
    user INTEGER NOT NULL REFERENCES users,
    exercise TEXT NOT NULL,
    score REAL,
    comment TEXT NOT NULL,
    made_at INTEGER NOT NULL,
    PRIMARY KEY (user, exercise)
  );
  CREATE TABLE extensions (
    user INTEGER NOT NULL REFERENCES users,
    exercise TEXT NOT NULL,
    deadline INTEGER,
    series_name TEXT,
    series_deadline INTEGER,
    PRIMARY KEY (user, exercise)
  );
  `,
];
