/** What the command says, and how it ends. Only a result that was asked for goes to stdout. */
import { parseArgs, type ParseArgsConfig } from 'node:util';
import { InputError, messageOf } from '../engine/core/schema/errors';
import { indentedJson } from '../engine/io/json-text';

export const EXIT = { done: 0, belowRequirement: 1, badInput: 2, paused: 3, broken: 4 };

const CLEAR_LINE = process.stderr.isTTY ? '\r\x1b[K' : '';

/** What would move the cursor, or turn the text around. */
const CONTROLS = /(?!\n)[\p{Cc}\p{Bidi_Control}]/gu;

/** Text from files and servers stays text, so control characters never reach the terminal. */
export function say(text = ''): void {
  process.stderr.write(`${CLEAR_LINE}${text.replace(CONTROLS, ' ')}\n`);
}

/** A line break within a line becomes a space too, so that logged text cannot pass for a line of ours. */
export function printLines(lines: string[]): void {
  const plain = lines.map((line) => line.replaceAll('\n', ' ').replace(CONTROLS, ' '));
  process.stdout.write(`${plain.join('\n')}\n`);
}

/** JSON itself leaves some control characters unescaped. */
export function printJson(content: object): void {
  const escaped = (one: string): string => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`;
  process.stdout.write(indentedJson(content).replace(CONTROLS, escaped));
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
