# yaml-language-server: $schema=../../schemas/spec.schema.json
# A model to copy: a script for a page.
format: 1
title: { en: Shopping list, nl: Boodschappenlijst }
environment: dom
setup: setup.ts
html: |
  <input id="item"> <button id="add">Add</button>
  <ul id="list"></ul>
tabs:
  - tab: { en: adding, nl: toevoegen }
    cases:
      # An element is compared as its markup.
      - |
        > type("#item", " milk ")
        > click("#add")
        > find("#list")
        <ul id="list"><li>milk</li></ul>
        > find("#item").value
        ""
      - transcript: |
          > type("#item", "<b>tea</b>")
          > click("#add")
          > find("#list li").textContent
          "<b>tea</b>"
        hint: { en: What someone types is text and not markup., nl: Wat iemand typt is tekst en geen opmaak. }

  - tab: { en: ticking off, nl: afvinken }
    cases:
      - |
        > type("#item", "milk")
        > click("#add")
        > click("#list li")
        > find("#list li")
        <li class="done">milk</li>
    sequences:
      - given: { text: 'fc.constantFrom("milk", " tea", "", " ")', n: "int(0, 2)" }
        start: type("#item", text)
        steps:
          - type("#item", text)
          - click("#add")
          - document.querySelectorAll("li")[n]?.click()
          - find("#list")
        runs: 30
