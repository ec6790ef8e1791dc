/*
 * Names as parts of a path. URLs drop the segments `.` and `..`, however they are encoded, so those two names are
 * written `~.` and `~..`, and a name that already looks like that gains one more tilde.
 */

export function toSegment(name: string): string {
  return encodeURIComponent(name).replace(/^~*\.\.?$/, '~$&');
}

/** Takes a segment whose percent signs have been decoded. */
export function fromSegment(segment: string): string {
  return segment.replace(/^~(~*\.\.?)$/, '$1');
}
