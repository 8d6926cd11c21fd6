import * as v from "valibot";
import { key, Localised, matching, Text } from "./schema.ts";

// The one definition of course.yaml.

const Time = matching(
  /^\d{4}-\d\d-\d\d[ T]+\d\d?:\d\d(:\d\d)? ?(Z|[+-]\d\d:?\d\d)?$/,
  "a date and a time, such as 2027-02-15 22:00",
);
const Late = matching(/^(100|\d\d?([.,]\d+)?) ?%( ?\/ ?day)?$/, "a penalty of 0% to 100%, such as 10%/day or 20%");
const ATTEMPTS = "a number of submissions, such as 10 or 5/day";

const Series = v.strictObject(
  {
    name: Localised,
    exercises: v.array(Text, "a list of exercise folders"),
    opens: key(Time, "Before this, `serve` shows students nothing of these exercises."),
    deadline: key(Time, "Work that arrives after this is late."),
    late: key(
      Late,
      "What late work loses: for each day that has begun, or once. Without it, late work gets no points.",
    ),
    attempts: key(matching(/^[1-9]\d{0,5}( ?\/ ?day)?$/, ATTEMPTS), "For `serve`: for each exercise, a day or in all."),
  },
  "a mapping with a name and exercises",
);

export const CourseFile = v.strictObject(
  {
    title: key(Localised, "The name of the course."),
    timezone: key(Text, "In which all times are meant, such as Europe/Brussels."),
    series: key(v.array(Series, "a list of series"), "Groups of exercises, in the order that students see them."),
  },
  "a mapping with a title, a timezone and series",
);

export type CourseFile = v.InferOutput<typeof CourseFile>;
export type WrittenSeries = v.InferOutput<typeof Series>;
