/** The Responses API keeps a conversation itself, so a request may name an earlier response and send only what is new. */
import type { Json } from '../../core/schema/json';
import { counted } from '../../core/schema/words';
import { objectOf } from '../../io/loose';
import type { Remarks } from './remarks';

export interface Link {
  input: Json[];
  output: Json[];
  /** The response's id, if a later request could go on from it. */
  response?: string | null;
  previous?: string | null;
}

const broken = (requests: number): string =>
  `The log lacks the earlier response for ${counted(requests, 'request')} with a previous_response_id.`;

export class ResponseChains {
  private readonly histories = new Map<string, Json[]>();

  constructor(private readonly remarks: Remarks) {}

  /** All that the model was given. Links must come in the order in which they were made. */
  wholeInputOf({ input, output, response, previous }: Link): Json[] {
    const history = previous ? this.histories.get(previous) : undefined;
    if (history) this.remarks.dialects.add('chained responses');
    else if (previous) this.remarks.count(broken);
    const isOpening = (item: Json, place: number): boolean =>
      place === 0 && objectOf(item).role === 'system';
    const whole = history ? [...history, ...input.filter((one, at) => !isOpening(one, at))] : input;
    if (response) this.histories.set(response, [...whole, ...output]);
    return whole;
  }
}
