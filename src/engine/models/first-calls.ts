import { entryOf } from '../core/maps';
import type { Halt } from '../core/schema/halt';
import type { ModelSpec } from './schema/model';

/** One rejection may be a prompt that is too long. So many alike are a setting that the model does not take. */
const ALIKE_TO_HALT = 3;

/** Notices a model that rejects every call of a run in the same way. */
export class FirstCalls {
  private readonly rejections = new Map<ModelSpec, string[]>();
  private readonly answered = new Set<ModelSpec>();

  constructor(private readonly isUntried: boolean) {}

  noteReply(model: ModelSpec): void {
    this.answered.add(model);
    this.rejections.delete(model);
  }

  noteRejection(model: ModelSpec, message: string): void {
    if (this.isUntried && !this.answered.has(model))
      entryOf(this.rejections, model, []).push(message);
  }

  /** Messages are alike if they differ only in what has a digit, such as a request's id. */
  halt(least = ALIKE_TO_HALT): Halt | undefined {
    for (const [{ id }, messages] of this.rejections) {
      const kinds = new Set(messages.map((message) => message.replace(/\S*\d\S*/g, '')));
      if (messages.length >= least && kinds.size === 1)
        return {
          cause: 'endpoint',
          message: `Every call to ${id} has been rejected alike. ${messages[0]}`,
        };
    }
    return undefined;
  }
}
