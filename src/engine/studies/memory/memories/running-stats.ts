/** Welford's running mean and standard deviation. */
export class RunningStats {
  n = 0;
  mean = 0;
  private squares = 0;

  get sd(): number {
    return Math.sqrt(this.squares / this.n);
  }

  add(value: number): void {
    const before = value - this.mean;
    this.mean += before / ++this.n;
    this.squares += before * (value - this.mean);
  }
}
