import { InputError } from '../engine/core/schema/errors';
import type { Caps } from '../engine/models/schema/ledger';
import type { Resumption } from '../engine/run/schema/run';
import { readArguments } from './terminal';

/** The arguments of `faultline run`. */
export const RUN_HELP = `Usage: faultline run SPEC [options]

Plays a spec file, or the preset with that id. The same command goes on with a run that was
interrupted or reached its cap, and pays for no saved reply again.

  -o, --out FILE            The run, as a file that the page imports; gzipped if it ends in .gz.
                            By default it is kept under .faultline/.
      --json                Print the report on stdout.
      --require-success R   Fail if the lower bound of any arm's success is under R: 0.9 or 90%.
      --budget-usd N        Cap the whole run's spend, in place of the spec's budgetUsd.
      --budget-tokens N     Cap its tokens, in place of the spec's budgetTokens.
      --with FILE           Playbooks, scenarios, documents or traces that the spec names. Repeatable.
      --retry               Play again the episodes that a provider's fault left unscored.
      --restart-unfinished  Go on although this version's prompts differ from the run's.
      --fresh               Start over, and replace the saved run.
  -h, --help                Show this text.

The key comes from FAULTLINE_API_KEY, or from a provider's usual variable, such as OPENAI_API_KEY,
which is sent only to that provider.

Exit codes: 0 done, 1 below the requirement, 2 bad input, 3 paused, 4 any other error.`;

const OPTIONS = {
  out: { type: 'string', short: 'o' },
  json: { type: 'boolean' },
  'require-success': { type: 'string' },
  'budget-usd': { type: 'string' },
  'budget-tokens': { type: 'string' },
  with: { type: 'string', multiple: true },
  retry: { type: 'boolean' },
  'restart-unfinished': { type: 'boolean' },
  fresh: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

export interface RunOptions {
  /** A file's path, or a preset's id. */
  spec: string;
  out?: string;
  json?: boolean;
  requiredSuccess?: number;
  caps: Caps;
  libraryFiles: string[];
  resumption: Resumption;
  fresh?: boolean;
}

const DECIMAL = /^(\d+\.?\d*|\.\d+)$/;

function numberOf(flag: string, text: string | undefined): number | undefined {
  if (text === undefined || DECIMAL.test(text)) return text === undefined ? text : Number(text);
  throw new InputError(`--${flag} takes a number, not "${text}".`);
}

function rateOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const digits = text.replace(/%$/, '');
  const rate = DECIMAL.test(digits) ? Number(digits) / (digits === text ? 1 : 100) : NaN;
  if (rate <= 1) return rate;
  throw new InputError(`--require-success takes a rate such as 0.9 or 90%, not "${text}".`);
}

export function runOptionsOf(args: string[]): RunOptions | 'help' {
  const { values, positionals } = readArguments(
    { args, options: OPTIONS, allowPositionals: true },
    RUN_HELP,
  );
  if (values.help) return 'help';
  const [spec] = positionals;
  if (!spec || positionals.length > 1)
    throw new InputError(`Name one spec file, or one preset.\n\n${RUN_HELP}`);
  if (values.out === '') throw new InputError('--out takes the name of a file.');
  return {
    spec,
    out: values.out,
    json: values.json,
    requiredSuccess: rateOf(values['require-success']),
    caps: {
      budgetUsd: numberOf('budget-usd', values['budget-usd']),
      budgetTokens: numberOf('budget-tokens', values['budget-tokens']),
    },
    libraryFiles: values.with ?? [],
    resumption: {
      retry: values.retry ? 'all' : undefined,
      restartUnfinished: values['restart-unfinished'],
    },
    fresh: values.fresh,
  };
}
