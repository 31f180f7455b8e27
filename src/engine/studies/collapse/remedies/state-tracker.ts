import type { WorldState } from '../schema/state';

/** All that the briefing and the observations have shown, with the latest word on each thing. No remedy sees more. */
export class StateTracker {
  constructor(public known: WorldState) {}

  note(observed: WorldState): WorldState {
    const { known } = this;
    const held = new Set(observed.inventory);
    const gone = known.inventory.filter((id) => !held.has(id));
    const objects = Object.fromEntries(
      Object.entries(known.objects).filter(([id]) => !gone.includes(id)),
    );
    for (const [id, { type, props }] of Object.entries(observed.objects))
      objects[id] = { type, props: { ...objects[id]?.props, ...props } };
    return (this.known = { ...observed, objects });
  }
}
