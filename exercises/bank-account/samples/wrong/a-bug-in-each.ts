export class Account {
  constructor(public balance = 0) {}

  // Has a ceiling that nobody asked for.
  deposit(amount: number) {
    if (amount <= 0) throw new RangeError("amount must be positive");
    this.balance = Math.min(this.balance + amount, 999);
    return this;
  }

  // Allows an overdraft of one cent.
  withdraw(amount: number) {
    if (amount <= 0) throw new RangeError("amount must be positive");
    if (amount > this.balance + 1) throw new Error("insufficient funds");
    this.balance -= amount;
    return this;
  }

  // Rounds to the nearest cent.
  async addInterest(fetchPercent: () => Promise<number>) {
    this.balance += Math.round((this.balance * (await fetchPercent())) / 100);
    return this.balance;
  }
}
