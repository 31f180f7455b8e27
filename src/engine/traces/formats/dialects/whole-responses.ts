/** A whole response of OpenAI's, kept in a list of messages in place of the reply that it holds. */
import { objectsIn } from '../../../io/loose';
import type { Dialect } from './dialect';

export const wholeResponses: Dialect = {
  title: 'whole responses',
  rewrite({ object, output, choices }) {
    if (object === 'response') return objectsIn(output);
    return object === 'chat.completion'
      ? objectsIn([objectsIn(choices)[0]?.message ?? null])
      : null;
  },
};
