import { at } from '../../../core/random';
import { InputError } from '../../../core/schema/errors';
import { counted, whole } from '../../../core/schema/words';
import { Asker } from '../../../models/asker';
import { describeModel } from '../../../models/schema/model';
import { NOTHING_TO_BRANCH_FROM } from '../../../run/branch';
import type { Sequence, Study } from '../../../run/study';
import { totalRun, wasScored } from '../../../run/totals';
import { kOfN } from '../../../stats/shares';
import { estimateOfCalls } from '../one-answer';
import type {
  DraftedRules,
  DraftingBrief,
  DraftingMaterials,
  DraftingReport,
  DraftingRun,
  DraftingSpec,
  DraftingSummary,
} from '../schema/drafting';
import { isFaulty, MOST_REPAIRS, prepareEpisode } from './episode';
import { PROMPT_HASH, promptFor } from './prompts';

const REPLY_CHARACTERS = { low: 3000, high: 16_000 };

function briefOf({ drafting }: DraftingMaterials): DraftingBrief {
  if (!drafting) throw new InputError('This run lacks the system prompt that it drafts from.');
  return drafting;
}

function findingOf(name: string, draft: DraftedRules | null): string {
  if (!draft) return `${name} has given no draft.`;
  const faulty = draft.rules.filter(isFaulty).length;
  return `${name} drafted ${counted(draft.rules.length, 'rule')}${faulty > 0 ? `, and could not repair ${whole(faulty)}` : ''}.`;
}

function reportOf(run: DraftingRun, episodes: DraftingSummary[]): DraftingReport {
  const draft = episodes[0]?.draft ?? null;
  return {
    study: 'drafting',
    ...totalRun(run, episodes),
    finding: findingOf(at(run.arms, 0).name, draft),
    arms: run.arms.map((arm) => ({ ...arm, simulated: false })),
    draft,
    methods: `The model read the commonest system prompt of the traces, and each tool with example values from its calls. It saw no outcome and no expected action. Code checked that each rule compiles, names real tools and quotes the prompt word for word, and sent faulty rules back up to ${MOST_REPAIRS} times. Nothing checked that a rule means what its sentence means.`,
  };
}

export const drafting: Study<DraftingSpec, DraftingSummary, DraftingMaterials, DraftingReport> = {
  describe: ({ arms: [{ name, agent }] }, materials) => ({
    title: `${name} drafts rules for ${briefOf(materials).title}`,
    planned: 1,
    arms: [{ name, agent: describeModel(agent.model), driver: 'model' }],
    worldVersion: 1,
    promptHashes: { drafting: PROMPT_HASH },
  }),
  forecast({ arms: [{ agent }] }, materials) {
    const { system, user } = promptFor(briefOf(materials));
    const characters = system.length + user.length;
    return {
      largestCall: () => characters + REPLY_CHARACTERS.high,
      estimate(episodes, spent) {
        const left = episodes.some(wasScored) ? 0 : 1;
        const calls = { low: left, high: left * (1 + MOST_REPAIRS) };
        const sizeAt = (end: 'low' | 'high'): { input: number; output: number } => ({
          input: calls[end] * characters,
          output: left * REPLY_CHARACTERS[end],
        });
        return { episodes: 1, ...estimateOfCalls(calls, sizeAt, agent.model, spent) };
      },
    };
  },
  phases(run, stored) {
    const { model } = run.spec.arms[0].agent;
    const sequence: Sequence<DraftingSummary> = {
      episodes: [0],
      isPaid: true,
      prepare(_id, { modelFor, emit }) {
        const asker = new Asker({ model }, modelFor(model), emit);
        return prepareEpisode(briefOf(run), stored[0]?.unreadRounds ?? 0, asker, emit);
      },
    };
    return [{ sequences: [sequence].values() }];
  },
  overview: reportOf,
  report: reportOf,
  successOf(_run, episodes) {
    const rules = episodes[0]?.draft?.rules ?? [];
    const sound = rules.length - rules.filter(isFaulty).length;
    return [{ ...kOfN(sound, rules.length), meaning: 'rules compile and cite the prompt' }];
  },
  verify: () => 'skipped',
  branch() {
    throw new InputError(NOTHING_TO_BRANCH_FROM);
  },
};
