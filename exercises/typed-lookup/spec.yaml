# yaml-language-server: $schema=../../schemas/spec.schema.json
# A model to copy: an exercise about types.
format: 1
title: { en: Typed lookup, nl: Opzoeken met types }
types: error
tabs:
  - tab: First
    typeCases:
      - { type: "First<[3, 2]>", is: "3" }
      - { type: "First<readonly [string, number]>", is: string }
      - { type: "First<[]>", is: never, hint: { en: An empty tuple has no first item., nl: Een leeg tupel heeft geen eerste element. } }
      - { rejects: "type Wrong = First<5>" }

  - tab: Frozen
    typeCases:
      - { type: "Frozen<{ x: number; tag?: string }>", is: "{ readonly x: number; readonly tag?: string }" }
      # "?" stands for the type that solution.ts gives.
      - { type: "Frozen<{ from: { x: number } }>", is: "?" }
      - rejects: |
          declare const point: Frozen<{ x: number }>;
          point.x = 1;

  - tab: pluck
    points: 2
    cases:
      - |
        > pluck([{ name: "Oak", age: 80 }, { name: "Elm", age: 35 }], "age")
        [80, 35]
    typeCases:
      - { typeOf: 'pluck([{ name: "Oak", age: 80 }], "name")', is: "string[]" }
      - { accepts: 'const ages: number[] = pluck([{ age: 80 }] as const, "age")' }
      - { rejects: 'pluck([{ name: "Oak" }], "age")' }
    rules:
      - { forbid: [any, casts, directives] }
