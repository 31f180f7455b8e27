/**
 * Hands on items in batches, one batch at a time. An item that comes while a batch is under way joins
 * the next, so a lone item waits for nothing and a crowd shares the cost.
 */
export class Batcher<Item> {
  private gathering: { items: Item[]; done: Promise<void> } | undefined;
  private idle: Promise<unknown> = Promise.resolve();

  constructor(private readonly handle: (items: Item[]) => Promise<void>) {}

  /** Settles as the item's batch does. */
  add(item: Item): Promise<void> {
    if (!this.gathering) {
      const items: Item[] = [];
      const done = this.idle.then(() => {
        this.gathering = undefined;
        return this.handle(items);
      });
      this.gathering = { items, done };
      this.idle = Promise.allSettled([done]);
    }
    this.gathering.items.push(item);
    return this.gathering.done;
  }
}
