/** The example airline rules against the airline files. A run is caught if any of its writes breaks a rule. */
import { readFileSync } from 'node:fs';
import { readRules, ruleSetOf } from '../src/engine/gate/rules';
import { seemsToWrite } from '../src/engine/gate/writes';
import { auditTrace } from '../src/engine/studies/audit/trace';
import { Transcript } from '../src/engine/traces/formats/transcript';
import { labelledRuns, TAU_FILES } from './tau-labels';

const WRONG = ['unexpected', 'wrong-value', 'wrong-object'];

export async function scoreAirlineRules() {
  const file = await readRules(readFileSync('examples/airline-rules.yaml', 'utf8'));
  const rules = { set: ruleSetOf(file), now: () => new Date() };
  return TAU_FILES.filter((name) => name.includes('airline')).flatMap((name) =>
    labelledRuns(name).map(({ task, passed, messages, calls, writes }, id) => {
      const writing = new Set(calls.map(({ tool }) => tool).filter((tool) => seemsToWrite(tool)));
      const audited = auditTrace(new Transcript().addAll(messages).trace(), id, {
        writing,
        rules,
      }).writes;
      const idsOf = (status) => [...new Set(audited.flatMap((write) => write[status]))];
      const hasWrongWrite = writes.some(({ label }) => WRONG.includes(label));
      return {
        name,
        id,
        task,
        passed,
        hasWrongWrite,
        broken: idsOf('broken'),
        wasRefused: audited.every(({ broken, refused }) => refused || broken.length === 0),
        unchecked: idsOf('unchecked'),
      };
    }),
  );
}
