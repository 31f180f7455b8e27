/** What the command says, and how it ends. Only a result that was asked for goes to stdout. */
import { parseArgs, type ParseArgsConfig } from 'node:util';
import { InputError, messageOf } from '../engine/core/schema/errors';

export const EXIT = { done: 0, belowRequirement: 1, badInput: 2, paused: 3, broken: 4 };

const CLEAR_LINE = process.stderr.isTTY ? '\r\x1b[K' : '';

/** Text from files and servers stays text, so control characters never reach the terminal. */
export function say(text = ''): void {
  process.stderr.write(`${CLEAR_LINE}${text.replace(/(?!\n)\p{Cc}/gu, ' ')}\n`);
}

/** Node's own answer to these is to crash with 1, which here means a result below the requirement. */
export function guardExit(): void {
  // Ctrl-C also ends the reader of a pipe, and the calls in flight must still be saved.
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    say(`faultline: The result could not be printed. ${error.message}`);
    process.once('exit', () => (process.exitCode = EXIT.broken));
  });
  process.on('uncaughtException', (error) => {
    say(`faultline: ${messageOf(error)}`);
    process.exit(EXIT.broken);
  });
}

let lastStatus = '';

/** On a terminal, whatever is said next replaces it. In a log it is not repeated. */
export function sayForNow(text: string): void {
  if (CLEAR_LINE)
    process.stderr.write(CLEAR_LINE + text.slice(0, (process.stderr.columns || 80) - 1));
  else if (text !== lastStatus) say((lastStatus = text));
}

export function readArguments<Config extends ParseArgsConfig>(
  config: Config,
  help: string,
): ReturnType<typeof parseArgs<Config>> {
  try {
    return parseArgs(config);
  } catch (error) {
    throw new InputError(`${messageOf(error)}\n\n${help}`);
  }
}
