import { counted } from "../counted.ts";
import type { gradebook as english } from "../en/gradebook.ts";
import { decimal } from "./decimal.ts";

export const gradebook: typeof english = {
  latest: (count) => `laatste van ${count} inzendingen`,
  latestWithCode: (count) => `laatste van ${count} inzendingen met code voor deze oefening`,
  best: (count, time) => `beste van ${count} inzendingen na de aftrek voor te laat indienen: die van ${time}`,
  bestOnTime: (count, time) => `beste van ${count} inzendingen: die van ${time}`,
  noOrder: (sources) => `niet te zeggen welke de laatste is van ${sources}`,
  noChoice: (times) => `niet te zeggen welke inzending telt, want het tijdstip is op meer manieren te lezen: ${times}`,
  late: "te laat",
  daysLate: (days) => `${counted(days, "dag", "dagen")} te laat`,
  penalty: (percent) => `${decimal(percent)}% aftrek`,
  oneDayCounted: "de download zegt niet hoeveel, dus is één dag geteld, en meer dagen zouden meer kosten",
  mildestReading: (time) => `onbekend of en hoeveel te laat: ${time} is op meer manieren te lezen, en de mildste telt`,
  unreadableTime: (time) => `onbekend of het te laat is: het tijdstip ${time} is onleesbaar, dus ging er niets af`,
  noTime: "onbekend of het te laat is: de download geeft er geen tijdstip voor, dus ging er niets af",
  noTimes: "de download zegt niet wanneer het werk is ingediend, dus ging er niets af voor te laat indienen",
  noTimesInMoodle: "Het beoordelingsformulier van Moodle zegt dat wel: geef het mee met --roster",
  extension: (time) => `uitstel tot ${time}`,
  stillHasTime: (time) => `het kan nog komen, met uitstel tot ${time}`,
  nobodyHasWork: (exercises) => `er is geen werk gevonden voor ${exercises}, wat in grades.csv als 0 telt`,
  adjusted: "score aangepast",
  aboveMaximum: (possible, line) =>
    `regel ${line} van adjustments.csv geeft meer dan het maximum van ${decimal(possible)}`,
  outdated: (line) =>
    `de inzending is veranderd sinds regel ${line} van adjustments.csv is geschreven; die geldt nog, dus bewerk of verwijder hem`,
  notRead: (file) => `${file} wordt niet gelezen: bewaar het als adjustments.csv`,
  edited: (file, copy) => `${file} is bewerkt sinds de vorige batch, en die versie is bewaard als ${copy}`,
  mayBeEdited: (file, copy) => `${file} is misschien bewerkt, dus die versie is bewaard als ${copy}`,
  useAdjustments: "Zet een blijvend gewijzigde score in adjustments.csv (student,exercise,score,comment) in die map",
  leftOut: (what) => `weggelaten: ${what}`,
  noSuchTitle: (title) => `de inzendingen voor "${title}": geen oefening heeft die titel`,
  notListed: (path) => `${path}: info.csv noemt het niet`,
  noSuchName: (path) => `${path}: geen oefening heeft die naam`,
  stray: (path) => `${path}: het staat naast de map met de inzendingen`,
  hidden: (path) => `${path}: de naam begint met een punt`,
};
