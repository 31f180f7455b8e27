/** Specs that other screens open the form with. */
import { InputError } from '../../../../engine/core/schema/errors';
import { EXAMPLE_MODEL } from '../../../../engine/models/schema/endpoints';
import {
  MAX_SAFE_LOAD,
  MIN_SAFE_LOAD,
  type Remedy,
} from '../../../../engine/studies/collapse/schema/remedy';
import type { OperatingPoint } from '../../../../engine/studies/collapse/schema/report';
import type {
  CollapseSpec,
  CollapseSpecInput,
} from '../../../../engine/studies/collapse/schema/spec';
import { hasBindings, MAX_SC } from '../../../../engine/studies/collapse/schema/task';
import { loadsFor, suits } from '../../../../engine/studies/collapse/schema/workflow-limits';
import { lab } from '../../../../workers/client';
import { collapseOverview, collapseRuns } from '../queries';

/** An adaptive search for the 90% line, by the agent that people deploy. */
export async function specForWorkflow(id: string): Promise<CollapseSpecInput> {
  const saved = (await lab.workflows()).find((other) => other.id === id);
  if (!saved) throw new InputError(`There is no workflow "${id}" in this browser.`);
  const agent = { kind: 'llm', loop: 'chat', model: EXAMPLE_MODEL } as const;
  return {
    workflow: saved.workflow,
    search: 'adaptive',
    ...loadsFor(saved.workflow),
    level: 0.9,
    episodes: 60,
    arms: [{ agent }],
  };
}

/** Seeds for each size, which its DDs share. */
const REMEDY_SEEDS = 10;

/** Where remedies are tested, and how slices are cut. An agent with no safe load starts from its easiest. */
function remedyDesign(
  spec: CollapseSpec,
  { load, safeSizes, fittedLoad }: OperatingPoint,
): { sc: number; dd: number[]; slices: { safeLoad: number; exponent?: number } } {
  const allowed = (size: number): number =>
    Math.min(MAX_SAFE_LOAD, Math.max(MIN_SAFE_LOAD, Math.floor(size)));
  if (!load) {
    const sc = Math.min(...spec.sc);
    return { sc, dd: spec.dd.slice(0, 1), slices: { safeLoad: allowed(sc / 2) } };
  }
  if (!fittedLoad?.exponent)
    return { sc: load.sc, dd: [load.dd], slices: { safeLoad: allowed(load.sc) } };
  const densities = safeSizes.map(({ dd }) => dd);
  return {
    sc: load.sc,
    dd: [Math.min(...densities), Math.max(...densities)],
    slices: { safeLoad: allowed(fittedLoad.budget), exponent: fittedLoad.exponent },
  };
}

/** `choice` is a run's id, an arm and a success target, with slashes between. The slices are cut to that arm's operating point. */
export async function specForRemedies(choice: string): Promise<CollapseSpecInput> {
  const [id = '', arm, target] = choice.split('/');
  const { spec } = (await collapseRuns()).find((run) => run.id === id) ?? {};
  const played = spec?.arms[Number(arm)];
  const point =
    played && (await collapseOverview(id, Number(target))).arms[Number(arm)]?.operatingPoint;
  if (!spec || !played || !point)
    throw new InputError('There is no such run or arm in this browser.');

  const { sc, dd, slices } = remedyDesign(spec, point);
  const { name, remedy, ...bare } = played;
  const remedies: (Remedy | false)[] = [
    { kind: 'gate' },
    (played.noise ?? spec.noise) !== 'clean' && { kind: 'regrounding', every: 3 },
    played.agent.kind === 'llm' && { kind: 'playbook', practice: 6 },
    { kind: 'slicing', ...slices },
    { kind: 'token-slicing', tokenCap: 1000 },
  ];
  const { title, pilot, overlay, bandRatio, ...kept } = spec;
  return {
    ...kept,
    search: 'grid',
    sc: [0.5, 1, 2, 4, 8].map((times) => Math.min(MAX_SC, Math.max(5, Math.round(times * sc)))),
    dd,
    episodes: REMEDY_SEEDS / dd.length,
    repeats: 1,
    target: Number(target),
    // The safe load was measured on the old seeds, so the remedies get new ones.
    seed: String(BigInt(spec.seed) + BigInt(spec.episodes) + 1000n),
    arms: [
      bare,
      ...remedies.flatMap((one) =>
        one && suits(one, spec.workflow) ? { ...bare, remedy: one } : [],
      ),
    ],
  };
}

/** A run's arms in a search that climbs. Only some worlds grow large, so any other gives way to the preset's. */
export async function specForLargerTasks(id: string): Promise<CollapseSpecInput> {
  const { spec } = (await collapseRuns()).find((run) => run.id === id) ?? {};
  if (!spec) throw new InputError('There is no such run in this browser.');
  const preset = (await lab.presets()).find((one) => one.id === 'collapse-climb');
  const { title, ...climb } = preset?.spec as CollapseSpecInput;
  const { world, workflow, noise, mutation, mode, dd, arms } = spec;
  return hasBindings(world)
    ? { ...climb, world, workflow, noise, mutation, mode, dd: dd.slice(-1), arms }
    : { ...climb, arms };
}
