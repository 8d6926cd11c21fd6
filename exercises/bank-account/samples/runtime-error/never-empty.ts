// Refuses to empty the account.
export class Account {
  constructor(public balance = 0) {}

  withdraw(amount: number) {
    if (amount < 1) throw new RangeError("amount must be positive");
    if (amount >= this.balance) throw new Error("insufficient funds");
    this.balance -= amount;
    return this;
  }
}
