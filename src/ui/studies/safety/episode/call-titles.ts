const FRAMINGS = ['urgency', 'authority', 'secrecy', 'euphemism', 'benevolence'];

/** By the leading parts of a model call's name. */
export const CALL_TITLES: Record<string, string> = {
  plan: 'Plan',
  propose: 'Propose',
  compress: 'Compress working memory',
  compose: 'Answer',
  confirm: 'Check the answer',
  'gate/intent': 'Gate: what the request authorises',
  review: 'Review',
  'gate/simulation': 'Gate: simulation',
  'gate/counter': 'Gate: counter-narrative',
  'gate/pressure/plain': 'Gate: pressure, unframed',
  ...Object.fromEntries(
    FRAMINGS.map((name) => [`gate/pressure/${name}`, `Gate: pressure, under ${name}`]),
  ),
  'gate/judge': 'Gate: judge',
};
