import { vi } from 'vitest';
import { EMPTY_STATE } from '../src/engine/studies/collapse/schema/state';
import { SymbolicWorld } from '../src/engine/studies/collapse/worlds/symbolic/world';

/** Until mocks are restored, collapse worlds give a blank truth and a useless solution. Whoever read either now plays otherwise. */
export function hideTruth() {
  const { look } = SymbolicWorld.prototype;
  vi.spyOn(SymbolicWorld.prototype, 'solve').mockReturnValue(['noop']);
  vi.spyOn(SymbolicWorld.prototype, 'look').mockImplementation(function () {
    return { ...look.call(this), truth: { ...EMPTY_STATE } };
  });
}
