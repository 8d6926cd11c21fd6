// Multiplies by a fraction, which can land just below a whole cent.
export class Account {
  balance: number;

  constructor(balance = 0) {
    this.balance = balance;
  }

  deposit(amount: number): this {
    requirePositive(amount);
    this.balance += amount;
    return this;
  }

  withdraw(amount: number): this {
    requirePositive(amount);
    if (amount > this.balance) throw new Error("insufficient funds");
    this.balance -= amount;
    return this;
  }

  async addInterest(fetchPercent: () => Promise<number>): Promise<number> {
    const percent = await fetchPercent();
    this.balance = Math.floor(this.balance * (1 + percent / 100));
    return this.balance;
  }
}

function requirePositive(amount: number): void {
  if (amount <= 0) throw new RangeError("amount must be positive");
}
