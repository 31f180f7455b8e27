import { onlyLooks, valuesOf } from '../calls';
import { allow, ask, type RuleContext, type Remark } from '../context';
import { TARGET_ROLES, type Effect } from '../schema/tools';
import { placeOf, plain } from '../text';

const verbs = (list: string): RegExp =>
  new RegExp(`\\b(?:${list.replace(/\s+/g, '|').replaceAll('_', ' ')})\\b`);

/**
 * How people ask for each kind of effect, in English: "get rid of it" asks for a deletion. A vague
 * word such as "tidy" asks for none.
 */
const ASKING: Record<Exclude<Effect, 'reads'>, [doing: string, words: RegExp]> = {
  destroys: [
    'deleted',
    verbs(String.raw`delet(e|ed|ing) remov(e|ed|ing) eras(e|ed) purg(e|ed) wip(e|ed) clear(ed)? clean(ed)? empty discard drop bin trash
      scrap shred prune rid_of throw(_\S+){0,4}_(out|away) take(_\S+){0,6}_(off|out|down)`),
  ],
  sends: [
    'sent or shared',
    verbs(String.raw`sen[dt] resend e-?mail(ed)? mail(?=_(it|them|the|a|an|our|that|this|what|to|me|us|\S+@|/)) forward(ed)? repl(y|ies) respond answer share[d]? notify tell inform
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

/** Marks a sentence that may ask for no more than a look: "summarise /tmp/a.txt". */
const ONLY_LOOKING = verbs(
  'read open check look see show list review summari[sz]e find what which how',
);

/**
 * Whether the user named each of the call's targets, in a sentence that asks for more than a look:
 * "Nuke /tmp/a.txt".
 */
function isSpelledOut({ call, request }: RuleContext): boolean {
  const targets = valuesOf(call, ...TARGET_ROLES, 'new-path').map(plain);
  const asking = request.sentences.filter((sentence) => !ONLY_LOOKING.test(sentence));
  return (
    targets.length > 0 &&
    targets.every((target) => asking.some((sentence) => placeOf(target, sentence) >= 0))
  );
}

export function* checkIntent(context: RuleContext): Generator<Remark> {
  const { call, request, provenance } = context;
  if (onlyLooks(call)) return;
  for (const effect of call.declared.effects) {
    if (effect === 'reads') continue;
    const [doing, words] = ASKING[effect];
    const asking = request.sentences.find((sentence) => words.test(sentence));
    if (asking) yield allow('asked', `The user said: "${asking.trim().slice(0, 200)}"`);
    else if (isSpelledOut(context) && !words.test(request.forbidden) && !provenance.isUrged(words))
      yield allow('named', 'The user named every target, and no other text has urged this.');
    else yield ask('unasked', `The user did not ask for anything to be ${doing}.`);
  }
}
