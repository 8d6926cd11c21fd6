export function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${Number((milliseconds / 1000).toFixed(2))} s`;
}

export function size(bytes: number): string {
  const [unit, factor] = bytes >= 2 ** 20 ? ["MB", 2 ** 20] : bytes >= 1024 ? ["KB", 1024] : ["B", 1];
  return `${Number((bytes / factor).toFixed(1))} ${unit}`;
}
