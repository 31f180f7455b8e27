import type { Agent, Briefing } from '../../../core/contracts';
import type { WorldState } from '../schema/state';
import { matchByType } from '../worlds/tool-dag-b/tactics';

/** For ToolDAG-B. It must win where types tell the variables apart, and lose among decoys. */
export function byTypeAgent({ known }: Briefing<WorldState>): Agent<WorldState> {
  return {
    turn: async ({ observation: { state } }) => ({
      action: matchByType({ ...state, objects: { ...known.objects, ...state.objects } }),
    }),
  };
}
