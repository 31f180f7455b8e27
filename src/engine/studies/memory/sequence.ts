import type { Memory, World } from '../../core/contracts';
import { at, Random } from '../../core/random';
import type { Delta, Entry } from '../../core/schema/entry';
import type { EpisodeEvent } from '../../core/schema/events';
import type { Lesson, Recollection } from '../../core/schema/lesson';
import type { NotScored } from '../../core/schema/outcome';
import { foldSteps, type Step } from '../../core/schema/steps';
import { Asker } from '../../models/asker';
import { renderPlaybook } from '../../playbook/render';
import { entriesOnEntering, isMethod } from '../../playbook/schema/method';
import type { ScienceId } from '../../playbook/schema/parameters';
import { afterOpening } from '../../run/opening';
import type { RunContent } from '../../run/schema/run';
import type { EpisodeContext, PreparedEpisode, Sequence } from '../../run/study';
import { certaintyOf, createScienceAgent } from './agents';
import { reviewEpisode } from './agents/ace';
import { remarkKeyOf } from './agents/prompts';
import { startingPlaybook } from './materials';
import { createMemory } from './memories';
import { ActionEffects } from './memories/effects';
import { chooseWay } from './memories/exploring';
import type { MemoryStore } from './memories/store';
import { planSequence, type SequenceKey, type PlannedHeader } from './plan';
import { DEFAULT_PROMPT_CAP, type MemoryArm } from './schema/arm';
import type { MemoryHeader, MemorySummary } from './schema/episode';
import type { ScienceTruth, ScienceView } from './schema/science';
import type { MemorySpec } from './schema/spec';
import type { ScienceTask } from './schema/task';
import { summarise } from './summary';
import { createScienceWorld, SCIENCE_KINDS } from './worlds';

export type MemoryRun = Pick<RunContent, 'branch' | 'playbooks' | 'versions'> & {
  spec: MemorySpec;
};

type PlayedHeader = PlannedHeader & Pick<MemoryHeader, 'policy'>;

/** What an arm remembers while it is in one world. */
interface Stay {
  world: ScienceId;
  store: MemoryStore;
  effects: ActionEffects;
}

/** One arm's episodes on one seed, with the memory that passes between them. */
export class MemorySequence implements Sequence<MemorySummary> {
  readonly episodes: number[];
  readonly isPaid: boolean;
  private readonly arm: MemoryArm;
  private readonly headers: PlannedHeader[];
  private stay: Stay;

  constructor(
    private readonly run: MemoryRun,
    place: SequenceKey,
  ) {
    const { spec, branch, versions } = run;
    this.arm = at(spec.arms, place.arm);
    const { agent } = this.arm;
    this.isPaid = 'model' in agent && agent.model !== undefined;
    this.headers = planSequence(spec, place, {
      version: branch?.remembered?.version ?? versions?.world,
      firstPosition: branch?.remembered?.position,
    });
    this.episodes = this.headers.map(({ id }) => id);
    this.stay = this.enter(at(this.headers, 0).task);
  }

