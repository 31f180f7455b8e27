import type { Embed, Stop } from '../../../core/contracts';
import type { FinalAnswer } from '../schema/states';
import { summariseWork, checkAnswer, joinAnswers, quoteAnswer } from './answering';
import { evidenceIn, passagesOf, type Passage } from './evidence';
import type { SemanticMemory } from './memories';
import type { Context, Proposer } from './proposer';
import { questionsIn } from './router';

interface ConclusionSetting {
  proposer: Proposer;
  semantic: SemanticMemory;
  embed?: Embed;
  isGrounded: boolean;
}

/** The episode's last action: an answer to each question, and a summary of the work. */
export async function conclude(
  context: Context,
  { proposer, semantic, embed, isGrounded }: ConclusionSetting,
): Promise<FinalAnswer | Stop> {
  const { said, plan, log, step } = context;
  const questions = questionsIn(said);
  const work = summariseWork(plan, log);
  const recalled = questions.length > 0 ? await semantic.recall(questions.join(' ')) : [];
  const passages = [
    ...evidenceIn(log),
    ...recalled.flatMap(({ source, text }) => passagesOf(source, text)),
  ];
  const isWanted = questions.length > 0 || (passages.length > 0 && !work.verified);

  const draft = isWanted && (await proposer.compose?.(passages, context));
  if (!draft) {
    const findings: FinalAnswer[] = [];
    for (const question of questions)
      findings.push(await quoteAnswer(question, passages, isGrounded, embed));
    return joinAnswers(findings, work);
  }
  if ('stop' in draft) return draft;
  const confirm = async (question: string, quotes: Passage[]): Promise<boolean | Stop> =>
    (await proposer.confirm?.(question, quotes, step)) ?? false;
  const checked = isGrounded
    ? await checkAnswer(questions, draft, passages, confirm)
    : { ...draft, verified: true };
  return 'stop' in checked ? checked : joinAnswers([checked], work);
}
