/** Plain data, so that it can be stored as JSON. */
export interface Roster {
  /** `moodle` is the export of its gradebook, and `moodle-worksheet` the grading worksheet of one assignment. */
  platform: "plain" | "canvas" | "moodle" | "moodle-worksheet" | "brightspace";
  people: Person[];
  /** The columns that go back to the platform as they came, on either side of the grades. */
  before: Column[];
  after: Column[];
  assignments: Assignment[];
}

export interface Person {
  /** Unique. It is the name where the roster has no ids, and the participant's number in a worksheet. */
  id: string;
  name: string;
  /** Their other numbers, user name and email address. */
  aliases: string[];
  /** When they handed in, as a worksheet writes it. */
  submitted?: string;
  /** Their own deadline, as a worksheet writes it. */
  extension?: string;
  /** A worksheet says that they handed something in. */
  hasWork?: boolean;
  /** A worksheet says that their grade cannot be changed. */
  isLocked?: boolean;
}

export interface Column {
  heading: string;
  /** One for each person. */
  values: string[];
}

export interface Assignment extends Column {
  title: string;
  /** Absent where the export does not tell. */
  points?: number | undefined;
}
