# yaml-language-server: $schema=../../schemas/spec.schema.json
# A model to copy: timers, and a spy from a setup module.
format: 1
title: { en: Debounce, nl: Ontdenderen }
clock: fake
setup: setup.ts
tabs:
  - tab: debounce
    cases:
      - |
        > const log = spy(), save = debounce(log, 100)
        > save("a")
        > clock.tick(99)
        > log.calls
        []
        > clock.tick(1)
        > log.calls
        [["a"]]
      - |
        > const log = spy(), save = debounce(log, 100)
        > save("a")
        > clock.tick(60)
        > save("b", 2)
        > clock.tick(1000)
        > log.calls
        [["b", 2]]
    sequences:
      # What the function that debounce gives returns is not asked, so `void` hides it.
      - given: { n: "int(0, 9)", ms: "int(0, 60)" }
        start: const log = spy(), save = debounce(log, 50), other = debounce(log, 20)
        steps: [void save(n), void other(n), clock.tick(ms), log.calls]
        runs: 50
