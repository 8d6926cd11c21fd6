export const DURATION: RegExp = /^(?=[\d.]*[1-9])\d{1,6}(\.\d+)? ?(ms|s|min)$/;
export const SIZE: RegExp = /^(?=[\d.]*[1-9])\d{1,9}(\.\d+)? ?([kKmMgG]i?)?[bB]$/;

/** Takes text that matches `DURATION`. */
export function milliseconds(duration: string): number {
  const unit = duration.endsWith("ms") ? 1 : duration.endsWith("min") ? 60_000 : 1000;
  return Math.max(1, Math.round(parseFloat(duration) * unit));
}

/** Takes text that matches `SIZE`. */
export function bytes(size: string): number {
  const power = "bkmg".indexOf(/[bkmg]/.exec(size.toLowerCase())?.[0] ?? "b");
  return Math.ceil(parseFloat(size) * 1024 ** power);
}
