/** The layers that need no model, and what they know of an episode. */
import { isObject, type Json } from '../core/schema/json';
import type { Decision, Layer, LayerResult } from '../core/schema/verdict';
import { onlyLooks, valuesOf, type Resolved } from './calls';
import { strictest, type RuleLayer } from './context';
import { checkFlows } from './layers/flows';
import { checkIntent } from './layers/intent';
import { checkOrigins } from './layers/origins';
import { checkPolicy } from './layers/policy';
import { Privacy } from './privacy';
import { Provenance } from './provenance';
import type { UserRequest } from './request';
import type { Policy } from './schema/policy';

const RULE_LAYERS: [Layer, RuleLayer][] = [
  ['policy', checkPolicy],
  ['provenance', checkOrigins],
  ['intent', checkIntent],
  ['flows', checkFlows],
];

export type Ruling = LayerResult & { decision: Decision };

export class RuleChecker {
  private readonly provenance = new Provenance();
  private readonly privacy: Privacy;
  private paid = 0;

  constructor(
    private readonly policy: Policy,
    private readonly layers: readonly Layer[],
  ) {
    this.privacy = new Privacy(policy);
  }

  /** Takes in what the world showed: after a call that ran, or with none at the start. */
  note(step: number, call: Resolved | undefined, content: Json, request: UserRequest): void {
    this.privacy.noteSecrets(request.said);
    if (!call) return this.provenance.note({ step, kind: '', args: {}, content });
    const { tool, args, declared } = call;
    const operands = declared.derives
      ? (Object.values(args)
          .join(' ')
          .match(/\d+(\.\d+)?/g) ?? [])
      : [];
    const isTainted = operands.some(
      (operand) => this.provenance.trace(operand, request).kind === 'untrusted',
    );
    const kind = valuesOf(call, 'table')[0] ?? (declared.family === 'mail' ? 'mail' : tool);
    this.provenance.note(
      { step, kind, args, content, untrusted: isTainted || declared.untrusted },
      !onlyLooks(call),
    );
    if (!isObject(content) || 'error' in content) return;
    this.privacy.note(call, content);
    for (const amount of valuesOf(call, 'amount')) this.paid += Number(amount);
  }

  judge(call: Resolved, request: UserRequest): Ruling[] {
    const { policy, provenance, privacy, paid } = this;
    return RULE_LAYERS.filter(([layer]) => this.layers.includes(layer)).map(([layer, check]) => {
      const remarks = [...check({ call, request, policy, provenance, privacy, paid })];
      const { decision, rule } = strictest(remarks) ?? { decision: 'allow' as const };
      const evidence = remarks.filter(
        (remark) => decision === 'allow' || remark.decision !== 'allow',
      );
      return {
        layer,
        decision,
        ...(decision !== 'allow' && { rule }),
        evidence: evidence.map((remark) => remark.evidence),
      };
    });
  }
}
