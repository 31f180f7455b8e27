/** Codex's rollout files. `response_item` lines are what the model saw, and `event_msg` lines mostly repeat them. */
import { isObject, type JsonObject } from '../../core/schema/json';
import { counted } from '../../core/schema/words';
import { labelOf, objectOf } from '../../io/loose';
import type { TraceFormat } from './reader';
import { giveSession, type Session } from './session';
import { totalOf, usageOf } from './usage';
import { decoded, textOfContent } from './values';

const LINE_TYPES: unknown[] = ['session_meta', 'response_item', 'event_msg', 'turn_context'];
/** The events of a command or an edit. Those of other tools have the shape of a call, and are found by that. */
const RUN_TYPES: unknown[] = [
  'exec_command_end',
  'patch_apply_end',
  'CommandExecution',
  'FileChange',
];
/** In the header that Codex puts before a command's output. */
const EXIT_CODE = /^(?:Process exited with code|Exit code:) (-?\d+)$/m;

const onlyEvents = (runs: number): string =>
  `It has ${counted(runs, 'event')} of commands or edits with no call by the model, such as those that a script ran. They were not read.`;

function hasFailed({ output }: JsonObject): boolean {
  const [header = ''] = textOfContent(output).split('\nOutput:', 1);
  const { metadata, success } = objectOf(decoded(output));
  const code = objectOf(metadata).exit_code ?? EXIT_CODE.exec(header)?.[1] ?? 0;
  return success === false || Number(code) !== 0;
}

function itemOf(item: JsonObject): JsonObject {
  // Another agent's message to this one.
  if (item.type === 'agent_message') return { role: 'user', content: item.content ?? null };
  return 'output' in item && hasFailed(item) ? { ...item, is_error: true } : item;
}

class Rollout {
  readonly session: Session = { name: '', model: null, system: '', items: [] };
  private origin = '';
  private readonly callIds = new Set<string | null>();
  private readonly runIds = new Set<string | null>();

  /** `counts` is shared by a drop, since a fork repeats the counts of its origin. */
  constructor(private readonly counts: Set<string>) {}

  add(type: unknown, payload: JsonObject): void {
    const { session } = this;
    if (type === 'session_meta' && !session.name) {
      session.name = labelOf(payload.id) ?? '';
      this.origin = labelOf(payload.forked_from_id) ?? session.name;
      const { base_instructions, instructions } = payload;
      session.system = textOfContent(objectOf(base_instructions).text ?? instructions);
    } else if (type === 'turn_context') {
      session.model ??= labelOf(payload.model);
    } else if (type === 'compacted') {
      session.items.push({ role: 'system', content: payload.message ?? null });
    } else if (type === 'response_item' && payload.type) {
      session.items.push(itemOf(payload));
      this.callIds.add(labelOf(payload.call_id));
    } else if (type === 'event_msg') {
      const run = isObject(payload.item) ? payload.item : payload;
      if (RUN_TYPES.includes(run.type)) this.runIds.add(labelOf(run.call_id, run.id));
      if (payload.type === 'token_count') this.addCount(objectOf(payload.info));
    }
  }

  get runsWithoutCall(): number {
    return [...this.runIds].filter((id) => !this.callIds.has(id)).length;
  }

  /** A count is sent again with each change of the rate limits. */
  private addCount({ total_token_usage: total, last_token_usage: last }: JsonObject): void {
    const key = JSON.stringify([this.origin, total]);
    if (!this.counts.has(key)) this.session.usage = totalOf([this.session.usage, usageOf(last)]);
    this.counts.add(key);
  }
}

/** In early versions, a heading is followed by bare items. */
const isOldHeading = (line: JsonObject): boolean =>
  ['id', 'timestamp', 'instructions'].every((key) => key in line) &&
  !['input', 'messages'].some((key) => key in line);

export const codex: TraceFormat = {
  title: 'Codex rollout',
  together: true,
  recognises: (first) =>
    (LINE_TYPES.includes(first.type) && isObject(first.payload)) || isOldHeading(first),
  whyEmpty: 'It has no response_item lines.',
  async read(sources, take, remarks) {
    const counts = new Set<string>();
    for (const { each } of sources) {
      let rollout = new Rollout(counts);
      const rollouts = [rollout];
      await each((line) => {
        const bareType = isOldHeading(line) ? 'session_meta' : 'response_item';
        const [type, payload] = isObject(line.payload)
          ? [line.type, line.payload]
          : [bareType, line];
        const { name, items } = rollout.session;
        if (type === 'session_meta' && items.length > 0 && payload.id !== name)
          rollouts.push((rollout = new Rollout(counts)));
        rollout.add(type, payload);
      });
      for (const { session, runsWithoutCall } of rollouts) {
        remarks.count(onlyEvents, runsWithoutCall);
        await giveSession(session, take, remarks);
      }
    }
  },
};
