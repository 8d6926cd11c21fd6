import { NOISE } from "../../compare/numbers.ts";
import { isTagged, itemsOf, keysOf, numberOf, withItems, type Value } from "../../values/value.ts";

/** An array up to this length may be a tuple, of which one place holds counts and another fractions. */
const MAX_TUPLE = 4;
/** A larger object is a dictionary, of which all values are of one sort. */
const MAX_RECORD = 20;
/** What rounding leaves of a zero, as a part of the numbers that went into it. */
const EPSILONS = [1e-19, 1e-14] as const;

/** The numbers that one function gives in one place of its results. */
interface Place {
  hasFractions: boolean;
  /** Of those that are not zero. */
  sizes: number[];
  /** Of the arrays in this place. */
  lengths: Set<number>;
  parts: Map<string, Place>;
  /** Once it is worked out. `isDense`: real answers go on down into it, as chances do. */
  noise?: { size: number; isDense: boolean };
}

const newPlace = (): Place => ({ hasFractions: false, sizes: [], lengths: new Set(), parts: new Map() });

/** What all of a function's answers say about each of them: which may be fractions, and what is noise among them. */
export class Magnitudes {
  private readonly root = newPlace();
  private largest = 0;

  constructor(values: readonly Value[]) {
    this.note(this.root, values);
  }

  /** The value with each number marked for which the usual rules are not right. */
  marked(value: Value, place: Place = this.root): Value {
    const number = numberOf(value);
    if (number === undefined) {
      const items = itemsOf(value);
      const marked = items.map((item, index) =>
        this.marked(item, place.parts.get(labelOf(value, index, place)) ?? newPlace()),
      );
      return marked.some((item, index) => item !== items[index]) ? withItems(value, marked) : value;
    }
    // A starter repository holds numbers that were marked in the light of more answers.
    if (!place.hasFractions || !Number.isFinite(number) || (isTagged(value) && "noise" in value)) return value;
    const { size, isDense } = (place.noise ??= this.noiseAt(place));
    const own = number === 0 || !isDense ? size : 0;
    const isUsual = !Number.isInteger(number) && Math.abs(number) > own * 1e10;
    return isUsual ? value : { t: "number", text: Object.is(number, -0) ? "-0" : String(number), noise: own };
  }

  private note(place: Place, values: readonly Value[]): void {
    for (const value of values) if (Array.isArray(value)) place.lengths.add(value.length);
    const parts = new Map<string, Value[]>();
    for (const value of values) {
      const size = Math.abs(numberOf(value) ?? NaN);
      if (size > 0 && size < Infinity) {
        place.hasFractions ||= !Number.isInteger(size);
        place.sizes.push(size);
        this.largest = Math.max(this.largest, size);
      }
      itemsOf(value).forEach((item, index) => {
        const label = labelOf(value, index, place);
        if (typeof item !== "string" && !parts.get(label)?.push(item)) parts.set(label, [item]);
      });
    }
    for (const [label, items] of parts) this.note(place.parts.set(label, newPlace()).get(label) as Place, items);
  }

  private noiseAt({ sizes }: Place): NonNullable<Place["noise"]> {
    const own = sizes.reduce((most, each) => Math.max(most, each), 0);
    // A place that holds nothing but what rounding leaves of the function's other numbers is not tiny, but zero.
    const isNoise = own >= EPSILONS[0] * this.largest && own <= EPSILONS[1] * this.largest;
    const scale = isNoise ? this.largest : own;
    const size = Math.min(NOISE * Math.min(Math.max(scale, 1), 1000), scale * 1e-6);
    return { size, isDense: sizes.some((each) => each > size && each <= size * 1000) };
  }
}

function labelOf(container: Value, index: number, { lengths }: Place): string {
  if (Array.isArray(container)) return lengths.size === 1 && container.length <= MAX_TUPLE ? String(index) : "";
  const keys = keysOf(container);
  const isRecord = isTagged(container) && container.t !== "map" && container.t !== "dict" && keys.length <= MAX_RECORD;
  return isRecord && keys.length > 0 ? `.${String(keys[index])}` : "";
}
