/** The `faultline` command. Each subcommand is loaded when it is asked for. */
import { InputError, messageOf } from '../engine/core/schema/errors';
import { own } from '../engine/core/schema/json';
import { EXIT, guardExit, say } from './terminal';

const SUBCOMMANDS = {
  run: async () => (await import('./run')).run,
  audit: async () => (await import('./audit')).audit,
  presets: async () => (await import('./presets')).presets,
};

const args = process.argv.slice(2);
const load = own(SUBCOMMANDS, args[0] ?? '');

if (load) {
  guardExit();
  try {
    process.exitCode = await (await load())(args.slice(1));
  } catch (error) {
    say(`faultline: ${messageOf(error)}`);
    process.exitCode = error instanceof InputError ? EXIT.badInput : EXIT.broken;
  }
} else {
  (await import('./serve')).serve(args);
}
