export class Account {
  constructor(public balance = 0) {}

  // Takes a negative amount.
  deposit(amount: number) {
    if (!amount) throw new RangeError("amount must be positive");
    this.balance += amount;
    return this;
  }

  // Inherits the fault of deposit.
  withdraw(amount: number) {
    if (amount > this.balance) throw new Error("insufficient funds");
    return this.deposit(-amount);
  }

  // Rounds to the nearest cent.
  async addInterest(fetchPercent: () => Promise<number>) {
    this.balance += Math.round((this.balance * (await fetchPercent())) / 100);
    return this.balance;
  }
}
