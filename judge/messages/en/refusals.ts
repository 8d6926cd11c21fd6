import { counted } from "../counted.ts";

export const refusals = {
  stranger: "Open your personal link to use this site. Your instructor has it.",
  wrongLink: "This link does not work: it is incomplete, or it was revoked. Ask your instructor for a new one.",
  signedOut: "You are signed out. Open your personal link to come back.",
  staffOnly: "This is for staff only.",
  stalePage: "This page is out of date. Reload it, and try again.",
  otherUser: "Somebody else has signed in on this browser since this page opened. Open your own link again.",
  noPage: "There is nothing at this address.",
  noSubmission: "You have no submission with this number.",
  noExercise: (name: string) => `The course has no open exercise "${name}".`,
  didYouMean: (name: string) => `Did you mean "${name}"?`,
  notOpen: (time: string) => `This exercise is not open yet. It opens on ${time}.`,
  noAttempts: (count: number) => `You have no attempts left: this exercise allows ${counted(count, "attempt")}.`,
  noAttemptsToday: (count: number, time: string) =>
    `You have no attempts left today: this exercise allows ${count} a day. You can submit again on ${time}.`,
  tooLarge: (files: number, megabytes: number) =>
    `This is too large. A submission can have ${files} files and ${megabytes} MB of code.`,
  uploadTooLarge: "This is too large to send.",
  badPath: (path: string) => `"${path}" is no name for a file within a submission.`,
  badRequest: (cause: string) => `This request is not understood: ${cause}.`,
  onlyStub: "This is the starting code as you got it. Write your solution in it first.",
  empty: "There is no code in what you sent.",
  noCode: (cause: string) => `There is nothing to grade: ${cause}.`,
  costsNothing: "This cost no attempt.",
  stillWaiting: "This submission is still waiting to be graded.",
  fault: "This submission could not be graded. That is not your fault, and it cost no attempt. Staff can see why.",
  tooFast: (seconds: number) => `These are too many requests. Try again in ${counted(seconds, "second")}.`,
  tooManyWaiting: (count: number, seconds: number) =>
    `${count} of your submissions are still waiting. Try again in ${counted(seconds, "second")}.`,
  busy: (seconds: number) =>
    `Too many submissions are waiting, and yours was not taken. Try again in ${counted(seconds, "second")}.`,
  failed: "The site failed, which is not your fault. Try again, and tell your instructor if it goes on.",
};
