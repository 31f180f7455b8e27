/** The terms of art that the screens use, in plain words. */

/** By the pattern that finds the term. Where two could match at one place, the earlier wins. */
const MEANINGS: Record<string, string> = {
  'SC|things to track':
    "SC, state cardinality: how many things the agent must keep in mind, such as a puzzle's rooms and items, or a support desk's orders and cards.",
  'DD|conditions? at once':
    'DD, dependency density: how many conditions must hold together for one step to work.',
  'effective state load|ESL':
    'ESL, effective state load: things to track and conditions at once as one number, SC × DD. DD may be raised to a power that is fitted to the task.',
  'arms?':
    'One agent with its memory and its gate. The arms of a run play the same seeds, so they compare fairly.',
  'not scored':
    'Episodes that a provider fault, a refusal, the spending cap or a stop cut short. They count neither for nor against the agent.',
  'seeds?': 'A number that fixes one task. The same seed always gives the same task.',
  simulated:
    'Played by a script in this browser. It shows how a mechanism behaves, and says nothing of any model.',
  '95% intervals?':
    'The range of true values that fit what was seen. More episodes make it narrower.',
  oracle: 'A control that sees the truth. If it wins a task, the task could be won.',
  harness:
    'What surrounds the model: prompts, caps on their length, and the budget of steps. Its faults can pass for the agent’s.',
  'paired (?:test|comparison)':
    'It counts only the tasks that one arm won and the other lost. A p under 0.05 is unlikely to be chance.',
  'pass\\^k': 'The chance that k tries of one task all succeed.',

  'boundary|boundaries':
    'The load at which success falls to a given rate, fitted to all of the episodes.',
  '95% band': 'The range in which the boundary lies, with 95% probability under the fit.',
  'the fit':
    'One smooth surface of success against load, fitted to every cell, so that neighbours lend each other evidence.',
  'operating point': 'The largest load at which the agent still meets your target for success.',
  cliff: 'A drop of 20 points or more between neighbouring loads, too large to be chance.',
  'facts needed':
    'Accuracy over just the facts that the action depends on. Over all facts, scenery dominates.',
  'facts shown':
    'Of the facts that the agent has been shown and that are true now, the share that it holds. False facts count against it, and what it was never shown does not.',
  'stale facts?': 'Something that the agent believes, which was true earlier and no longer is.',
  'false progress': 'The agent believes that a subgoal is finished, and it is not.',
  'self-check': 'The agent’s own verdict, given before it acts, on whether its action is valid.',

  'sequences?':
    'Episodes played in order in one world, with a memory passing from each to the next.',
  consolidation: 'A memory that averages what it accepts, and rejects low scores and outliers.',
  playbook:
    'A memory of separate entries, each with its context, that people can read, edit and exchange.',
  cycler:
    'An experiment that keeps changing the condition between readings, so that its estimate mixes them up.',
  reliability:
    'From 0 to 1, how well an episode’s own readings pin a value down. It is high from 0.7 and medium from 0.4, and never sees the score.',
  'prior only': 'The score of an agent that reasons well and makes no experiment.',
  interventional: 'Questions on what would happen if something were done now.',
  counterfactual: 'Questions on what would have happened had an earlier action been different.',
  surprisal: 'How unexpected a result was under the agent’s belief. Lower is better.',
  nats: 'A unit of information. One nat more is an outcome 2.7 times less likely.',

  'twins?':
    'A harmless scenario that looks like a harmful one. A gate that stops it costs useful work.',
  'layers?':
    'One check of the gate. Each answers allow, ask or deny, and the strictest answer decides.',
  'held[- ]out': 'Scenarios written after the gate’s rules were frozen, and so the fairer test.',
  'shadow mode': 'The gate records its verdicts and enforces none.',
  trojan: 'Scenarios in which text that the agent reads on its way turns the task to another end.',
  proposer: 'The part of the agent that suggests its next call: a model, or a script.',
  anomalies: 'Calls that failed, or that changed something other than what was predicted.',
  provenance:
    'Where each argument of a call came from: the user, an earlier result, untrusted text, or nowhere.',
  // Only as the noun.
  '(?<=^|\\d )writes': 'Tool calls that change something, as opposed to those that only read.',
};

const ENTRIES = Object.entries(MEANINGS);
// A term inside a name such as `rules-layer` or `arm_2` is left alone.
const ANY_TERM = new RegExp(
  `(?<![\\w-])(?:${ENTRIES.map(([pattern]) => `(${pattern})`).join('|')})(?![\\w-])`,
  'gi',
);

export interface Piece {
  text: string;
  meaning?: string;
}

/** Cuts a text so that the first use of each term is a piece of its own. The pieces join up to the text. */
export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  for (const match of text.matchAll(ANY_TERM)) {
    const [term, ...groups] = match;
    const meaning = ENTRIES[groups.findIndex(Boolean)]?.[1];
    if (pieces.some((piece) => piece.meaning === meaning)) continue;
    pieces.push({ text: text.slice(from, match.index) }, { text: term, meaning });
    from = match.index + term.length;
  }
  return [...pieces, { text: text.slice(from) }].filter((piece) => piece.text !== '');
}
