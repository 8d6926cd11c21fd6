# yaml-language-server: $schema=../../schemas/spec.schema.json
# A model to copy: a class, sequences of calls, exceptions and an async method.
format: 1
title: { en: Bank account, nl: Bankrekening }
# The statement names the class of each exception, so a thrown string will not do.
exceptions: strict
tabs:
  - tab: deposit
    cases:
      # The steps of a case share their variables. An exception is compared by class and message.
      - |
        > const account = new Account()
        > account.balance
        0
        > account.deposit(250) === account
        true
        > account.deposit(0)
        Uncaught RangeError: amount must be positive
        > account.deposit(1).balance
        251
    sequences:
      # Random series of these steps must do what they do with solution.ts, exceptions included. That shows whether a
      # call that fails changes nothing, and whether accounts are apart.
      - given: { opening: "int(0, 5000)", amount: "int(-5, 50)" }
        start: const a = new Account(opening), b = new Account()
        steps: [a.deposit(amount), b.deposit(amount), a.balance, b.balance]

  - tab: withdraw
    cases:
      - |
        > const account = new Account(100)
        > account.withdraw(30) === account
        true
        > account.withdraw(80)
        Uncaught Error: insufficient funds
        > account.withdraw(0)
        Uncaught RangeError: amount must be positive
        > account.balance
        70
    sequences:
      # Small ranges, so that the amount often equals the balance.
      - given: { opening: "int(0, 30)", amount: "int(-3, 8)" }
        start: const a = new Account(opening), b = new Account(20)
        steps: [a.withdraw(amount), b.withdraw(amount), a.balance, b.balance]
    properties:
      # A law takes the place of solution.ts.
      - given:
          left: int(0, 3)
          amount: int(1, 1000)
        call: new Account(left + amount).withdraw(amount).balance
        expect: left

  - tab: addInterest
    cases:
      # A promise is awaited, and its rejection counts as an exception.
      - |
        > const account = new Account(200)
        > account.addInterest(async () => 5)
        210
        > account.addInterest(() => Promise.reject(new Error("offline")))
        Uncaught Error: offline
        > account.balance
        210
      - transcript: |
          > new Account(820).addInterest(async () => 15)
          943
          > new Account(100).addInterest(async () => 29)
          129
        hint:
          en: A fraction such as 0.15 is not exact in a computer. Multiply first, and divide by 100 last.
          nl: Een breuk als 0,15 is in een computer niet exact. Vermenigvuldig eerst, en deel pas daarna door 100.
    properties:
      - given:
          start: int(0, 10000)
          percent: int(0, 20)
        call: new Account(start).addInterest(async () => percent)
