export const UNFINISHED_COPY = 'copy\tunfinished';
