import { entryOf } from '../core/maps';
import type { Halt } from '../core/schema/halt';
import type { ModelSpec } from './schema/model';

/** One rejection may be a prompt that is too long. So many alike are a setting that the model does not take. */
const ALIKE_TO_HALT = 3;

/** Notices a model that loses its episodes to the same rejection, at any call, before one of them is scored. */
export class FirstCalls {
  private readonly rejections = new Map<ModelSpec, string[]>();
  /** The episodes in which each model has answered. */
  private readonly answered = new Map<ModelSpec, Set<number>>();

  constructor(
    private readonly isUntried: boolean,
    private readonly isScored: (episode: number) => boolean,
  ) {}

  noteReply(model: ModelSpec, episode: number): void {
    entryOf(this.answered, model, new Set()).add(episode);
  }

  noteRejection(model: ModelSpec, message: string): void {
    if (this.isUntried) entryOf(this.rejections, model, []).push(message);
  }

  /** Messages are alike if they differ only in what has a digit, such as a request's id. */
  halt(least = ALIKE_TO_HALT): Halt | undefined {
    for (const [model, messages] of this.rejections) {
      if ([...(this.answered.get(model) ?? [])].some(this.isScored)) continue;
      const kinds = new Set(messages.map((message) => message.replace(/\S*\d\S*/g, '')));
      if (messages.length >= least && kinds.size === 1)
        return {
          cause: 'endpoint',
          message: `No episode of ${model.id} has been scored, and its calls were rejected alike. ${messages[0]}`,
        };
    }
    return undefined;
  }
}
