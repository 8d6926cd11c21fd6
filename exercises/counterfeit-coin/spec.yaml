# yaml-language-server: $schema=../../schemas/spec.schema.json
format: 1
title: { en: The counterfeit coin, nl: Het vervalste muntstuk }
notation: python
# Only the tab `labels` reads a plan from a file, so that a fault in one function costs one tab.
tabs:
  - tab: omgekeerd
    cases:
      - |
        >>> omgekeerd('102')
        '201'
        >>> omgekeerd('200')
        '100'
      - |
        >>> omgekeerd('001')
        '002'
        >>> omgekeerd('0')
        '0'
    properties:
      - given:
          patroon: text(1, 12, "012")
        call: omgekeerd(patroon)

  - tab: weegschaal
    cases:
      - |
        >>> weegschaal({'A', 'B', 'C', 'D'}, {'E', 'F', 'G', 'H'}, 'F')
        1
        >>> weegschaal({'A', 'B', 'C', 'D'}, {'E', 'F', 'G', 'H'}, 'F', True)
        2
        >>> weegschaal({'A', 'J', 'K', 'L'}, {'B', 'C', 'D', 'E'}, 'F')
        0
        >>> weegschaal({'A', 'J', 'K', 'L'}, {'B', 'C', 'D', 'E'}, 'F', True)
        0
        >>> weegschaal({'C', 'F', 'I', 'L'}, {'A', 'D', 'G', 'J'}, 'F')
        2
        >>> weegschaal({'C', 'F', 'I', 'L'}, {'A', 'D', 'G', 'J'}, 'F', zwaarder=True)
        1
      - transcript: |
          >>> weegschaal(['A'], ['B'], 'A')
          2
          >>> weegschaal({'A', 'B'}, ['C', 'D'], 'D')
          1
          >>> weegschaal([], [], 'A')
          0
        hint:
          en: Each pan can be an array or a Set.
          nl: Elke schaal kan een array of een Set zijn.
    properties:
      - given:
          links, rechts, vervalst: weighings()
          zwaarder: bool()
        call: weegschaal(links, rechts, vervalst, zwaarder)

  - tab: labels
    cases:
      - |
        >>> plan = labels('plan.txt')
        >>> plan['121']
        'C'
        >>> plan['202']
        'G'
        >>> plan['011']
        'L'
      - transcript: |
          >>> groot = labels('plan.txt')
          >>> labels('klein.txt')
          {'01': 'X', '12': 'Y', '20': 'Z'}
          >>> len(groot)
          12
        files: { klein.txt: "X,01\nY,12\nZ,20" }
        hint:
          en: Every call gives a Map of its own, and the last line of a file may lack its newline.
          nl: Elke aanroep geeft een eigen Map, en de laatste regel van een bestand eindigt niet altijd op een newline.
    properties:
      - files:
          munten.txt: planFiles()
        call: labels("munten.txt")
      - runs: 3
        given:
          tekst: planFiles()
        call: |
          labels("plan.txt");
          require("node:fs").writeFileSync("plan.txt", tekst);
          labels("plan.txt")
        hint:
          en: A file can change between two calls. Read it every time.
          nl: Een bestand kan tussen twee aanroepen veranderen. Lees het elke keer opnieuw.

  - tab: weegplan
    cases:
      - |
        >>> plan = {'112': 'A', '120': 'B', '121': 'C', '122': 'D', '220': 'E', '201': 'F', '202': 'G', '200': 'H', '001': 'I', '012': 'J', '010': 'K', '011': 'L'}
        >>> weging = weegplan(plan)
        >>> weging[0]
        ({'A', 'B', 'C', 'D'}, {'E', 'F', 'G', 'H'})
        >>> weging[1]
        ({'A', 'J', 'K', 'L'}, {'B', 'C', 'D', 'E'})
        >>> weging[2]
        ({'C', 'F', 'I', 'L'}, {'A', 'D', 'G', 'J'})
      - |
        >>> plan = {'01': 'X', '12': 'Y', '20': 'Z'}
        >>> weegplan(plan)
        [({'Y'}, {'Z'}), ({'X'}, {'Y'})]
        >>> weegplan(plan)
        [({'Y'}, {'Z'}), ({'X'}, {'Y'})]
    properties:
      - given:
          plan: plans()
        call: weegplan(plan)

  - tab: weegpatroon
    cases:
      - |
        >>> plan = {'112': 'A', '120': 'B', '121': 'C', '122': 'D', '220': 'E', '201': 'F', '202': 'G', '200': 'H', '001': 'I', '012': 'J', '010': 'K', '011': 'L'}
        >>> weegpatroon(plan, 'F')
        '102'
        >>> weegpatroon(plan, 'F', True)
        '201'
        >>> weegpatroon(plan, 'H', zwaarder=False)
        '100'
        >>> weegpatroon(plan, 'H', zwaarder=True)
        '200'
        >>> weegpatroon(plan, 'I')
        '002'
    properties:
      - given:
          plan, vervalst, zwaarder: forgeries()
        call: weegpatroon(plan, vervalst, zwaarder)

  - tab: vervalsing
    cases:
      - |
        >>> plan = {'112': 'A', '120': 'B', '121': 'C', '122': 'D', '220': 'E', '201': 'F', '202': 'G', '200': 'H', '001': 'I', '012': 'J', '010': 'K', '011': 'L'}
        >>> vervalsing(plan, '102')
        ('F', False)
        >>> vervalsing(plan, '200')
        ('H', True)
        >>> vervalsing(plan, '002')
        ('I', False)
        >>> vervalsing(plan, '201')
        ('F', True)
        >>> vervalsing(plan, '100')
        ('H', False)
    properties:
      # A law: vervalsing undoes weegpatroon.
      - given:
          plan, vervalst, zwaarder, patroon: observations()
        call: vervalsing(plan, patroon)
        expect: "[vervalst, zwaarder]"
