# yaml-language-server: $schema=../../schemas/spec.schema.json
format: 1
title: { en: No three in line, nl: Geen drie op een rij }
notation: python
# Room for a debug print in zijn_collineair, which the other functions call thousands of times.
limits: { output: 1MB }
tabs:
  - tab: zijn_collineair
    cases:
      - |
        >>> zijn_collineair((1, 2), (3, 3), (7, 5))
        True
        >>> zijn_collineair((1, 2), (3, 3), (9, 4))
        False
      - |
        >>> zijn_collineair((1, 1), (2, 2), (0, 2))
        False
        >>> zijn_collineair((3, 0), (3, 1), (3, 7))
        True
      - transcript: |
          >>> zijn_collineair((1, 2), (1, 2), (5, 3))
          True
          >>> zijn_collineair((4, 4), (4, 4), (4, 4))
          True
        hint:
          en: Three points are always collinear if two of them are equal.
          nl: Drie punten zijn altijd collineair als er twee gelijk zijn.
      - transcript: |
          >>> zijn_collineair((0, 0), (49, 1), (98, 2))
          True
          >>> zijn_collineair((1, 3), (10, 2), (28, 0))
          True
          >>> zijn_collineair((0, 0), (100000, 100001), (100001, 100002))
          False
        hint: &rounding
          en: A division gets rounded. The formula in the description needs none.
          nl: Een deling wordt afgerond. De formule uit de opgave heeft er geen nodig.
    properties:
      - given:
          p1, p2, p3: triples()
        call: zijn_collineair(p1, p2, p3)
        runs: 500

  - tab: collineaire_punten
    cases:
      - |
        >>> collineaire_punten(10, (1, 2), (3, 3))
        {(1, 2), (3, 3), (5, 4), (7, 5), (9, 6)}
        >>> collineaire_punten(10, (2, 2), (8, 8))
        {(0, 0), (1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (7, 7), (8, 8), (9, 9)}
      - transcript: |
          >>> collineaire_punten(2, (1, 0), (1, 0))
          {(0, 0), (0, 1), (1, 0), (1, 1)}
          >>> collineaire_punten(1, (0, 0), (0, 0))
          {(0, 0)}
        hint:
          en: Every point is collinear with two equal points.
          nl: Elk punt is collineair met twee gelijke punten.
      - transcript: |
          >>> collineaire_punten(50, (0, 0), (49, 1))
          {(0, 0), (49, 1)}
        hint: *rounding
    properties:
      - given:
          n, p1, p2: pairsInGrid()
        call: collineaire_punten(n, p1, p2)
        runs: 200

  - tab: geen_drie_op_een_rij
    cases:
      - |
        >>> punten = [(0, 4), (0, 5), (1, 2), (1, 7), (2, 1), (2, 8), (3, 3), (3, 6), (4, 0), (4, 9), (5, 0), (5, 9), (6, 3), (6, 6), (7, 1), (7, 8), (8, 2), (8, 7), (9, 4), (9, 5)]
        >>> geen_drie_op_een_rij(punten)
        True
      - |
        >>> geen_drie_op_een_rij([])
        True
        >>> geen_drie_op_een_rij([(3, 1)])
        True
        >>> geen_drie_op_een_rij({(0, 0), (1, 2)})
        True
        >>> geen_drie_op_een_rij({(1, 11), (6, 6), (11, 1)})
        False
        >>> geen_drie_op_een_rij([(0, 20), (1, 10), (2, 0)])
        False
        >>> geen_drie_op_een_rij([(20, 0), (10, 1), (0, 2)])
        False
      - transcript: |
          >>> geen_drie_op_een_rij([(0, 0), (49, 1), (98, 2)])
          False
          >>> geen_drie_op_een_rij([(0, 0), (98, 97), (99, 98)])
          True
        hint: *rounding
      - transcript: |
          >>> geen_drie_op_een_rij([(0, 0), (0, 0), (1, 2)])
          True
        hint: &distinct
          en: Only distinct points count, and two arrays are never `===`, even with the same contents.
          nl: Alleen verschillende punten tellen, en twee arrays zijn nooit `===`, ook niet met dezelfde inhoud.
    properties:
      - given:
          punten: constellations()
        call: geen_drie_op_een_rij(punten)
        runs: 400
      - given:
          punten: crowds()
        call: geen_drie_op_een_rij(punten)
        runs: 40

  - tab: niet_collineaire_punten
    cases:
      - |
        >>> punten = [(0, 4), (0, 5), (1, 2), (1, 7), (2, 1), (2, 8), (3, 3), (3, 6), (4, 0), (4, 9), (5, 0), (5, 9), (6, 3), (6, 6), (7, 1), (7, 8), (8, 2), (8, 7), (9, 4), (9, 5)]
        >>> niet_collineaire_punten(10, punten)
        set()
        >>> punten = {(0, 4), (1, 2), (1, 7), (2, 8), (3, 6), (4, 9), (5, 0), (6, 3), (7, 1), (7, 8), (8, 2), (8, 7), (9, 5)}
        >>> niet_collineaire_punten(10, punten)
        {(4, 0), (2, 1), (9, 4), (4, 1), (0, 5), (6, 1), (3, 0), (6, 5), (5, 9), (6, 6), (0, 3), (3, 3)}
      - transcript: |
          >>> niet_collineaire_punten(2, [])
          {(0, 0), (0, 1), (1, 0), (1, 1)}
          >>> niet_collineaire_punten(2, {(1, 0)})
          {(0, 0), (0, 1), (1, 0), (1, 1)}
        hint:
          en: Without two distinct points there is no line, so the whole grid is free.
          nl: Zonder twee verschillende punten is er geen rechte, dus is het hele rooster vrij.
      - transcript: |
          >>> niet_collineaire_punten(2, [(0, 0), (0, 0), (1, 1)])
          {(0, 1), (1, 0)}
        hint: *distinct
      - transcript: |
          >>> len(niet_collineaire_punten(50, [(0, 0), (49, 1)]))
          2498
        hint: *rounding
      - |
        >>> len(niet_collineaire_punten(12, [(1, 11), (11, 1)]))
        133
        >>> len(niet_collineaire_punten(12, [(0, 10), (1, 0)]))
        142
        >>> len(niet_collineaire_punten(12, [(10, 0), (0, 1)]))
        142
    properties:
      - given:
          n, punten: pointsInGrid()
        call: niet_collineaire_punten(n, punten)
        runs: 150
