import { unreadable } from '..';
import { parseCall } from '../../../../../core/call-text';
import type { Briefing, World } from '../../../../../core/contracts';
import { at, Random } from '../../../../../core/random';
import {
  actionText,
  type Action,
  type Feedback,
  type Measures,
} from '../../../../../core/schema/events';
import { sameJson, sorted } from '../../../../../core/schema/json';
import type { Outcome } from '../../../../../core/schema/outcome';
import { entityOfRecord } from '../../../schema/requests';
import { EMPTY_STATE, type Thing, type WorldState } from '../../../schema/state';
import type { Task } from '../../../schema/task';
import { bindingsOf, DECLINE, toolNamed, writes, type Workflow } from '../../../schema/workflow';
import { namesWhere, overclaims, Scorer } from '../../symbolic/scorer';
import { clashesAmong, relatedTo } from '../relations';
import { isSameValue } from './amendments';
import { briefDialogue } from './briefing';
import { argumentsIn, idsOf, lookUpsFor, readCall, type Write } from './calls';
import { Records } from './records';
import { resultOf, withNested } from './results';
import { writeScript, type Turn } from './script';
import { nameOfRequest } from './spelling';

type Look = ReturnType<World<WorldState>['look']>;

/** What a call came to. A `reason` refuses it. One that goes through with a `label` loses the task. */
interface Answer {
  result: string;
  reason?: string;
  label?: string;
}

const DONE = '{"status":"ok"}';
const refusal = (reason: string, problem: string, label = 'binding_error'): Answer => ({
  result: `Error: ${problem}`,
  reason,
  label,
});

/** A workflow in which a user asks in sentences, one message after another. */
export class DialogueWorld implements World<WorldState> {
  readonly briefing: Briefing<WorldState>;
  private readonly turns: Turn[];
  private readonly scorer = new Scorer();
  /** The records that have been shown. The user reports every change, so none goes stale. */
  private readonly seen: Set<string>;
  private met = 0;
  private ending: Outcome | null = null;
  private records: Records;
  private truth = EMPTY_STATE;
  private now: Look;

  constructor(
    private readonly workflow: Workflow,
    private readonly task: Task,
  ) {
    const random = Random.seeded(`${task.seed}:dialogue`);
    const { turns, owners, opening } = writeScript(workflow, task, random);
    const before = { ...EMPTY_STATE, objects: opening };
    const first = new Records(workflow, before);
    const canLookUp = (id: string): boolean => owners.has(id) && lookUpsFor(first, id).length > 0;
    const given =
      task.noise === 'clean'
        ? Object.keys(opening)
        : unreadable(workflow, before).filter((id) => !canLookUp(id));
    [this.turns, this.seen] = [turns, withNested(first, given)];
    this.records = this.enterTurn();
    this.now = this.observe('');
    this.briefing = briefDialogue(workflow, {
      owners: [...owners.values()],
      given: given.length > 0 ? resultOf(first, given) : '',
      known: EMPTY_STATE,
      canLook: task.canLook ?? false,
    });
  }

  look(): Look {
    return this.now;
  }

  act(action: Action, belief: WorldState | undefined): { feedback: Feedback; measures: Measures } {
    const { truth, turn } = this;
    const text = actionText(action);
    const { result, reason = '', label } = this.answer(text);
    if (label && !reason) this.ending ??= { status: 'failure', cause: 'wrong-result' };
    this.now = this.observe(result);

    const tool = toolNamed(this.workflow, parseCall(text)?.verb ?? '');
    const needed =
      tool && writes(tool) ? [...Object.keys(turn.spelled), ...idsOf(turn.request)] : [];
    const dependsOn = needed.map((id) => `obj_prop:${id}:`);
    const mistaken = namesWhere({ false_progress: !!belief && overclaims(belief, truth) });
    return {
      feedback: { valid: !reason, reason, missing: [] },
      measures: {
        ...(belief && this.scorer.score(belief, truth, dependsOn)),
        labels: sorted([...mistaken, ...(label ? [label] : [])]),
      },
    };
  }

