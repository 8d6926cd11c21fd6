# yaml-language-server: $schema=../../schemas/spec.schema.json
# A model to copy: students write the tests.
format: 1
title: { en: Testing postage, nl: Portkosten testen }
tabs:
  - tab: { en: your tests, nl: jouw tests }
    points: 5
    # Each file in this folder is one bug, and its first comment is the hint for a student who misses it.
    studentTests: { bugs: bugs }
