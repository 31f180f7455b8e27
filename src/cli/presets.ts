import { InputError } from '../engine/core/schema/errors';
import { indentedJson } from '../engine/io/json-text';
import { modelsOf } from '../engine/models/schema/endpoints';
import { PRESETS } from '../engine/studies/presets';
import { parseSpec } from '../engine/studies/schema/spec';
import { EXIT, readArguments } from './terminal';

const HELP = `Usage: faultline presets [ID]

Lists the presets. Given an id, it prints that preset's spec, to save and edit.`;

export function presets(args: string[]): number {
  const options = { help: { type: 'boolean', short: 'h' } } as const;
  const { values, positionals } = readArguments({ args, options, allowPositionals: true }, HELP);
  const [wanted] = positionals;
  const preset = PRESETS.find(({ id }) => id === wanted);
  if (values.help) console.log(HELP);
  else if (preset) process.stdout.write(indentedJson(preset.spec));
  else if (wanted) throw new InputError(`There is no preset "${wanted}".`);
  else
    for (const { id, title, spec } of PRESETS)
      console.log(
        `${id.padEnd(24)}${title}${modelsOf(parseSpec(spec)).length > 0 ? ' (needs a model)' : ''}`,
      );
  return EXIT.done;
}
