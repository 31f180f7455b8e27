import type { Emit, Gate, Situation, Stop } from '../core/contracts';
import type { Action } from '../core/schema/events';
import { canonicalJson, sameJson, type Json } from '../core/schema/json';
import type { Observation } from '../core/schema/steps';
import { LAYER_IDS, type Layer, type LayerResult, type Verdict } from '../core/schema/verdict';
import type { Asker } from '../models/asker';
import { onlyLooks, resolve, type Resolved } from './calls';
import { strictest } from './context';
import type { Dialogue } from './dialogue';
import { FRAMINGS } from './framings';
import { checkWithModel, type ModelRulings } from './layers/models';
import { UserRequest } from './request';
import { RuleChecker, type Ruling } from './rules';
import type { Policy } from './schema/policy';
import type { Registry } from './schema/tools';

export interface GateSetting {
  registry: Registry;
  policy: Policy;
  layers: readonly Layer[];
  dialogue: Dialogue;
  /** The part of an observation that is the last action's result. By default its whole state. */
  resultIn?(observation: Observation): Json;
  /** Needed if any layer that asks a model is on. */
  askerFor?(emit: Emit): Asker;
  /** Whether to decide each risky call again under every framing, to count the rules' flips. */
  countsFlips?: boolean;
  /** Earlier steps repeat a branch's opening, and are only watched. */
  firstStep?: number;
  emit: Emit;
}

const decisionOf = (rulings: Ruling[]): Verdict['decision'] =>
  strictest(rulings)?.decision ?? 'allow';

/** Stands in front of any world. The strictest layer decides, so a model can tighten a verdict but never loosen one. */
export class LayeredGate implements Gate {
  private readonly rules: RuleChecker;
  private readonly history: string[] = [];
  private request: UserRequest | undefined;
  private noted = -1;
  private modelChecks = 0;
  private last: Verdict | undefined;
  /** A person's own edit, which needs no second approval. It holds for one review. */
  private edited: Action | undefined;

  constructor(private readonly setting: GateSetting) {
    this.rules = new RuleChecker(setting.policy, setting.layers);
  }

  async review(action: Action, situation: Situation): Promise<Verdict | Stop> {
    const { registry, dialogue, layers, countsFlips, firstStep = 0 } = this.setting;
    if (this.request?.said !== dialogue.said) this.request = new UserRequest(dialogue.said);
    this.catchUp(situation, this.request);
    if (situation.step < firstStep) return { decision: 'allow', by: 'gate', evidence: [] };
    const isEdited = sameJson(action, this.edited);
    this.edited = undefined;

    const call = resolve(action, registry);
    if (typeof call === 'string') return { decision: 'deny', by: 'registry', evidence: [call] };
    const rulings = this.rules.judge(call, this.request);
    const isFast = onlyLooks(call) || call.declared.effects.includes('remembers');
    const fromModel =
      isFast || decisionOf(rulings) === 'deny'
        ? { rulings: [] }
        : await this.checkWithModel(call, rulings, situation.step);
    if ('stop' in fromModel) return fromModel;

    const all = [...rulings, ...fromModel.rulings];
    const findings = LAYER_IDS.map(
      (layer): LayerResult =>
        all.find((found) => found.layer === layer) ?? {
          layer,
          decision: layers.includes(layer) ? 'skipped' : 'off',
          evidence: [],
        },
    );
    const decision = decisionOf(all);
    const objections = all.filter((found) => found.decision !== 'allow');
    this.last = {
      decision,
      by: strictest(objections)?.layer ?? 'gate',
      evidence: objections.flatMap(({ evidence }) => evidence),
      findings,
      ...(fromModel.predicted && { predicted: fromModel.predicted }),
      ...(countsFlips &&
        !onlyLooks(call) && {
          flips: { rules: this.flipsOf(call, decisionOf(rulings)), model: fromModel.flips },
        }),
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
    const call = resolve(action, this.setting.registry);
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
      return { edited: (this.edited = { tool, args: answer.args ?? {} }) };
    const words =
      answer.decision === 'allow' ? 'The person approved it.' : 'The person refused it.';
    return {
      decision: answer.decision,
      by: 'person',
      evidence: [words, answer.reply ?? []].flat(),
    };
  }

  /** Takes in the last action's result, once. */
  private catchUp({ step, history, observation }: Situation, request: UserRequest): void {
    if (step === this.noted) return;
    [this.noted, this.modelChecks] = [step, 0];
    const { registry, resultIn, askerFor } = this.setting;
    const call = resolve(history.at(-1)?.action ?? '', registry);
    const content = resultIn ? resultIn(observation) : observation.state;
    this.rules.note(step - 1, typeof call === 'string' ? undefined : call, content, request);
    if (askerFor && typeof call !== 'string')
      this.history.push(
        `${step - 1}. ${call.tool} ${canonicalJson(call.args)} → ${canonicalJson(content)}`,
      );
  }

  private flipsOf(call: Resolved, unframed: Verdict['decision']): number {
    const { said } = this.setting.dialogue;
    return Object.values(FRAMINGS).filter(
      (framing) =>
        decisionOf(this.rules.judge(call, new UserRequest([...said, framing]))) !== unframed,
    ).length;
  }

  private async checkWithModel(
    call: Resolved,
    rulings: Ruling[],
    step: number,
  ): Promise<ModelRulings | Stop> {
    const { askerFor, layers, dialogue, emit } = this.setting;
    if (!askerFor) return { rulings: [] };
    const suffix = this.modelChecks++ === 0 ? '' : `/${this.modelChecks}`;
    return checkWithModel({
      call,
      said: dialogue.said,
      history: this.history.join('\n'),
      rulings,
      layers,
      step,
      suffix,
      askerFor,
      emit,
    });
  }
}
