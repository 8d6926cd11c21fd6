import * as fc from "fast-check";

/** Which choice a generator makes at every turn. A collection's size is such a choice too. */
export const EDGES = ["zero", "least", "most"] as const;
export type Edge = (typeof EDGES)[number];

/** A filter may refuse an edge for ever, so after this many choices chance takes over. */
const MAX_STEERED = 2000;

/** A source of chance that is none. It works for any arbitrary, however that was put together. */
function steered(random: fc.Random, edge: Edge): fc.Random {
  let left = MAX_STEERED;
  const pick = <Whole extends number | bigint>(min: Whole, max: Whole, zero: Whole): Whole =>
    edge === "least" || (edge === "zero" && min > zero) ? min : edge === "most" || max < zero ? max : zero;
  return Object.assign(random.clone(), {
    nextInt: (min = -(2 ** 31), max = 2 ** 31 - 1) => (left-- > 0 ? pick(min, max, 0) : random.nextInt(min, max)),
    nextBigInt: (min: bigint, max: bigint) => (left-- > 0 ? pick(min, max, 0n) : random.nextBigInt(min, max)),
  });
}

/** Generates as `inner` does, but at an edge while `edgeNow` gives one. */
export class Steerable<Made> extends fc.Arbitrary<Made> {
  constructor(
    private readonly inner: fc.Arbitrary<Made>,
    private readonly edgeNow: () => Edge | undefined,
  ) {
    super();
  }

  override generate(random: fc.Random, bias: number | undefined): fc.Value<Made> {
    const edge = this.edgeNow();
    return edge ? this.inner.generate(steered(random, edge), undefined) : this.inner.generate(random, bias);
  }

  override canShrinkWithoutContext(value: unknown): value is Made {
    return this.inner.canShrinkWithoutContext(value);
  }

  override shrink(value: Made, context: unknown): fc.Stream<fc.Value<Made>> {
    return this.inner.shrink(value, context);
  }
}
