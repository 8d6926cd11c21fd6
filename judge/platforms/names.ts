export const PLATFORMS = ["dodona", "gradescope", "classroom50"] as const;
export type Platform = (typeof PLATFORMS)[number];
