/** Every prompt runs from its most fixed part to its least, so that providers can cache the start. */
import type { Briefing } from '../../../core/contracts';
import { hashOf } from '../../../core/hash';
import { promptOf, type Parts, type Prompt } from '../../../models/asker';
import { jobsOf, REPLY, type Brief } from '../../../playbook/text-memory';
import type { RunContent } from '../../../run/schema/run';
import type { ScienceView } from '../schema/science';
import { resultText } from '../worlds/world';

/** The key under which a reply gives a sentence on its choice. */
export type RemarkKey = 'explanation' | 'thought';

type RemarkedJob = 'act' | 'probability' | 'choice' | 'number';

const remarkedJobs = (key: RemarkKey): Record<RemarkedJob, string> => ({
  act: `Choose the next action that will teach you most about the unknowns. ${REPLY} "${key}" (a sentence) and "action" (one action, written as under Actions).`,
  probability: `Answer the question. ${REPLY} "${key}" (a sentence) and "probability" (a number from 0 to 1).`,
  choice: `Answer the question. ${REPLY} "${key}" (a sentence), "choice" (the option's number) and "confidence" (the chance, from 0 to 1, that it is right).`,
  number: `Answer the question. ${REPLY} "${key}" (a sentence), "value" (your best estimate) and "sd" (the standard deviation of your uncertainty about it).`,
});

const JOBS = {
  priors: `Before any experiment, say what you expect each unknown to be. ${REPLY} "priors", which holds for each unknown's name an object with its "mean" and your "sd" about that. Be no surer than you have reason to be.`,
};
export type Job = keyof typeof JOBS | RemarkedJob;
const CITING = 'Add the key "cited", a list of the ids of the playbook entries that you relied on.';

export const BRIEF: Brief = {
  aim: 'in later ones in this same world. Work out what the results show about the unknowns, and which experiments and answers went well or badly.',
  keepsMethod: true,
  isTagging: true,
};

/** The bare names, such as `act` and `reflect`, belong to earlier runs, and must not be used again. */
export const PROMPT_HASHES = Object.fromEntries([
  ...Object.entries(JOBS).map(([name, job]) => [name, hashOf([job, CITING])] as const),
  ['text-memory', hashOf(jobsOf(BRIEF))] as const,
  ...Object.entries(remarkedJobs('explanation')).map(
    ([name, job]) => [`${name}-explained`, hashOf([job, CITING])] as const,
  ),
]);

/**
 * A provider may refuse a request for a "thought" as one for the model's inner reasoning. A run that
 * began with that key keeps it, since a saved reply fits only its exact request.
 */
export function remarkKeyOf(versions: RunContent['versions']): RemarkKey {
  return versions?.prompts.act === undefined ? 'explanation' : 'thought';
}

export function episodeLog({ opening, trials }: ScienceView): string {
  const lines = trials.map(
    ({ action, result }, step) => `${step + 1}. ${action} → ${resultText(result)}`,
  );
  return [`At the start: ${resultText(opening)}`, ...lines].join('\n');
}

export function systemFor({ rules }: Briefing): string {
  return `You are a scientist, finding out how a small world works.\n\n${rules}`;
}

/** `parts` are titled blocks, of which the empty are left out. */
export function promptFor(
  briefing: Briefing,
  name: Job,
  parts: Parts,
  isCiting = false,
  remarkKey: RemarkKey = 'explanation',
): Prompt {
  const job = { ...JOBS, ...remarkedJobs(remarkKey) }[name];
  return promptOf(systemFor(briefing), {
    'This world': briefing.facts,
    ...parts,
    'Your job': isCiting ? `${job} ${CITING}` : job,
  });
}
