/** Tasks that wait for some shared state to change, and then look at it again. */
export class Waiters {
  private waiting: (() => void)[] = [];

  changed(): Promise<void> {
    return new Promise((wake) => this.waiting.push(wake));
  }

  wakeAll(): void {
    for (const wake of this.waiting.splice(0)) wake();
  }
}
