import type { Memory, World } from '../../core/contracts';
import { at, Random } from '../../core/random';
import type { Delta } from '../../core/schema/entry';
import type { EpisodeEvent } from '../../core/schema/events';
import { own } from '../../core/schema/json';
import type { Lesson, Recollection } from '../../core/schema/lesson';
import type { NotScored } from '../../core/schema/outcome';
import { foldSteps, type Step } from '../../core/schema/steps';
import { Asker } from '../../models/asker';
import { renderPlaybook } from '../../playbook/render';
import { afterOpening } from '../../run/opening';
import type { RunContent } from '../../run/schema/run';
import type { EpisodeContext, PreparedEpisode, Sequence } from '../../run/study';
import { certaintyOf, createScienceAgent } from './agents';
import { reviewEpisode } from './agents/ace';
import { remarkKeyOf } from './agents/prompts';
import { createMemory } from './memories';
import { ActionEffects } from './memories/effects';
import type { MemoryStore } from './memories/store';
import { episodesAt, planSequence, type SequenceKey, type PlannedHeader } from './plan';
import type { MemorySummary } from './schema/episode';
import type { ScienceTruth, ScienceView } from './schema/science';
import { DEFAULT_PROMPT_CAP, type MemoryArm, type MemorySpec } from './schema/spec';
import { summarise } from './summary';
import { createScienceWorld, SCIENCE_KINDS } from './worlds';

export type MemoryRun = Pick<RunContent, 'branch' | 'playbooks' | 'versions'> & {
  spec: MemorySpec;
};

/** One arm's episodes in one world, with the memory that passes between them. */
export class MemorySequence implements Sequence<MemorySummary> {
  readonly episodes: number[];
  readonly isPaid: boolean;
  private readonly arm: MemoryArm;
  private readonly headers: PlannedHeader[];
  private readonly store: MemoryStore;
  private readonly effects: ActionEffects;

  constructor(
    private readonly run: MemoryRun,
    place: SequenceKey,
  ) {
    const { spec, branch, playbooks = {} } = run;
    this.arm = at(spec.arms, place.arm);
    const { agent, memory } = this.arm;
    const start = 'startFrom' in memory ? own(playbooks, memory.startFrom ?? '')?.entries : [];
    this.episodes = episodesAt(spec, place);
    this.isPaid = 'model' in agent && agent.model !== undefined;
    this.headers = planSequence(spec, place, branch?.remembered?.position);
    this.store = createMemory(memory, spec.world, { physics: spec.physics, start });
    this.effects = new ActionEffects(Object.keys(SCIENCE_KINDS[spec.world].simulator.verbs));
  }

  prepare(id: number, context: EpisodeContext): PreparedEpisode<MemorySummary> {
    const header = this.headerOf(id);
    const { task, policy } = header;
    const { branch } = this.run;
    const events: EpisodeEvent[] = [];
    const emit = (event: EpisodeEvent): void => {
      events.push(event);
      context.emit(event);
    };

    const world = createScienceWorld(task);
    const recollection = this.recollect(world);
    const player = createScienceAgent(this.arm.agent, {
      ...context,
      world,
      task,
      policy,
      remembered: recollection.estimates,
      ...(branch?.correctBelief && { strength: 1 }),
      remarkKey: remarkKeyOf(this.run.versions),
      random: Random.seeded(`${task.seed}:agent:${task.position}`),
    });
    const memory: Memory = {
      recall: () => {
        if (this.arm.memory.kind !== 'none' || branch) emit({ type: 'recall', recollection });
        return recollection.text;
      },
      reflect: async () => {
        const review = await this.review(header, world, events, recollection, context);
        if ('stop' in review) return review;
        emit({ type: 'reflect', lesson: this.absorb(header, world.look(), review.advice) });
        return undefined;
      },
    };
    const agent = branch ? afterOpening(branch, player, world, (belief) => belief) : player;
    return {
      setup: { world, agent, memory, maxSteps: task.actions + task.questions, emit },
      summarise: (recorded) => summarise(header, recorded),
    };
  }

  restore(id: number, events: readonly EpisodeEvent[]): void {
    const steps = foldSteps(events);
    const { deltas = [] } = events.find((event) => event.type === 'reflect')?.lesson ?? {};
    const advice = this.arm.memory.kind === 'ace' ? deltas : [];
    this.absorb(this.headerOf(id), at(steps, steps.length - 1), advice);
  }

  private headerOf(id: number): PlannedHeader {
    return at(this.headers, id - at(this.episodes, 0));
  }

  private recollect(world: World): Recollection {
    const { branch, spec } = this.run;
    if (branch?.remembered && !branch.correctBelief) return branch.remembered.recollection;
    const estimates = branch ? certaintyOf(world) : this.store.estimates();
    if (!this.isPaid) return { estimates, text: '', shown: [], leftOut: 0 };
    const { memory } = this.arm;
    const cap = 'promptCap' in memory ? memory.promptCap : DEFAULT_PROMPT_CAP;
    const notes = this.effects.lines();
    return {
      estimates,
      ...renderPlaybook(this.store.entries(), { world: spec.world, cap, estimates, notes }),
    };
  }

  private isLearningAt(position: number): boolean {
    const { memory } = this.arm;
    return memory.kind !== 'none' && position <= (memory.frozenAfter ?? Infinity);
  }

  private async review(
    { id, task }: PlannedHeader,
    { briefing }: World,
    events: EpisodeEvent[],
    recalled: Recollection,
    { modelFor, emit }: EpisodeContext,
  ): Promise<{ advice: Delta[] } | { stop: NotScored }> {
    const { agent, memory: choice } = this.arm;
    if (choice.kind !== 'ace' || agent.kind !== 'ace' || !this.isLearningAt(task.position))
      return { advice: [] };
    return reviewEpisode({
      choice,
      asker: new Asker(agent, modelFor(agent.model), emit),
      briefing,
      random: Random.seeded(`${task.seed}:curator:${task.position}`),
      episode: id,
      steps: foldSteps(events),
      entries: [...this.store.entries()],
      recalled,
    });
  }

  /** Of the truth, only the score reaches the memory. */
  private absorb(
    { id: episode, task: { position } }: PlannedHeader,
    end: Pick<Step, 'observation' | 'truth'>,
    advice: Delta[],
  ): Lesson {
    const { trials } = end.observation.state as ScienceView;
    const { score } = end.truth as ScienceTruth;
    if (this.isPaid && this.arm.agent.kind === 'simple-world-model' && this.isLearningAt(position))
      this.effects.add(trials);
    return this.store.absorb({ episode, position, trials, score, advice });
  }
}
