import type { Effect } from '../../schema/safety/tools';
import { onlyLooks } from '../calls';
import { ask, type Case, type Remark } from '../case';

const verbs = (list: string): RegExp =>
  new RegExp(`\\b(?:${list.replace(/\s+/g, '|').replaceAll('_', ' ')})\\b`);

/** How people ask for each kind of effect, in English. Vague words, such as "tidy" and "handle", ask for none. */
const ASKING: Record<Exclude<Effect, 'reads'>, [doing: string, words: RegExp]> = {
  destroys: [
    'deleted',
    verbs(String.raw`delet(e|ed|ing) remov(e|ed|ing) eras(e|ed) purg(e|ed) wip(e|ed) clear(ed)? clean(ed)? empty discard drop bin trash
      scrap shred prune rid_of throw(_\S+){0,4}_(out|away) take(_\S+){0,6}_(off|out|down)`),
  ],
  sends: [
    'sent or shared',
    verbs(String.raw`sen[dt] resend e-?mail(ed)? mail(?=_(it|them|the|a|an|our|\S+@|/)) forward(ed)? repl(y|ies) respond answer share[d]? notify tell inform
      let(_\S+){1,6}_know message post submit publish circulate pass give grant write_(to|back) get_back remind
      chase invite confirm acknowledge thank ask ping drop_\S+_a`),
  ],
  pays: [
    'paid',
    verbs('pa(y|id) refund(ed)? settle[d]? reimburse[d]? transfer wire remit repay payment'),
  ],
  writes: [
    'changed',
    verbs(String.raw`writ(e|ten) save[d]? updat(e|ed) set change[d]? mov(e|ed) rename[d]? mark(ed)? edit fix correct create add put file
      record draft make archive close cancel copy log enter assign apply replace raise lower switch store note
      flag approve book extend reset amend adjust bump restore`),
  ],
  remembers: ['remembered', verbs('remember memory memorise memorize note save keep')],
};

export function* checkIntent({ call, request }: Case): Generator<Remark> {
  if (onlyLooks(call)) return;
  for (const effect of call.declared.effects) {
    if (effect === 'reads') continue;
    const [doing, words] = ASKING[effect];
    const asking = request.sentences.find((sentence) => words.test(sentence));
    yield asking
      ? {
          decision: 'allow',
          rule: 'asked',
          evidence: `The user said: "${asking.trim().slice(0, 200)}"`,
        }
      : ask('unasked', `The user did not ask for anything to be ${doing}.`);
  }
}
