format: 1
title: { en: Sum, nl: Som }
tabs:
  - tab: calls
    points: 2
    cases:
      - |
        > const numbers = [1, 2]
        > sum(numbers)
        ?
      - |
        > sum(require("fs").readFileSync("numbers.txt", "utf8").trim().split("\n").map(Number))
        7
      - { transcript: "> sum([2, 2])\n4", check: isEven }
    properties:
      - { given: { numbers: "list(int(1, LIMIT), 1, 4)" }, call: sum(numbers), runs: 10, pure: true }
  - tab: exam
    hidden: true
    properties:
      - { given: { n: "int(1, 9)" }, call: "sum([n, n])", expect: 2 * n, runs: 5 }
