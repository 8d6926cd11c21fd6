import * as fc from "fast-check";

/**
 * One of a few values, each as often. Shrinking tries every earlier one, from the first on: halving the distance,
 * as fast-check does, gets stuck when only some of the earlier values fail.
 */
export class Choice<T> extends fc.Arbitrary<T> {
  readonly #values: T[];

  constructor(values: T[]) {
    super();
    this.#values = values;
  }

  override generate(random: fc.Random): fc.Value<T> {
    const value = this.#values[random.nextInt(0, this.#values.length - 1)] as T;
    return new fc.Value(value, undefined);
  }

  override canShrinkWithoutContext(value: unknown): value is T {
    return this.#values.includes(value as T);
  }

  override shrink(value: T): fc.Stream<fc.Value<T>> {
    const earlier = this.#values.slice(
      0,
      this.#values.findIndex((other) => Object.is(other, value)),
    );
    return fc.stream(new Set(earlier).values()).map((other) => new fc.Value(other, undefined));
  }
}
