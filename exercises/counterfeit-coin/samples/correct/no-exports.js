const fs = require("fs");

function omgekeerd(patroon) {
  let resultaat = "";
  for (const cijfer of patroon) resultaat += (3 - cijfer) % 3;
  return resultaat;
}

function weegschaal(links, rechts, vervalst, zwaarder = false) {
  let verschil = 0;
  for (const munt of links) if (munt === vervalst) verschil++;
  for (const munt of rechts) if (munt === vervalst) verschil--;
  if (verschil === 0) return 0;
  return verschil > 0 === zwaarder ? 1 : 2;
}

function labels(bestand) {
  const regels = fs.readFileSync(bestand).toString().split(/\r?\n/).filter(Boolean);
  return new Map(regels.map((regel) => regel.split(",").reverse()));
}

function weegplan(plan) {
  const wegingen = [];
  plan.forEach((label, patroon) => {
    for (let i = 0; i < patroon.length; i++) {
      wegingen[i] ??= [new Set(), new Set()];
      wegingen[i][patroon[i] - 1]?.add(label);
    }
  });
  return wegingen;
}

function weegpatroon(plan, vervalst, zwaarder) {
  for (const [patroon, label] of plan) {
    if (label === vervalst) return zwaarder ? patroon : omgekeerd(patroon);
  }
}

function vervalsing(plan, patroon) {
  return plan.has(patroon) ? [plan.get(patroon), true] : [plan.get(omgekeerd(patroon)), false];
}

const plan = labels("plan.txt");
console.log(weegschaal(["A"], ["B"], "A"), weegplan(plan));
console.log(vervalsing(plan, weegpatroon(plan, "F")));
