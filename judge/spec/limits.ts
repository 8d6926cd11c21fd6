export const MEGABYTE: number = 1024 * 1024;

export const MAX_SPEC_BYTES: number = 32 * MEGABYTE;
export const MAX_NESTING = 100;
/** What aliases may add to a document. A node counts as 32 characters, plus its text. */
export const MAX_ALIASED_SIZE: number = 32 * MEGABYTE;

/** For `files/`, and again for the reference and for the support module with their imports. */
export const MAX_FOLDER_BYTES: number = 16 * MEGABYTE;
export const MAX_FOLDER_ENTRIES = 5000;
