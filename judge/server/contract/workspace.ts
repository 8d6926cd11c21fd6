import type { ExerciseView, Visit } from "./views.ts";

/** What an exercise's page hands to its script, as JSON in the attribute `data-workspace`. */
export interface WorkspaceData
  extends Pick<Visit, "language" | "timezone" | "csrf">, Pick<ExerciseView, "starter" | "earlier" | "progress"> {
  exercise: string;
  user: number;
  /** What an upload may hold. `testName` is the source of a pattern. */
  accepted: { bytes: number; files: number; extensions: string[]; testName: string };
}