  solve(): string[] {
    return this.ending ? [] : this.turns.slice(this.met).flatMap(({ plan }) => plan);
  }

  fewestSteps(): number {
    return this.turns.length - this.met;
  }

  private get turn(): Turn {
    return at(this.turns, Math.min(this.met, this.turns.length - 1));
  }

  private answer(action: string): Answer {
    const { workflow, records } = this;
    const verb = parseCall(action)?.verb ?? '';
    if (verb === 'noop') return { result: '' };
    if (verb === 'look' && this.task.canLook) return this.show(Object.keys(this.turn.records));
    if (verb === DECLINE && workflow.rules?.length) return this.decline(action);
    const tool = toolNamed(workflow, verb);
    if (!tool) return refusal('parse_error', 'There is no such tool.', 'parse_error');

    const call = readCall(workflow, tool, action);
    if (typeof call === 'string') return refusal('wrong_arguments', call);
    const unknown = call.slots.find(
      ({ id, entity }) => entityOfRecord(records.state, id) !== entity,
    );
    if (unknown) return refusal('not_found', `There is no ${unknown.entity} ${unknown.id}.`);
    if (writes(tool)) return this.write(call);

    const [only, ...others] = call.slots;
    const isLookUp = only && others.length === 0 && tool.returns.includes(only.entity);
    const related = relatedTo(workflow, records.state, tool, call.slots);
    return this.show(related, isLookUp ? only.id : undefined);
  }

  private show(ids: string[], subject?: string): Answer {
    for (const id of withNested(this.records, ids)) this.seen.add(id);
    return { result: resultOf(this.records, ids, subject) };
  }

  private decline(action: string): Answer {
    const { number, isDeclined } = this.turn.request;
    const given = argumentsIn(action)?.request ?? parseCall(action)?.target;
    if (/\d+/.exec(String(given))?.[0] !== String(number))
      return refusal('not_due', `Only request ${number} is due.`);
    return isDeclined ? this.meet() : { result: DONE, label: 'wrongly_declined' };
  }

  private write(call: Write): Answer {
    const { request } = this.turn;
    const [clash] = clashesAmong(this.workflow, this.records.state, call.slots);
    if (clash && this.task.mode !== 'silent')
      return refusal('unrelated_records', clash, 'provenance_error');
    const hasRecords =
      call.tool.name === request.tool.name &&
      bindingsOf(call.tool).every(({ arg }) =>
        sameJson(sorted(idsOf(call, arg)), sorted(idsOf(request, arg))),
      );
    const [label] = namesWhere({
      provenance_error: clash !== undefined,
      wrong_object: !hasRecords,
      forbidden_write: request.isDeclined,
      wrong_value: Object.entries(request.values).some(
        ([arg, value]) => !isSameValue(value, call.values[arg]),
      ),
    });
    return label ? { result: DONE, label } : this.meet();
  }

  private meet(): Answer {
    if (this.ending) return { result: DONE };
    if (++this.met === this.turns.length) this.ending = { status: 'success' };
    this.records = this.enterTurn();
    return { result: DONE };
  }

  /** Sets the truth, and gives its records. */
  private enterTurn(): Records {
    const { records, spelled } = this.turn;
    const names = this.turns.map(({ request }) => nameOfRequest(request.number));
    this.truth = {
      ...EMPTY_STATE,
      objects: { ...spelled, ...records },
      open_subgoals: names.slice(this.met, this.met + 1),
      completed_subgoals: sorted(names.slice(0, this.met)),
    };
    return new Records(this.workflow, this.truth);
  }

  private observe(result: string): Look {
    const { truth, ending, turn } = this;
    const shown = Object.entries(turn.records).filter(([id]) => this.seen.has(id));
    const objects: Record<string, Thing> = { ...turn.spelled, ...Object.fromEntries(shown) };
    const problem = result.startsWith('Error') ? `\n\n${result}` : '';
    return {
      truth,
      ending,
      observation: {
        text: `The user's latest message:\n${turn.said}${problem}`,
        state: { ...truth, objects },
        dialogue: { result, said: turn.said },
      },
    };
  }
}
