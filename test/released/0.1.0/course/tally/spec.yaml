notation: python
tabs:
  - tab: tally
    cases:
      - |
        >>> counts = tally('abca')
        >>> counts == {'a': 2, 'b': 1, 'c': 1}
        True
        >>> sorted(counts)
        ['a', 'b', 'c']
