// A refused amount has already changed the balance.
export class Account {
  balance: number;

  constructor(balance = 0) {
    this.balance = balance;
  }

  deposit(amount: number): this {
    this.balance += amount;
    requirePositive(amount);
    return this;
  }

  withdraw(amount: number): this {
    if (amount > this.balance) throw new Error("insufficient funds");
    this.balance -= amount;
    requirePositive(amount);
    return this;
  }

  async addInterest(fetchPercent: () => Promise<number>): Promise<number> {
    const percent = await fetchPercent();
    this.balance += Math.floor((this.balance * percent) / 100);
    return this.balance;
  }
}

function requirePositive(amount: number): void {
  if (amount <= 0) throw new RangeError("amount must be positive");
}
