export class Account {
  balance!: number;

  constructor(balance?: number) {
    throw new Error("not implemented");
  }

  deposit(amount: number): this {
    throw new Error("not implemented");
  }

  withdraw(amount: number): this {
    throw new Error("not implemented");
  }

  async addInterest(fetchPercent: () => Promise<number>): Promise<number> {
    throw new Error("not implemented");
  }
}
