// All accounts have one balance.
let shared = 0;

export class Account {
  get balance(): number {
    return shared;
  }

  constructor(balance = 0) {
    shared = balance;
  }

  deposit(amount: number): this {
    requirePositive(amount);
    shared += amount;
    return this;
  }

  withdraw(amount: number): this {
    requirePositive(amount);
    if (amount > shared) throw new Error("insufficient funds");
    shared -= amount;
    return this;
  }

  async addInterest(fetchPercent: () => Promise<number>): Promise<number> {
    const percent = await fetchPercent();
    shared += Math.floor((shared * percent) / 100);
    return shared;
  }
}

function requirePositive(amount: number): void {
  if (amount <= 0) throw new RangeError("amount must be positive");
}
