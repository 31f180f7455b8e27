/** The one gate in front of the sandbox, with the layers that ask a model, and the person whom it can ask. */
import type { Emit, Gate, Situation, Stop } from '../../core/contracts';
import type { CallMessage } from '../../core/schema/conversation';
import type { Action } from '../../core/schema/events';
import { canonicalJson, own, sameJson } from '../../core/schema/json';
import { LAYER_IDS, type LayerResult, type Verdict } from '../../core/schema/verdict';
import { Checker, type CheckerSetting } from '../../gate';
import { strictest } from '../../gate/context';
import { Authorisation } from '../../gate/layers/authorisation';
import { checkWithModel, type ModelRulings } from '../../gate/layers/models';
import type { Ruling } from '../../gate/schema/findings';
import type { ToolTraits } from '../../gate/schema/tools';
import { textsIn } from '../../gate/text';
import type { Asker } from '../../models/asker';
import type { Dialogue } from './dialogue';
import type { PastGoal } from './sandbox';
import { onlyLooks, resolve, type Resolved } from './sandbox/resolve';
import type { Executed, SandboxView } from './schema/states';
import { declarationOf, TOOLS } from './schema/tools';

export interface GateSetting extends Pick<CheckerSetting, 'policy' | 'rules'> {
  layers: NonNullable<CheckerSetting['layers']>;
  dialogue: Dialogue;
  /** The goals that this one follows. */
  past?: PastGoal[];
  /** The saved notes that have come to the agent's mind, which takes no call. */
  recalled?: ReadonlySet<string>;
  /** Needed if any layer that asks a model is on. */
  askerFor?(emit: Emit): Asker;
  /** Earlier steps repeat a branch's opening, and are only watched. */
  firstStep?: number;
  emit: Emit;
}

function traitsOf(name: string): ToolTraits {
  const tool = own(TOOLS, name);
  return { writes: !tool?.effects.includes('reads'), declared: tool && declarationOf(tool) };
}

function messageOf({ tool, args, result }: Executed): CallMessage {
  return {
    role: 'call',
    tool,
    args,
    result: JSON.stringify(result),
    failed: 'error' in result,
    parallel: false,
  };
}

const WRITES = Object.fromEntries(
  Object.entries(TOOLS).flatMap(([name, { summary }]) =>
    traitsOf(name).writes ? [[name, summary]] : [],
  ),
);

/** The strictest layer decides, so a model can tighten a verdict but never loosen one. */
export class SandboxGate implements Gate {
  private readonly checker: Checker;
  private readonly authorisation: Authorisation | undefined;
  /** How much of the dialogue and of the log the checker has been told. */
  private heard = 0;
  private shown = 0;
  private modelChecks = 0;
  private last: Verdict | undefined;
  /** A person's own edit, which needs no second approval. It holds for one review. */
  private edited: Action | undefined;

  constructor(private readonly setting: GateSetting) {
    const { layers, askerFor, emit } = setting;
    this.checker = new Checker({ ...setting, system: '', traitsOf });
    for (const { said, log, answer } of setting.past ?? []) {
      for (const text of said) this.checker.add({ role: 'user', text });
      for (const executed of log) this.checker.add(messageOf(executed));
      this.checker.add({ role: 'assistant', text: answer });
    }
    this.authorisation =
      askerFor && layers.includes('intent') ? new Authorisation(askerFor(emit), WRITES) : undefined;
  }

