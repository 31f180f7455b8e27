/** Specs that other screens open the form with. */
import { InputError } from '../../../../engine/core/schema/errors';
import type { Remedy } from '../../../../engine/studies/collapse/schema/remedy';
import type { CollapseSpecInput } from '../../../../engine/studies/collapse/schema/spec';
import { loadsFor, suits } from '../../../../engine/studies/collapse/schema/workflow-limits';
import { lab } from '../../../../workers/client';
import { collapseOverview, collapseRuns } from '../queries';

/** An adaptive search for the 90% line, by the agent that people deploy. */
export async function specForWorkflow(id: string): Promise<CollapseSpecInput> {
  const saved = (await lab.workflows()).find((other) => other.id === id);
  if (!saved) throw new InputError(`There is no workflow "${id}" in this browser.`);
  const agent = {
    kind: 'llm',
    loop: 'chat',
    model: { provider: 'openai', id: 'gpt-6-luna' },
  } as const;
  return {
    workflow: saved.workflow,
    search: 'adaptive',
    ...loadsFor(saved.workflow),
    level: 0.9,
    episodes: 60,

    arms: [{ agent }],
  };
}

/** `choice` is a run's id, an arm and a success target, with slashes between. The slices are cut to that arm's operating point. */
export async function specForRemedies(choice: string): Promise<CollapseSpecInput> {
  const [id = '', arm, target] = choice.split('/');
  const { spec } = (await collapseRuns()).find((run) => run.id === id) ?? {};
  const played = spec?.arms[Number(arm)];
  const load =
    played && (await collapseOverview(id, Number(target))).arms[Number(arm)]?.operatingPoint.load;
  if (!spec || !played || !load)
    throw new InputError('That run has no operating point to start from.');

  const { name, remedy, ...bare } = played;
  const remedies: (Remedy | false)[] = [
    { kind: 'gate' },
    (played.noise ?? spec.noise) !== 'clean' && { kind: 'regrounding', every: 3 },
    played.agent.kind === 'llm' && { kind: 'playbook', practice: 6 },
    { kind: 'slicing', safeLoad: Math.max(3, Math.floor(load.sc)) },
    { kind: 'token-slicing', tokenCap: 1000 },
  ];
  const { title, pilot, overlay, bandRatio, ...kept } = spec;
  return {
    ...kept,
    search: 'grid',
    sc: [0.5, 1, 2, 4, 8].map((times) => Math.min(200, Math.max(5, Math.round(times * load.sc)))),
    dd: [load.dd],
    episodes: 10,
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
