import { counted } from "../counted.ts";

export const gradebook = {
  latest: (count: number) => `latest of ${count} submissions`,
  latestWithCode: (count: number) => `latest of ${count} submissions that has code for this exercise`,
  best: (count: number, time: string) => `best of ${count} submissions after the late penalty: that of ${time}`,
  bestOnTime: (count: number, time: string) => `best of ${count} submissions: that of ${time}`,
  noOrder: (sources: string) => `cannot tell which is the latest of ${sources}`,
  noChoice: (times: string) => `cannot tell which submission counts, as its time can be read in several ways: ${times}`,
  late: "late",
  daysLate: (days: number) => `${counted(days, "day")} late`,
  penalty: (percent: number) => `${percent}% off`,
  oneDayCounted: "the download does not tell by how much, so one day was counted, and more days would cost more",
  mildestReading: (time: string) => `lateness unknown: ${time} can be read in several ways, and the mildest was taken`,
  unreadableTime: (time: string) => `lateness unknown: cannot read the time ${time}, so nothing was taken off`,
  noTime: "lateness unknown: the download gives no time for it, so nothing was taken off",
  noTimes: "the download does not tell when work was handed in, so nothing was taken off for lateness",
  noTimesInMoodle: "Moodle's grading worksheet does tell: give it to --roster",
  extension: (time: string) => `extension until ${time}`,
  stillHasTime: (time: string) => `it may still come, with an extension until ${time}`,
  nobodyHasWork: (exercises: string) => `no work was found for ${exercises}, which counts as 0 in grades.csv`,
  adjusted: "score adjusted",
  aboveMaximum: (possible: number, line: number) =>
    `line ${line} of adjustments.csv gives more than the maximum of ${possible}`,
  outdated: (line: number) =>
    `the submission has changed since line ${line} of adjustments.csv was written; it still holds, so edit or remove it`,
  notRead: (file: string) => `${file} is not read: save it as adjustments.csv`,
  edited: (file: string, copy: string) =>
    `${file} was edited since the last batch, and that version is kept as ${copy}`,
  mayBeEdited: (file: string, copy: string) => `${file} may have been edited, so that version is kept as ${copy}`,
  useAdjustments:
    "To change a score for good, put it in adjustments.csv (student,exercise,score,comment) in that folder",
  leftOut: (what: string) => `left out ${what}`,
  noSuchTitle: (title: string) => `the submissions for "${title}": no exercise has that title`,
  notListed: (path: string) => `${path}: info.csv does not list it`,
  noSuchName: (path: string) => `${path}: no exercise has that name`,
  stray: (path: string) => `${path}: it lies beside the folder with the submissions`,
  hidden: (path: string) => `${path}: its name starts with a dot`,
};
