export const MAX_FILE_BYTES = 4e9;
export const TOO_LARGE = 'The file is larger than the limit of 4 GB.';
