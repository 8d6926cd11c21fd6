# yaml-language-server: $schema=../../schemas/spec.schema.json
format: 1
title: { en: Klaverjas shuffles, nl: Schudden bij klaverjassen }
# Following the aces through countWinning(11, ...) takes about a second; shuffling a whole deck afresh for every
# sequence takes six or more. The limit holds everywhere, and tabs have one case, because students leave that call
# at the top level of their file, which every case loads again.
limits: { time: 4s, total: 180s }
tabs:
  - tab: cut
    pure: true
    cases:
      - |
        > cut([1, 2, 3, 4, 5, 6, 7, 8])
        [5, 6, 7, 8, 1, 2, 3, 4]
        > cut([1, 2])
        [2, 1]
        > cut([])
        []
    properties:
      - given: { deck: decks() }
        call: cut(deck)

  - tab: riffle
    pure: true
    cases:
      - |
        > riffle([1, 2, 3, 4, 5, 6, 7, 8])
        [1, 5, 2, 6, 3, 7, 4, 8]
        > riffle([1, 2])
        [1, 2]
        > riffle([])
        []
    properties:
      - given: { deck: decks() }
        call: riffle(deck)

  - tab: monge
    pure: true
    cases:
      - |
        > monge([1, 2, 3, 4, 5, 6, 7, 8])
        [8, 6, 4, 2, 1, 3, 5, 7]
        > monge([1, 2])
        [2, 1]
        > monge([])
        []
    properties:
      - given: { deck: decks() }
        call: monge(deck)

  - tab: snake
    pure: true
    cases:
      - |
        > snake([1, 2, 3, 4, 5, 6, 7, 8])
        [4, 3, 2, 1, 8, 7, 6, 5]
        > snake([1, 2])
        [1, 2]
        > snake([])
        []
    properties:
      - given: { deck: decks() }
        call: snake(deck)

  - tab: peel
    pure: true
    cases:
      - |
        > peel([1, 2, 3, 4, 5, 6, 7, 8])
        [4, 5, 3, 6, 2, 7, 1, 8]
        > peel([1, 2])
        [1, 2]
        > peel([])
        []
    properties:
      - given: { deck: decks() }
        call: peel(deck)

  - tab: acePositions
    cases:
      - |
        > acePositions(["riffle"])
        [17, 19, 21, 23]
        > acePositions(["riffle", "monge", "snake", "peel"])
        [8, 10, 12, 14]
        > acePositions([])
        [0, 1, 2, 3]
    properties:
      - given:
          shuffles: list(oneOf("riffle", "monge", "snake", "peel"), 1, 11)
        call: acePositions(shuffles)

  - tab: teamPositions
    cases:
      - |
        > teamPositions([3, 2, 3])
        new Set([3, 4, 5, 9, 10, 11, 14, 15, 18, 19, 23, 24, 25, 29, 30, 31])
        > teamPositions([8])
        new Set([8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 26, 27, 28, 29, 30, 31])
        > teamPositions([1, 1, 1, 1, 1, 1, 1, 1])
        new Set([1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31])
    properties:
      - given: { packets: deals() }
        call: teamPositions(packets)
        runs: 50

  - tab: countSequences
    cases:
      - |
        > countSequences(1)
        4
        > countSequences(2)
        20
        > countSequences(11)
        5592404
    properties:
      - given:
          max: int(1, 25)
        call: countSequences(max)
        runs: 20

  - tab: countWinning
    points: 3
    cases:
      - transcript: |
          > [1, 2, 3, 4, 5, 6, 7, 8].map((max) => countWinning(max, [3, 2, 3]))
          [0, 0, 0, 2, 17, 57, 300, 1182]
          > countWinning(1, [8])
          1
          > countWinning(11, [3, 2, 3])
          86222
          > countWinning(11, [4, 4])
          1040128
          > countWinning(11, [1, 1, 1, 1, 1, 1, 1, 1])
          1207900
          > countWinning(9, [3, 2, 3])
          5304
          > countWinning(10, [3, 2, 3])
          21065
        hint:
          en: Follow only the four aces, and let sequences that start alike share that work.
          nl: Volg alleen de vier azen, en laat reeksen met hetzelfde begin dat werk delen.
    properties:
      - given:
          max: int(1, 7)
          packets: deals()
        call: countWinning(max, packets)
        runs: 60

  - tab: winningFraction
    cases:
      - |
        > winningFraction(1, [8])
        0.25
        > winningFraction(3, [3, 2, 3])
        0
        > winningFraction(4, [3, 2, 3])
        2 / 340
        > winningFraction(9, [3, 2, 3])
        5304 / 349524
    properties:
      - given:
          max: int(1, 7)
          packets: deals()
        call: winningFraction(max, packets)
        runs: 40

  - tab: estimateFraction
    points: 2
    hint:
      en: Every sequence must be equally likely, and there are four times as many of each next length.
      nl: Elke reeks moet even waarschijnlijk zijn, en van elke volgende lengte zijn er vier keer zoveel.
    cases:
      - transcript: |
          > estimateFraction(11, [3, 2, 3], 50000)
          0.0154
        check: proportion(86222 / 5592404, 50000)
        limits: { time: 12s }
    properties:
      # Short sequences, because there a wrong way of drawing moves the answer most.
      - given:
          max: int(1, 5)
          packets: deals()
          samples: oneOf(10, 1000, 5000, 20000)
        call: estimateFraction(max, packets, samples)
        expect: exactFraction(max, packets)
        check: proportion(exactFraction(max, packets), samples)
        runs: 40
      # Enough samples to show lengths that are only slightly biased.
      - given:
          samples: oneOf(200000, 250000)
        call: estimateFraction(2, [7, 1], samples)
        expect: 1 / 20
        check: proportion(1 / 20, samples)
        limits: { time: 12s }
        runs: 1
