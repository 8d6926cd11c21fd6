# yaml-language-server: $schema=../../schemas/spec.schema.json
# A model to copy: a class, exceptions and an async method.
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
      # A call that fails changes nothing, and neither does a call on another account.
      - |
        > const first = new Account(40), second = new Account(7)
        > first.deposit(-15)
        Uncaught RangeError: amount must be positive
        > second.deposit(1).balance
        8
        > first.balance
        40
    properties:
      # The call must do what solution.ts does, exceptions included.
      - given:
          start: int(0, 1000)
          amount: int(-20, 100)
        call: new Account(start).deposit(amount).balance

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
      - |
        > const first = new Account(40), second = new Account(7)
        > first.withdraw(-15)
        Uncaught RangeError: amount must be positive
        > second.withdraw(1).balance
        6
        > first.balance
        40
    properties:
      # Small ranges, so that the amount often equals the balance.
      - given:
          start: int(0, 15)
          amount: int(-3, 15)
        call: new Account(start).withdraw(amount).balance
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
