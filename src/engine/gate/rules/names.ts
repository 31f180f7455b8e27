import { perObject } from '../../core/memo';
import type { Rule } from '../schema/rules';
import { written } from './environment';
import { nodesIn } from './meters';

/** What a rule that compiles may read: variables such as `calls`, and fields, among which any quoted text counts. */
export const namesIn = perObject((rule: Rule) => {
  const [variables, fields] = [new Set<string>(), new Set<string>()];
  const trees = [rule.when ?? 'true', rule.require].map((source) => written.parse(source).ast);
  for (const node of nodesIn(trees)) {
    if (node.op === 'id') variables.add(node.args);
    if (node.op === '.' || node.op === '.?') fields.add(node.args[1]);
    if (node.op === 'value' && typeof node.args === 'string') fields.add(node.args);
  }
  return { variables, fields };
});
