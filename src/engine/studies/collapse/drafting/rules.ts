/** The rules that a draft carries, and what the user should know of them. */
import { namesIn } from '../../../gate/rules/names';
import { ANY_WRITE, toolsOfRule, type Rule } from '../../../gate/schema/rules';

/** What only a real conversation has. */
const SPEECH = ['user', 'reply', 'proposal', 'turn'];

/**
 * The user's rules, and for a tool that they do not name, what `guess` finds. `writes` gives each
 * write's name in the workflow by its name in the log.
 */
export function draftRules(
  given: Rule[],
  writes: Map<string, string>,
  guess: (tool: string) => Rule[],
): { rules: Rule[]; notes: (string | false)[] } {
  const renamed = (rule: Rule): Rule[] => {
    const tools = toolsOfRule(rule).flatMap((tool) =>
      tool === ANY_WRITE ? tool : (writes.get(tool) ?? []),
    );
    const [only, ...others] = tools;
    return only ? [{ ...rule, tool: others.length > 0 ? tools : only }] : [];
  };
  const aboutSpeech = given.filter((rule) =>
    SPEECH.some((name) => namesIn(rule).variables.has(name)),
  );
  const kept = given.filter((rule) => !aboutSpeech.includes(rule));
  const unruled = [...writes.keys()].filter(
    (tool) => !kept.some((rule) => toolsOfRule(rule).includes(tool)),
  );
  const guessed = unruled.flatMap(guess);
  const bare = unruled.filter((tool) => !guessed.some((rule) => rule.tool === tool));
  const idsOf = (rules: Rule[]): string => rules.map(({ id }) => id).join(', ');
  return {
    rules: [...kept, ...guessed].flatMap(renamed),
    notes: [
      aboutSpeech.length > 0 &&
        `Rules about what was said are left out, since every request counts as confirmed: ${idsOf(aboutSpeech)}.`,
      guessed.length > 0 &&
        `These rules are guessed from what held in passing traces. Check them against your policy: ${idsOf(guessed)}.`,
      bare.length > 0 &&
        `No precondition is known for ${bare.map((tool) => writes.get(tool)).join(', ')}, so a task may ask for a write that your policy forbids. Add a rule for any that has one.`,
    ],
  };
}
