export const LIMIT = 99;
export const isEven = (n: number): boolean => n % 2 === 0;
