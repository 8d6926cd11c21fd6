# yaml-language-server: $schema=../../schemas/spec.schema.json
# A model to copy: a program that reads stdin.
format: 1
title: { en: Median, nl: Mediaan }
tabs:
  - tab: median
    points: 2
    cases:
      # A case without a transcript runs the submission as a program.
      - { stdin: "7\n1\n4\n", stdout: "4\n" }
      - { stdin: "1\n8\n2\n5\n", stdout: "3.5\n" }
      # "?" stands for whatever solution.ts prints.
      - { stdin: "-6", stdout: "?" }
      - { stdin: "", stdout: "", stderr: "no numbers\n", exit: 1 }
    properties:
      # A property without a call runs the program too, which must do what solution.ts does.
      - stdin: lines(list(int(-120, 120), 1, 12))

  - tab: low median
    cases:
      - { stdin: "1\n8\n2\n5\n", args: [--low], stdout: "2\n" }
    properties:
      - stdin: lines(list(int(-120, 120), 1, 12))
        args: '["--low"]'
        runs: 50
