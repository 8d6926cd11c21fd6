import { Database } from "./database.ts";
import { Decisions } from "./decisions.ts";
import { Results } from "./results.ts";
import { Submissions } from "./submissions.ts";
import { Users } from "./users.ts";

/** All that the site keeps. */
export interface Records {
  database: Database;
  users: Users;
  submissions: Submissions;
  results: Results;
  decisions: Decisions;
}

export function openRecords(folder: string): Records {
  const database = new Database(folder);
  return {
    database,
    users: new Users(database),
    submissions: new Submissions(database),
    results: new Results(database),
    decisions: new Decisions(database),
  };
}
