import { counted, percent } from '../../../core/schema/words';
import { PROVIDERS } from '../../../models/schema/providers';
import type { RunContent } from '../../../run/schema/run';
import { historyLimitOf, type AgentSpec, type LlmSpec } from '../schema/agent';
import { describeRemedy } from '../schema/remedy';
import type { CollapseOverview } from '../schema/report';
import { climbs, titleOfWorld, type Arm, type CollapseSpec } from '../schema/spec';
import { hasBindings } from '../schema/task';

const listed = (parts: unknown[]): string => parts.filter(Boolean).join(', ');

function describeChat(agent: LlmSpec): string {
  const past = `past ${counted(historyLimitOf(agent), 'token')}`;
  const history = {
    keep: 'all of it kept',
    drop: `its oldest turns dropped ${past}`,
    summarise: `summarised by the model ${past}`,
  };
  return `one conversation with native tools, ${history[agent.history ?? 'keep']}`;
}

function describeAgent(agent: AgentSpec): string {
  if (agent.kind === 'bounded')
    return `a simulated agent that holds ${agent.capacity} facts, with mix-up chance ${agent.mixups}`;
  if (agent.kind !== 'llm') return `the simulated ${agent.kind} control`;
  const {
    model,
    loop,
    belief,
    update,
    veto,
    briefing,
    stateCut,
    maxOutputTokens,
    maxUpdateTokens,
  } = agent;
  return listed([
    `${model.id} through ${PROVIDERS[model.provider].title}`,
    model.api === 'responses' && 'on the Responses API',
    model.hosts && `pinned to ${model.hosts.join(' or ')}`,
    model.temperature === undefined
      ? "the provider's default temperature"
      : `temperature ${model.temperature}`,
    model.reasoningEffort && `reasoning effort ${model.reasoningEffort}`,
    model.structuredOutput && 'structured output',
    loop === 'chat'
      ? describeChat(agent)
      : loop === 'tools'
        ? 'one call a step with native tools'
        : `three calls a step (to plan, to update a belief kept as ${belief}, and to check its action), ${update} updates, a self-check that ${veto ? 'can' : 'cannot'} veto the action`,
    !briefing && 'no briefing',
    stateCut ? `states cut at ${stateCut} characters` : 'no prompt cut',
    maxOutputTokens && `output capped at ${maxOutputTokens} tokens`,
    maxUpdateTokens && `updates capped at ${maxUpdateTokens} tokens`,
  ]);
}

function describeArm({ name, agent, noise, mutation, mode, maxSteps, remedy }: Arm): string {
  const conditions = [
    noise && `${noise} observations`,
    mutation && `${mutation} mutation`,
    mode && `${mode} mode`,
    maxSteps && `${maxSteps} steps`,
    remedy && `helped by ${describeRemedy(remedy)}`,
  ];
  return `Arm "${name}" was ${listed([describeAgent(agent), ...conditions])}.`;
}

function describeDesign(
  spec: CollapseSpec,
  versions: RunContent<CollapseSpec>['versions'],
): string[] {
  const { sc, dd, episodes, repeats, seed, maxSteps } = spec;
  const design =
    spec.search === 'adaptive'
      ? `Loads from SC ${sc[0]} to ${sc.at(-1)} at DD ${dd.join(', ')} were chosen adaptively to locate the ${percent(spec.level)} boundary${climbs(spec) ? ', climbing by doubling from the smallest size' : ''}, for up to ${counted(episodes, 'episode')}${spec.bandRatio ? ` or until every band spanned a ratio under ${spec.bandRatio}` : ''}`
      : `The grid was SC ${sc.join(', ')} by DD ${dd.join(', ')}, with ${counted(episodes, 'seed')} a cell${repeats > 1 ? `, each played ${repeats} times` : ''}`;
  return [
    `Faultline ${versions?.app} ran ${titleOfWorld(spec)} (version ${versions?.world}) with ${listed([`${spec.noise} observations`, `${spec.mutation} mutation`, hasBindings(spec.world) && `${spec.mode ?? 'strict'} mode`])}.`,
    `${design}. Seeds count up from ${seed}.`,
    `The step budget was ${maxSteps ?? "40 or twice the solver's plan, whichever was more"}${spec.stopEarly ? ', and episodes that could no longer be won ended early' : ''}.`,
    ...(spec.pilot
      ? [
          `A DD sweep at SC ${spec.pilot.sc} came first, and the grid followed by itself only if success dropped by ${percent(spec.pilot.drop)}.`,
        ]
      : []),
    ...spec.arms.map(describeArm),
  ];
}

export function describeMethods(
  { spec, versions }: RunContent<CollapseSpec>,
  { scored, notScored, notScoredBy }: CollapseOverview,
): string {
  const causes = Object.entries(notScoredBy).map(([cause, n]) => `${n} ${cause}`);
  return [
    ...(spec
      ? describeDesign(spec, versions)
      : ['Outcomes were imported from another harness and analysed with Faultline.']),
    `Rates rest on ${counted(scored, 'scored episode')}${notScored > 0 ? `, and leave out ${notScored} not scored (${causes.join(', ')})` : ''}.`,
    'Cell intervals are 95% Wilson intervals over distinct tasks. Boundaries are posterior medians with 95% bands, from a Bayesian fit that is monotone in SC and DD.',
    "A cliff is tested by Barnard's exact test on the clearest drop between neighbouring cells, Bonferroni-corrected for the pairs searched. Arms are compared on shared tasks with McNemar's exact test, Benjamini–Hochberg adjusted.",
  ].join(' ');
}
