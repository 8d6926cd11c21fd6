class Account {
  #cents;
  constructor(cents) {
    this.#cents = cents ?? 0;
  }
  get balance() {
    return this.#cents;
  }
  #change(amount, sign) {
    if (amount < 1) throw new RangeError("amount must be positive");
    if (this.#cents + sign * amount < 0) throw new Error("insufficient funds");
    this.#cents += sign * amount;
    return this;
  }
  deposit = (amount) => this.#change(amount, 1);
  withdraw = (amount) => this.#change(amount, -1);
  addInterest(fetchPercent) {
    return fetchPercent().then((percent) => (this.#cents = Math.trunc((this.#cents * (100 + percent)) / 100)));
  }
}

console.log(new Account(100).deposit(50).balance);
