/** Claude Code's session files, and the stream that it and the Agent SDK print. A subagent is a trace of its own. */
import { entryOf } from '../../core/maps';
import { isObject, sameJson, type Json, type JsonObject } from '../../core/schema/json';
import { counted } from '../../core/schema/words';
import { labelOf, listOf, objectOf, objectsIn } from '../../io/loose';
import { chat } from './chat';
import type { TraceFormat } from './reader';
import { giveSession, type Session } from './session';
import { bestOf, totalOf, usageFrom, usageOf, type Usage } from './usage';
import { textOfContent } from './values';

const copied = (calls: number): string =>
  `Sessions that were forked or resumed repeat ${counted(calls, 'call')} of another file. Their tokens count once.`;

/** What Claude Code itself showed the model, such as a file that the user named. Older lines lack the wording. */
function attachedIn({ attachment, rendered }: JsonObject): JsonObject[] {
  const { type, prompt, filename, content } = objectOf(attachment);
  if (type === 'queued_command' && prompt) return [{ role: 'user', content: prompt }];
  const texts = objectsIn(rendered).map((one) => textOfContent(one.content));
  if (!rendered && filename) texts.push(JSON.stringify({ filename, content }));
  return texts.map((text) => ({ role: 'system', content: text }));
}

class Conversation {
  private readonly items: JsonObject[] = [];
  /** A reply is written a block to a line, and the first results may come before its last call. */
  private readonly replies = new Map<string, Json[]>();
  /** By reply, since each of its lines repeats the usage so far. */
  private readonly usages = new Map<string, Usage>();
  private totals: Usage;
  private prompt = '';
  private folder: string | null = null;
  private model: string | null = null;
  private hasCopies = false;

  constructor(
    private readonly name: string,
    readonly isSubagent: boolean,
  ) {}

  add(line: JsonObject, isCopy: boolean): void {
    const { type, attachment } = line;
    this.folder ??= labelOf(line.cwd);
    this.hasCopies ||= isCopy;
    this.prompt ||= listOf(objectOf(attachment).systemPrompt).map(textOfContent).join('\n');
    if (type === 'attachment') this.items.push(...attachedIn(line));
    if (type === 'cost-state') this.totals = usageFrom(null, null, line.totalCostUSD);
    // In a stream, only the closing line has the true counts.
    if (type === 'result') {
      const byModel = totalOf(Object.values(objectOf(line.modelUsage)).map(usageOf));
      this.totals = bestOf(
        usageFrom(null, null, line.total_cost_usd),
        byModel,
        usageOf(line.usage),
      );
    }
    // A record of a request repeats messages, and has no uuid.
    const isSpeech = type === 'user' || type === 'assistant' || 'uuid' in line;
    if (!isSpeech || !isObject(line.message)) return;
    const { role = type, content = null } = line.message;
    if (line.isMeta || line.isCompactSummary || line.isApiErrorMessage)
      this.items.push({ role: 'system', content });
    else if (role === 'assistant') this.addReply(line.message, isCopy);
    else this.items.push({ role: role ?? null, content });
  }

  /** Whether its usage includes that of its subagents. */
  get hasAllTokens(): boolean {
    return this.totals?.inputTokens !== undefined;
  }

  /** Null if nobody spoke. */
  get session(): Session | null {
    const { name, model, items, prompt, folder } = this;
    if (items.every(({ role }) => role === 'system')) return null;
    // A fork's totals include those of the session that it came from.
    const totals = this.hasCopies ? undefined : this.totals;
    const usage = bestOf(totals, totalOf([...this.usages.values()]));
    const system = [prompt, folder && `Working directory: ${folder}`].filter(Boolean).join('\n\n');
    return { name, model, items, system, usage };
  }

  private addReply({ id, model, content = null, usage }: JsonObject, isCopy: boolean): void {
    const key = labelOf(id) ?? `line ${this.items.length}`;
    if (!this.replies.has(key))
      this.items.push({ role: 'assistant', content: entryOf(this.replies, key, []) });
    const blocks = entryOf(this.replies, key, []);
    for (const block of [content].flat())
      if (!blocks.some((other) => sameJson(other, block))) blocks.push(block);
    if (!isCopy) this.usages.set(key, usageOf(usage));
    if (model !== '<synthetic>') this.model ??= labelOf(model);
  }
}

class SessionFile {
  readonly conversations = new Map<string, Conversation>();
  readonly byLine = new Map<string, Conversation>();

  /** A line goes with its parent, since a resumed session changes its id and older subagents have none. */
  conversationOf(line: JsonObject): Conversation {
    const session = labelOf(line.sessionId, line.session_id) ?? '';
    const agent = line.isSidechain
      ? labelOf(line.agentId, line.uuid)
      : labelOf(line.parent_tool_use_id);
    const parent = this.byLine.get(labelOf(line.parentUuid, line.logicalParentUuid) ?? '');
    const name = agent ? `${session}, subagent ${agent}` : session;
    const isFollowing = parent?.isSubagent === (agent !== null) && !(agent && line.agentId);
    if (isFollowing && !agent) this.conversations.set(name, parent);
    const conversation = isFollowing
      ? parent
      : entryOf(this.conversations, name, new Conversation(name, agent !== null));
    if (typeof line.uuid === 'string') this.byLine.set(line.uuid, conversation);
    return conversation;
  }

  get sessions(): Session[] {
    const all = [...new Set(this.conversations.values())];
    const isCounted = all.some(({ hasAllTokens }) => hasAllTokens);
    return all.flatMap(({ session, isSubagent }) =>
      session ? { ...session, ...(isSubagent && isCounted && { usage: undefined }) } : [],
    );
  }
}

function isLine(first: JsonObject): boolean {
  if (typeof first.type !== 'string') return false;
  if ('parentUuid' in first) return true;
  if (chat.recognises(first)) return false;
  const isStream = 'session_id' in first && ('subtype' in first || 'parent_tool_use_id' in first);
  return isStream || ['sessionId', 'leafUuid', 'snapshot'].some((key) => key in first);
}

export const claudeCode: TraceFormat = {
  title: 'Claude Code session',
  together: true,
  recognises: isLine,
  whyEmpty:
    'It has no user or assistant lines. Drop a session file, or the output of --output-format stream-json --verbose.',
  async read(sources, take, remarks) {
    const earlierLines = new Set<string>();
    for (const { each } of sources) {
      const file = new SessionFile();
      await each((line) => {
        const uuid = labelOf(line.uuid) ?? '';
        if (file.byLine.has(uuid)) return;
        const isCopy = earlierLines.has(uuid);
        const blocks = isCopy ? objectsIn(objectOf(line.message).content) : [];
        remarks.count(copied, blocks.filter(({ type }) => type === 'tool_use').length);
        file.conversationOf(line).add(line, isCopy);
      });
      for (const uuid of file.byLine.keys()) earlierLines.add(uuid);
      for (const session of file.sessions) await giveSession(session, take, remarks);
    }
  },
};
