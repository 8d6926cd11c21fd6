# yaml-language-server: $schema=../../schemas/spec.schema.json
# A model to copy: rules about how the code is written.
format: 1
title: { en: Merge sort, nl: Samenvoegend sorteren }
pure: true
tabs:
  # The rules stand beside the cases, so that neither earns anything without the other.
  - tab: mergeSort
    points: 4
    cases:
      - |
        > mergeSort([3, 10, 1, 3])
        [1, 3, 3, 10]
      - |
        > mergeSort([])
        []
    properties:
      - given: { numbers: "list(int(-20, 120), 0, 20)" }
        call: mergeSort(numbers)
    rules:
      - { forbid: [loops, .sort, .toSorted], in: mergeSort }
      - { require: [recursion], in: mergeSort }

  # Without points, a rule only advises.
  - tab: { en: style, nl: stijl }
    points: 0
    rules:
      - { lint: recommended }
