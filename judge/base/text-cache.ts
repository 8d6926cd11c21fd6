/** Values by the text that they were made from. It starts anew once those texts are too long together. */
export class TextCache<Value> {
  private readonly values = new Map<string, Value>();
  private length = 0;

  constructor(private readonly maxLength: number) {}

  get(text: string): Value | undefined {
    return this.values.get(text);
  }

  keep(text: string, value: Value): Value {
    if (this.length > this.maxLength) {
      this.values.clear();
      this.length = 0;
    }
    this.values.set(text, value);
    this.length += text.length;
    return value;
  }
}
