// Rounds to the nearest cent.
export class Account {
  constructor(public balance = 0) {}

  async addInterest(fetchPercent: () => Promise<number>) {
    this.balance += Math.round((this.balance * (await fetchPercent())) / 100);
    return this.balance;
  }
}
