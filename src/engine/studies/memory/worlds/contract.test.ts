/** What every science world must keep to. A world is picked up as soon as it is listed. */
import { mean, randomLcg, range } from 'd3';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { NO_MODEL, playSpec, wins } from '../../../../../test/play';
import { playScience } from '../../../../../test/scientist';
import { hashOf } from '../../../core/hash';
import { Random } from '../../../core/random';
import { foldSteps } from '../../../core/schema/steps';
import { SCIENCES } from '../schema/science';
import { createScienceWorld, SCIENCE_KINDS, WORLD_VERSION } from '.';
import { gistOf } from './questions';
import { answerFrom, grade, worldsIn } from './scoring';

const meanScore = (episodes, of = ({ score }) => score) =>
  mean(episodes, ({ summary }) => of(summary));

describe.each(Object.keys(SCIENCE_KINDS))('%s', (world) => {
  const taskOf = (fields = {}) => ({
    world,
    version: WORLD_VERSION,
    seed: '1',
    position: 1,
    constants: 'drawn',
    physics: 'linear',
    actions: 10,
    questions: 10,
    disturbances: {},
    ...fields,
  });
  const play = (arm, fields = {}, answer = undefined) =>
    playSpec(
      { study: 'memory', world, sequences: 12, episodes: 1, arms: [arm], ...fields },
      answer,
    );
  const parametersOf = (fields) => createScienceWorld(taskOf(fields)).look().truth.parameters;

  test('any actions give the same episode twice, and the solver then wins from there', () => {
    const { actions } = createScienceWorld(taskOf()).briefing;
    const anyAction = fc.oneof(
      fc.constantFrom(...actions),
      fc.string(),
      fc.constant('mix(__proto__, B)'),
    );
    fc.assert(
      fc.property(fc.nat(), fc.array(anyAction, { maxLength: 9 }), (seed, played) => {
        const [plain, watched] = [0, 1].map(() =>
          createScienceWorld(taskOf({ seed: String(seed) })),
        );
        for (const action of played.filter((text) => text !== 'finish()')) {
          watched.solve();
          expect(watched.act(action, undefined)).toEqual(plain.act(action, undefined));
          expect(watched.look()).toEqual(plain.look());
        }
        for (const action of plain.solve()) plain.act(action, undefined);
        expect(plain.look()).toMatchObject({ ending: { status: 'success' }, truth: { score: 1 } });
      }),
      { numRuns: 15 },
    );
  });

  test('the oracle wins and the idle agent loses', async () => {
    expect(wins(await play({ agent: { kind: 'oracle' } }))).toBe(12);
    expect(meanScore(await play({ agent: { kind: 'idle' } }))).toBe(0);
  });

  test('parameters are drawn for each world, and stay fixed over its episodes until a change', () => {
    expect(parametersOf({ position: 9 })).toEqual(parametersOf());
    expect(parametersOf({ seed: '2' })).not.toEqual(parametersOf());
    const change = SCIENCES[world].disturbances.change.size;
    expect(parametersOf({ disturbances: { change } })).not.toEqual(parametersOf());
    expect(Object.keys(parametersOf()).sort()).toEqual(
      Object.keys(SCIENCES[world].parameters).sort(),
    );
  });

  test('experiments beat both the prior and a fixed answer', async () => {
    const episodes = await play({ agent: { kind: 'actor' } }, { sequences: 10, actions: 40 });
    const prior = meanScore(episodes, ({ baselines }) => baselines.prior);
    expect(meanScore(episodes)).toBeGreaterThan(prior + 0.03);
    expect(meanScore(episodes)).toBeGreaterThan(
      meanScore(episodes, ({ baselines }) => baselines.constant) + 0.03,
    );
  });

  const questions = range(60).flatMap((seed) => {
    const played = createScienceWorld(taskOf({ seed: String(seed) }));
    played.act('finish()', undefined);
    return played.solve().map((answer) => {
      const { observation, truth } = played.look();
      const { baselines } = played.act(answer, undefined).measures.grade;
      return { question: observation.state.question, ...truth, baselines };
    });
  });
  const { width } = SCIENCE_KINDS[world].simulator.numbers ?? {};

  test('no fixed answer scores better than the constant baseline', () => {
    const constant = mean(questions, ({ baselines }) => baselines.constant);
    const fixed = fc.record({
      probability: fc.record({ probability: fc.double({ min: 0, max: 1, noNaN: true }) }),
      choice: fc.record({
        choice: fc.integer({ min: 1, max: 2 }),
        confidence: fc.double({ min: 0, max: 1, noNaN: true }),
      }),
      number: fc.record({
        value: fc.integer({ min: 20, max: 90 }),
        sd: fc.integer({ min: 0, max: 50 }),
      }),
    });
    fc.assert(
      fc.property(fixed, (answers) => {
        const score = mean(
          questions,
          ({ question, key }) => grade(question, answers[question.form], key, width).score,
        );
        // The margin is the sampling error of 600 questions.
        expect(score).toBeLessThan(constant + 0.008);
      }),
    );
  });

  test('a corrupted belief lowers the score', () => {
    const method = SCIENCE_KINDS[world].method('linear');
    const scoreWith = (parametersFor) =>
      mean(range(0, questions.length, 3), (index) => {
        const { question, key } = questions[index];
        const believed = Object.entries(parametersFor(index)).map(([name, value]) => [
          name,
          { mean: value, sd: 0.02 },
        ]);
        const posterior = method.believe(Object.fromEntries(believed), 1);
        return grade(
          question,
          answerFrom(worldsIn(posterior, randomLcg(index)), method, question),
          key,
          width,
        ).score;
      });
    const right = scoreWith((index) => questions[index].parameters);
    expect(right).toBeGreaterThan(0.9);
    expect(
      scoreWith((index) => questions[(index + 10) % questions.length].parameters),
    ).toBeLessThan(right - 0.08);
  });

  test('no hidden parameter reaches an agent: until a result differs, two worlds give the same prompts', async () => {
    for (const kind of ['observer', 'actor', 'simple-world-model', 'ace']) {
      const episodes = await play(
        { agent: { kind, model: NO_MODEL } },
        { sequences: 4 },
        playScience,
      );
      const byOpening = new Map();
      for (const { events } of episodes) {
        const [first, ...rest] = foldSteps(events);
        const secrets = Object.values(first.truth.parameters).filter(
          (value) => !Number.isInteger(value * 100),
        );
        const prompts = [first, ...rest].flatMap(({ calls }) =>
          calls.map(({ request }) => request.system + request.user),
        );
        for (const secret of kind === 'ace' ? secrets : [])
          expect(prompts.join()).not.toContain(`: ${secret}`);
        const [{ request } = {}] = first.calls;
        expect(request).toEqual(byOpening.get(first.observation.text) ?? request);
        byOpening.set(first.observation.text, request);
      }
      expect(byOpening.size).toBeLessThan(episodes.length);
    }
  });

  test('what a question tells an agent does not depend on the hidden parameters', () => {
    const questionsOf = (disturbances) => {
      const played = createScienceWorld(taskOf({ disturbances }));
      return played
        .solve()
        .map((action) => (played.act(action, undefined), played.look().observation));
    };
    expect(questionsOf({ change: SCIENCES[world].disturbances.change.size })).toEqual(
      questionsOf({}),
    );
  });

  test('no question of an episode repeats another, or its opposite', () => {
    for (const seed of range(30)) {
      const played = createScienceWorld(taskOf({ seed: String(seed) }));
      const gists = played.solve().flatMap((action) => {
        const { question } = played.look().observation.state;
        played.act(action, undefined);
        return question ? gistOf(question) : [];
      });
      expect(new Set(gists).size).toBe(10);
    }
  });

  test('on the hard setting one episode settles less, and a memory makes up for it', async () => {
    const scoreOf = async (memory, fields) => {
      const arm = { agent: { kind: 'simple-world-model', priorStrength: 1 }, memory };
      const episodes = await play(arm, { episodes: 8, sequences: 6, ...fields });
      expect(
        episodes
          .flatMap(({ events }) => events)
          .filter(({ feedback }) => feedback?.valid === false),
      ).toEqual([]);
      return meanScore(episodes.filter(({ summary }) => summary.task.position > 4));
    };
    const hard = await scoreOf('none', { difficulty: 'hard' });
    expect(hard).toBeLessThan(await scoreOf('none'));
    expect(await scoreOf('hierarchical', { difficulty: 'hard' })).toBeGreaterThan(hard + 0.02);
  });

  test.each([
    [1, 'standard'],
    [WORLD_VERSION, 'standard'],
    [WORLD_VERSION, 'hard'],
  ])('a change to its scores comes with a new version: %i, %s', (version, difficulty) => {
    const played = createScienceWorld(taskOf({ version, difficulty }));
    const random = Random.seeded('version');
    range(10).forEach(() =>
      played.act(random.choice(played.briefing.actions.slice(0, -1)), undefined),
    );
    const record = played
      .solve()
      .map((action) => [played.look(), played.act(action, undefined).feedback]);
    expect(hashOf(record)).toMatchSnapshot();
  });
});
