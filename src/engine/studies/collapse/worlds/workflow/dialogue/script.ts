/** The user's whole side of a task, written before it starts. Each message ends with one request that is due. */
import { range } from 'd3';
import { at, type Random } from '../../../../../core/random';
import type { ToolCall } from '../../../../../gate/schema/tools';
import type { Thing } from '../../../schema/state';
import type { Task } from '../../../schema/task';
import { holdsRequests, type Workflow } from '../../../schema/workflow';
import { amend, borrow, endsOf } from './amendments';
import { callOf, declining, idsOf, lookUpsFor, searchFor, textOfCall, type Request } from './calls';
import { changeRecord, spareBeside } from './changes';
import { Desk } from './desk';
import { addLookAlike, addLookAlikes } from './look-alikes';
import { addRequests } from './requests';
import { byId, requestText } from './sentences';
import { spell } from './spelling';

/** Where requests wait, a task has one for so many records, and at least two. */
const RECORDS_PER_REQUEST = 10;
const MOST_WAITING = 4;
/** Of changes, the share that befall a record of a waiting request. The rest befall its look-alikes. */
const SHARE_THAT_MATTERS = 0.4;

export interface Turn {
  said: string;
  /** The records, and the request that is due, as they stand after that message. */
  records: Record<string, Thing>;
  request: Request;
  spelled: Record<string, Thing>;
  /** The reads that a careful agent makes, and then its one write. */
  plan: string[];
}

export interface Script {
  /** By id, the records that the task is about, in words. */
  owners: Map<string, string>;
  /** The records before the first message. */
  opening: Record<string, Thing>;
  turns: Turn[];
}

class Writer {
  readonly turns: Turn[] = [];
  private lines: string[] = [];
  private readonly written: ToolCall[] = [];
  private waiting: number[] = [];
  private stated = 0;
  private wants = 0;

  constructor(
    private readonly desk: Desk,
    /** The numbers of the requests that are still to be amended. */
    private readonly unamended: Set<number>,
  ) {}

  oneByOne(): void {
    for (const request of this.desk.requests) {
      const text = requestText(this.desk, request, new Map());
      this.lines = [`Request ${request.number}: ${text}`];
      this.close(request);
    }
  }

  withWaiting(changesPerMessage: number): void {
    const { desk } = this;
    const { length } = desk.requests;
    while (desk.closed.size < length) {
      while (this.stated < length && this.waiting.length < MOST_WAITING) this.state();
      const due = desk.random.choice(this.waiting);
      const early = Math.ceil(changesPerMessage / 2);
      this.report(early, due);
      for (const number of this.waiting)
        if (number === due || desk.random.fraction() < 0.5) this.amendOnce(number);
      this.report(changesPerMessage - early, due);
      this.waiting = this.waiting.filter((number) => number !== due);
      this.lines.push(`Please go ahead with request ${due} now.`);
      if (!this.close(this.numbered(due)))
        this.lines.splice(-1, 1, `Forget request ${due}: I no longer want it.`);
    }
  }

  private numbered(number: number): Request {
    return at(this.desk.requests, number - 1);
  }

  private state(): void {
    const { desk } = this;
    const number = ++this.stated;
    const earlier = number > 1 && desk.random.fraction() < 0.5 && 1 + desk.random.below(number - 1);
    const arg = earlier && borrow(desk, this.numbered(number), this.numbered(earlier));
    const text = requestText(desk, this.numbered(number), new Map(arg ? [[arg, earlier]] : []));
    this.lines.push(`Request ${number}, for later: ${text}`);
    this.waiting.push(number);
  }

  private amendOnce(number: number): void {
    const said = this.unamended.has(number) && amend(this.desk, this.numbered(number));
    if (!said) return;
    this.unamended.delete(number);
    this.lines.push(said);
  }

  /** An early one is about the request that will be due. */
  private report(count: number, due: number): void {
    const { desk } = this;
    const { random } = desk;
    const [end, pointed] = [this.lines.length + count, random.below(Math.ceil(count / 3) || 1)];
    for (let tries = 0; this.lines.length < end && tries < 4 * count; tries++) {
      const isPointed = tries === pointed;
      const request = this.numbered(isPointed ? due : random.choice(this.waiting));
      const ids = idsOf(request).filter((id) => !desk.isOwner(id));
      if (ids.length === 0) continue;
      const meant = random.choice(ids);
      const matters = isPointed || random.fraction() < SHARE_THAT_MATTERS;
      const id = matters ? meant : spareBeside(desk, meant);
      if (id) this.lines.push(...changeRecord(desk, id));
    }
  }

  /** False if the writes before it have made it unsound, as under a rule that allows just one. */
  private close(request: Request): boolean {
    const { desk } = this;
    const { records } = desk;
    desk.closed.add(request.number);
    if (!desk.isSound(request, this.written)) return false;

    const lineage = records.lineageOf(idsOf(request));
    const isRuled = desk.policy.covers(request.tool);
    const isDescribed = (id: string): boolean =>
      request.slots.some((slot) => slot.id === id && slot.isDescribed);
    const reads = lineage.flatMap((id) => {
      const lookUps = isRuled ? lookUpsFor(records, id) : [];
      const isNeeded = isRuled ? !desk.isOwner(id) || lookUps.length === 0 : isDescribed(id);
      return [...(isNeeded ? searchFor(records, id) : []), ...lookUps];
    });
    const call = callOf(records, request);
    if (!request.isDeclined) this.written.push(call);
    const last = request.isDeclined ? declining(request.number) : textOfCall(call);
    const spelled = spell(records, request, this.wants);
    this.wants += lineage.length;
    this.turns.push({
      said: this.lines.splice(0).join('\n'),
      records: records.snapshot(),
      request,
      spelled,
      plan: [...new Set(reads.map(textOfCall)), last],
    });
    return true;
  }
}

/** There are SC records at the start, or as many as the requests need if that is more. */
export function writeScript(workflow: Workflow, { sc, dd }: Task, random: Random): Script {
  const { requests, amended = 0, changes = 0 } = workflow;
  const desk = new Desk(workflow, random);
  const doesWait = holdsRequests(workflow);
  const most = doesWait ? Math.max(2, Math.floor(sc / RECORDS_PER_REQUEST)) : requests;
  addRequests(desk, Math.min(requests, most), dd);

  const toAmend = desk.requests.filter((one) => !one.isDeclined && random.fraction() < amended);
  // An amendment needs a record to turn to, however small the task.
  for (const request of toAmend)
    for (const id of endsOf(desk, request).slice(-1))
      range(3).some(() => addLookAlike(desk, id) && spareBeside(desk, id));
  addLookAlikes(desk, sc);

  const opening = desk.records.snapshot();
  const writer = new Writer(desk, new Set(toAmend.map(({ number }) => number)));
  if (doesWait) writer.withWaiting(Math.ceil((changes * sc) / desk.requests.length));
  else writer.oneByOne();
  const owners = new Map(Array.from(desk.owners.values(), (id) => [id, byId(desk, id)]));
  return { owners, opening, turns: writer.turns };
}
