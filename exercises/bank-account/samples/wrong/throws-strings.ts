// Throws the messages themselves.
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
    if (amount > this.balance) throw "insufficient funds";
    this.balance -= amount;
    return this;
  }

  async addInterest(fetchPercent: () => Promise<number>): Promise<number> {
    const percent = await fetchPercent();
    this.balance += Math.floor((this.balance * percent) / 100);
    return this.balance;
  }
}

function requirePositive(amount: number): void {
  if (amount <= 0) throw "amount must be positive";
}
