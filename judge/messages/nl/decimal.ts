/** With a decimal comma, and with every digit that grades.csv has. */
export function decimal(value: number): string {
  return String(value).replace(".", ",");
}
