// Forgets the opening balance.
export class Account {
  balance = 0;

  deposit(amount: number) {
    if (amount < 1) throw new RangeError("amount must be positive");
    this.balance += amount;
    return this;
  }
}