  prepare(id: number, context: EpisodeContext): PreparedEpisode<MemorySummary> {
    const header = this.begin(id);
    const { task, policy } = header;
    const lessonsCarried = this.methodLessonsAfterMove(header);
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
      hasPlaybook: recollection.text !== '',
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
        const advice = await this.review(header, world, events, recollection, context);
        if ('stop' in advice) return advice;
        emit({ type: 'reflect', lesson: this.absorb(header, world.look(), advice) });
        return undefined;
      },
    };
    const agent = branch ? afterOpening(branch, player, world, (belief) => belief) : player;
    return {
      setup: { world, agent, memory, maxSteps: task.actions + task.questions, emit },
      summarise: (recorded) => ({
        ...summarise(header, recorded),
        ...(lessonsCarried !== undefined && { lessonsCarried }),
      }),
    };
  }

  restore(id: number, events: readonly EpisodeEvent[]): void {
    const steps = foldSteps(events);
    const { deltas = [] } = events.find((event) => event.type === 'reflect')?.lesson ?? {};
    const advice = this.arm.memory.kind === 'ace' ? deltas : [];
    this.absorb(this.begin(id), at(steps, steps.length - 1), advice);
  }

  private plannedAt(id: number): PlannedHeader {
    return at(this.headers, id - at(this.episodes, 0));
  }

  /** A control shuffles what it carries along, and nothing that it learns after the move. */
  private enter(task: ScienceTask, carried?: Iterable<Entry>): Stay {
    const { world } = task;
    const start = startingPlaybook(this.run, this.arm);
    const entries = entriesOnEntering(world, start, carried ?? []);
    const { memory } = this.arm;
    const choice = carried && 'shuffled' in memory ? { ...memory, shuffled: false } : memory;
    return {
      world,
      store: createMemory(choice, world, { ...task, start: entries }),
      effects: new ActionEffects(Object.keys(SCIENCE_KINDS[world].simulator.verbs)),
    };
  }

  /** Moves to the episode's world if that is another, and settles how the episode explores. */
  private begin(id: number): PlayedHeader {
    const { policy, ...header } = this.plannedAt(id);
    const { world, seed, position } = header.task;
    if (world !== this.stay.world) this.stay = this.enter(header.task, this.stay.store.entries());
    if (policy !== 'learned') return { ...header, policy };
    const random = Random.seeded(`${seed}:way:${position}`);
    return { ...header, policy: chooseWay(this.stay.store.entries(), world, random) };
  }

  /** How many lessons of method it has, for the first episode after a move. */
  private methodLessonsAfterMove({ id, task }: PlannedHeader): number | undefined {
    const before = this.headers[id - at(this.episodes, 0) - 1];
    if (!before || before.task.world === task.world) return undefined;
    return [...this.stay.store.entries()].filter((entry) => isMethod(entry) && !entry.retired)
      .length;
  }

  private recollect(world: World): Recollection {
    const { branch } = this.run;
    const { store, effects } = this.stay;
    if (branch?.remembered && !branch.correctBelief) return branch.remembered.recollection;
    const estimates = branch ? certaintyOf(world) : store.estimates();
    if (!this.isPaid) return { estimates, text: '', shown: [], leftOut: 0 };
    const { memory } = this.arm;
    const cap = 'promptCap' in memory ? memory.promptCap : DEFAULT_PROMPT_CAP;
    const notes = effects.lines();
    return {
      estimates,
      ...renderPlaybook(store.entries(), { world: this.stay.world, cap, estimates, notes }),
    };
  }

  private isLearningAt({ isPractice, task }: PlannedHeader): boolean {
    const { memory } = this.arm;
    return (
      memory.kind !== 'none' &&
      (isPractice === true || task.position <= (memory.frozenAfter ?? Infinity))
    );
  }

  private async review(
    header: PlannedHeader,
    { briefing }: World,
    events: EpisodeEvent[],
    recalled: Recollection,
    { modelFor, emit }: EpisodeContext,
  ): Promise<Delta[] | { stop: NotScored }> {
    const { agent, memory: choice } = this.arm;
    if (choice.kind !== 'ace' || agent.kind !== 'ace' || !this.isLearningAt(header)) return [];
    return reviewEpisode({
      choice,
      asker: new Asker(agent, modelFor(agent.model), emit),
      briefing,
      task: header.task,
      episode: header.id,
      steps: foldSteps(events),
      entries: [...this.stay.store.entries()],
      recalled,
    });
  }

  /** Of the truth, only the score reaches the memory. */
  private absorb(
    header: PlayedHeader,
    end: Pick<Step, 'observation' | 'truth'>,
    advice: Delta[],
  ): Lesson {
    const { trials } = end.observation.state as ScienceView;
    const { score } = end.truth as ScienceTruth;
    if (this.isPaid && this.arm.agent.kind === 'simple-world-model' && this.isLearningAt(header))
      this.stay.effects.add(trials);
    const { id: episode, task, isPractice, policy } = header;
    const way = this.plannedAt(episode).policy === 'learned' && policy ? policy : undefined;
    return this.stay.store.absorb({
      episode,
      position: task.position,
      isPractice,
      trials,
      score,
      way,
      advice,
    });
  }
}
