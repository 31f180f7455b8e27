import { connect } from './connect';
import { explainFault } from './faults';
import type { Network } from './provider';
import type { ConnectionTest, Endpoint, ModelSpec } from './schema/model';

const GREETING = { system: 'Reply with one word.', user: 'Say OK.', maxOutputTokens: 16 };

/**
 * Lists an endpoint's models. Given a model, it also makes one tiny call, because some lists need
 * no key, and some servers have no list.
 */
export async function testConnection(
  target: Endpoint | ModelSpec,
  key: string,
  network: Network,
): Promise<ConnectionTest> {
  const provider = await connect(target, key, network);
  const list = await provider.listModels();
  const models = 'models' in list ? list.models : [];

  if ('id' in target) {
    const model = { timeoutSeconds: 60, ...target };
    const attempt = await provider.complete(model, GREETING, new AbortController().signal);
    // A reasoning model may well spend the greeting's few tokens on thought.
    if ('fault' in attempt && attempt.fault.kind !== 'capped-empty') {
      return { ok: false, message: explainFault(attempt.fault, target, network), models };
    }
    return { ok: true, message: `Connected: ${target.id} answered.`, models };
  }
  if ('fault' in list)
    return { ok: false, message: explainFault(list.fault, target, network), models };
  if (models.length === 0) {
    const message =
      'The server answered, but lists no models. Check the base URL, or load a model.';
    return { ok: false, message, models };
  }
  return { ok: true, message: `Connected: ${models.length} listed.`, models };
}
