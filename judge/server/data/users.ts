import { randomBytes } from "node:crypto";
import { digest } from "../../base/cache.ts";
import type { Database } from "./database.ts";

const TOKEN_BYTES = 32;

export interface User {
  id: number;
  /** Staff share one user, and another to try the site as a student. */
  kind: "student" | "trial" | "staff";
  /** The roster's id. */
  login: string;
  name: string;
  /** The index in the roster. Null for a student who has left it, and who then cannot sign in. */
  person: number | null;
  /** 1 from when staff revoke the user's links until they make a new one. */
  revoked: number;
}

/** People, and the tokens of their links. Only a hash of each token is kept. */
export class Users {
  constructor(private readonly database: Database) {}

  /** By name. */
  students(): User[] {
    const { compare } = new Intl.Collator("en", { numeric: true });
    const all = this.database.all<User>("SELECT * FROM users WHERE kind != 'staff'");
    return all.sort((a, b) => compare(a.name, b.name) || a.id - b.id);
  }

  byId(id: number): User | undefined {
    return this.database.one<User>("SELECT * FROM users WHERE id = ?", id);
  }

  ownerOf(token: string): User | undefined {
    return this.database.one<User>("SELECT users.* FROM tokens JOIN users ON id = user WHERE hash = ?", digest(token));
  }

  /** Undefined for a token that lets nobody in. */
  admit(token: string): User | undefined {
    const user = this.ownerOf(token);
    return user?.kind === "student" && user.person === null ? undefined : user;
  }

  shared(kind: "trial" | "staff"): User {
    const known = this.database.one<User>("SELECT * FROM users WHERE kind = ?", kind);
    return known ?? this.add(kind, kind, kind === "staff" ? "Staff" : "Test student", null);
  }

  add(kind: User["kind"], login: string, name: string, person: number | null): User {
    const sql = "INSERT INTO users (kind, login, name, person) VALUES (?, ?, ?, ?)";
    return { id: this.database.run(sql, kind, login, name, person), kind, login, name, person, revoked: 0 };
  }

  update({ id, login, name, person }: User): void {
    this.database.run("UPDATE users SET login = ?, name = ?, person = ? WHERE id = ?", login, name, person, id);
  }

  withLinks(): Set<number> {
    return new Set(this.database.all<{ user: number }>("SELECT DISTINCT user FROM tokens").map(({ user }) => user));
  }

  /** One more token. The user's others keep working. */
  issue({ id }: User): string {
    const token = randomBytes(TOKEN_BYTES).toString("hex");
    this.database.atomically(() => {
      this.database.run("INSERT INTO tokens VALUES (?, ?)", digest(token), id);
      this.database.run("UPDATE users SET revoked = 0 WHERE id = ?", id);
    });
    return token;
  }

  revoke({ id }: User): void {
    this.database.atomically(() => {
      this.database.run("DELETE FROM tokens WHERE user = ?", id);
      this.database.run("UPDATE users SET revoked = 1 WHERE id = ?", id);
    });
  }

  /** A token that replaces all of the user's others. */
  renew(user: User): string {
    return this.database.atomically(() => (this.revoke(user), this.issue(user)));
  }
}
