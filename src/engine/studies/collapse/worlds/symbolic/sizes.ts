/** A count at SC 5, 10, 20 and 40. */
type Anchors = readonly [number, number, number, number];

/** Interpolates between the anchors and extends their last line. Ties round to even. */
export function countAt(sc: number, [at5, at10, at20, at40]: Anchors): number {
  // Each span is as wide as the SC at which it starts.
  const [span, from, to] =
    sc <= 10 ? [5, at5, at10] : sc <= 20 ? [10, at10, at20] : [20, at20, at40];
  const scaled = from * span + (to - from) * (sc - span);
  const whole = Math.floor(scaled / span);
  const twiceRemainder = 2 * (scaled % span);
  if (twiceRemainder === span) return whole + (whole % 2);
  return twiceRemainder > span ? whole + 1 : whole;
}