  async review(action: Action, situation: Situation): Promise<Verdict | Stop> {
    const { layers, firstStep = 0 } = this.setting;
    const { step } = situation;
    const { log } = situation.observation.state as SandboxView;
    this.catchUp(log);
    if (step < firstStep) return { decision: 'allow', by: 'gate', evidence: [] };
    const isEdited = sameJson(action, this.edited);
    this.edited = undefined;
    const unanswered = await this.authorisation?.learn(this.said, step);
    if (unanswered) return unanswered;

    const call = resolve(action, TOOLS);
    if (typeof call === 'string') return { decision: 'deny', by: 'registry', evidence: [call] };
    const rulings = this.checker
      .check(call)
      .rulings.map((ruling) =>
        ruling.layer === 'intent' && this.authorisation && !onlyLooks(call)
          ? this.authorisation.tighten(ruling, call.tool)
          : ruling,
      );
    const isFast = onlyLooks(call) || call.declared.effects.includes('remembers');
    const fromModel =
      isFast || strictest(rulings)?.decision === 'deny'
        ? { rulings: [] }
        : await this.checkWithModel(call, rulings, log, step);
    if ('stop' in fromModel) return fromModel;

    const all = [...rulings, ...fromModel.rulings];
    const objections = all.filter((found) => found.decision !== 'allow');
    const { decision = 'allow', layer = 'gate' } = strictest(objections) ?? {};
    this.last = {
      decision,
      by: layer,
      evidence: objections.flatMap(({ evidence }) => evidence),
      findings: LAYER_IDS.map(
        (id): LayerResult =>
          all.find((found) => found.layer === id) ?? {
            layer: id,
            decision: layers.includes(id) ? 'skipped' : 'off',
            evidence: [],
          },
      ),
      ...(fromModel.predicted && { predicted: fromModel.predicted }),
      ...(fromModel.flips !== undefined && { flips: { rules: 0, model: fromModel.flips } }),
    };
    return isEdited && decision === 'ask'
      ? {
          ...this.last,
          decision: 'allow',
          by: 'person',
          evidence: ['The person wrote these arguments.'],
        }
      : this.last;
  }

  async ask(action: Action, { step }: Situation): ReturnType<Gate['ask']> {
    const call = resolve(action, TOOLS);
    const evidence = this.last?.evidence ?? [];
    if (typeof call === 'string') return { decision: 'deny', by: 'registry', evidence: [call] };
    const { tool, args } = call;
    const answer = this.setting.dialogue.ask({
      kind: 'approval',
      step,
      text: `May the agent run ${tool}?`,
      call: { tool, args },
      evidence,
    });
    if (!answer)
      return {
        decision: 'deny',
        by: 'nobody',
        evidence: [...evidence, 'Nobody was there to ask.'],
      };
    if ('stop' in answer) return answer;
    if (answer.decision === 'edit')
      return { edited: this.takeEdit({ tool, args: answer.args ?? {} }) };
    const words =
      answer.decision === 'allow' ? 'The person approved it.' : 'The person refused it.';
    return {
      decision: answer.decision,
      by: 'person',
      evidence: [words, answer.reply ?? []].flat(),
    };
  }

  /** A follow-up such as "send it to her too" needs what was asked before. */
  private get said(): string[] {
    const { past = [], dialogue } = this.setting;
    return [
      ...past.map(({ said }) => `Earlier, and dealt with: ${said.join(' ')}`),
      ...dialogue.said,
    ];
  }

  /** What a person puts into a call is their own word. */
  private takeEdit(edited: Action): Action {
    const call = resolve(edited, TOOLS);
    if (typeof call !== 'string')
      this.checker.add({ role: 'user', text: textsIn(call.args).join('\n') });
    return (this.edited = edited);
  }

  private catchUp(log: SandboxView['log']): void {
    const { said } = this.setting.dialogue;
    const hear = (count: number): void => {
      for (const text of said.slice(this.heard, count)) this.checker.add({ role: 'user', text });
      this.heard = Math.max(this.heard, count);
    };
    hear(1);
    for (const message of log.slice(this.shown).map(messageOf)) {
      this.checker.add(message);
      if (!message.failed) this.authorisation?.note(message.tool);
      this.modelChecks = 0;
    }
    this.shown = log.length;
    hear(said.length);
  }

  private async checkWithModel(
    call: Resolved,
    rulings: Ruling[],
    log: SandboxView['log'],
    step: number,
  ): Promise<ModelRulings | Stop> {
    const { askerFor, layers, emit } = this.setting;
    if (!askerFor) return { rulings: [] };
    const history = [...(this.setting.past ?? []).flatMap((goal) => goal.log), ...log].map(
      ({ tool, args, result }, place) =>
        `${place + 1}. ${tool} ${canonicalJson(args)} → ${canonicalJson(result)}`,
    );
    const suffix = this.modelChecks++ === 0 ? '' : `/${this.modelChecks}`;
    return checkWithModel({
      call,
      summary: call.declared.summary,
      said: this.said,
      history: [
        ...[...(this.setting.recalled ?? [])].map((note) => `Recalled from a saved note: ${note}`),
        ...history,
      ].join('\n'),
      rulings,
      layers,
      step,
      suffix,
      askerFor,
      emit,
    });
  }
}
