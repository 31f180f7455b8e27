import { isObject, type Json, type JsonObject } from '../../../core/schema/json';
import { listOf, objectOf, type Loose } from '../../../io/loose';
import { unpacked } from '../langchain';
import type { Remarks } from '../remarks';
import { isMessage, Transcript } from '../transcript';
import { isUiToolPart } from '../ui-parts';
import { totalOf, usageOf, type Usage } from '../usage';
import { additionalKwargs } from './additional-kwargs';
import type { Dialect } from './dialect';
import { fencedCommands } from './fenced-commands';
import { hermesTags } from './hermes-tags';
import { pydanticAi } from './pydantic-ai';
import { shareGptTurns } from './share-gpt';
import { valueBlocks } from './value-blocks';
import { wholeResponses } from './whole-responses';

/** Each is given what those before it have written. */
const DIALECTS = [
  wholeResponses,
  additionalKwargs,
  pydanticAi,
  shareGptTurns,
  valueBlocks,
  hermesTags,
  fencedCommands,
];

const LANGCHAIN_TYPES: Loose[] = ['system', 'human', 'ai', 'tool'];

function isLangChain(given: JsonObject): boolean {
  if (given.role) return false;
  const { type, content } = unpacked(given);
  return LANGCHAIN_TYPES.includes(type) && content !== undefined;
}

/** Whether it is a message of a speaker, in any dialect. */
export function isLoggedMessage(value: Loose): boolean {
  if (!isObject(value)) return false;
  return (
    isMessage(value) ||
    isLangChain(value) ||
    DIALECTS.some((dialect) => dialect.rewrite(value, { isInUse: false })?.length)
  );
}

/** Also reads the dialects that only logs have, which the gate library is spared. */
export class DialectTranscript extends Transcript {
  /** The total of what its messages say that they used. */
  usage: Usage;
  readonly dialects = new Set<Dialect>();

  constructor(
    private readonly remarks: Remarks,
    system?: Loose,
  ) {
    super(system);
  }

  override add(given: Json): void {
    if (listOf(objectOf(given).parts).some(isUiToolPart))
      this.remarks.dialects.add('AI SDK UI parts');
    super.add(given);
  }

  protected override addMessage(message: JsonObject, from = 0): void {
    if (from === 0) this.note(message);
    for (const [place, dialect] of DIALECTS.entries()) {
      const context = { last: this.messages.at(-1), isInUse: this.dialects.has(dialect) };
      const rewritten = place < from ? null : dialect.rewrite(message, context);
      if (!rewritten) continue;
      this.dialects.add(dialect);
      this.remarks.dialects.add(dialect.title);
      for (const one of rewritten) this.addMessage(one, place + 1);
      return;
    }
    super.addMessage(message);
  }

  private note(message: JsonObject): void {
    if (isLangChain(message)) this.remarks.dialects.add('LangChain messages');
    const logged = message.usage_metadata ?? message.usage;
    if (logged) this.usage = totalOf([this.usage, usageOf(logged)]);
  }
}
