/** A logged episode as events. What the log does not record stays unknown. */
import { rollups } from 'd3';
import type { ActEvent, EpisodeEvent } from '../../../../core/schema/events';
import type { Json, JsonObject } from '../../../../core/schema/json';
import { diff } from '../../../../core/schema/patch';
import { inWords } from '../../../../core/schema/words';
import { fieldOf } from '../../../../playbook/formats/beliefs';
import type {
  ScienceQuestion,
  ScienceBelief,
  ScienceTruth,
  ScienceView,
  Trial,
} from '../../schema/science';
import { resultText } from '../../worlds/world';
import type { LoggedEpisode } from './records';

export function trialsOf({ steps }: LoggedEpisode): Trial[] {
  return steps.flatMap(({ action, result }) => (action === null ? [] : { action, result }));
}

/** A runner log's ground truth, under the names that the worlds here use. */
function finalStateOf({ world, finalState: logged }: LoggedEpisode): JsonObject {
  const { available_compounds: compounds, switch_position: position } = logged;
  const stock = Array.isArray(compounds)
    ? Object.fromEntries(rollups(compounds, ({ length }) => length, inWords))
    : undefined;
  const state = {
    hot_pot: { power: logged.stove_power, temperature: logged.actual_temp },
    switch_light: { switchOn: position && position === 'on', stuck: logged.faulty_relay },
    chem_tile: { heat: logged.temperature, stock },
  }[world];
  const known = Object.entries({ ...state, time: logged.time }).filter(
    ([, value]) => value !== undefined,
  );
  return known.length > 0 ? { ...(Object.fromEntries(known) as JsonObject), logged } : {};
}

/** Only the wiring is a parameter here. The rest, such as one rate for all powers, is kept as logged. */
function beliefOf(logged: JsonObject, surprisal: number | null): ScienceBelief {
  const chance = fieldOf(logged.wiring_probs, 'layout_B');
  const isChance = typeof chance === 'number' && chance >= 0 && chance <= 1;
  return {
    estimates: isChance ? { inverted: { mean: chance, sd: Math.sqrt(chance * (1 - chance)) } } : {},
    surprisal,
    logged,
  };
}

/** It was answered in free text, which is as a choice with no options to choose from. */
function questionOf(asked: LoggedEpisode['answers'][number] | undefined): ScienceQuestion | null {
  if (!asked) return null;
  return { type: asked.query_type, text: asked.query, about: {}, form: 'choice', options: [] };
}

/** How things stood after some number of steps, counting answers. */
function sceneAfter(
  episode: LoggedEpisode,
  done: number,
): { truth: ScienceTruth; view: ScienceView; text: string } {
  const { steps, answers, score } = episode;
  const latest = steps[Math.min(done, steps.length) - 1];
  const opening = steps[0]?.action === null ? steps[0].result : {};
  const question = questionOf(answers[done - steps.length]);
  const seen = done > steps.length ? '' : resultText(latest?.result ?? opening);
  const state = {
    time: latest?.result.time ?? 0,
    ...(done >= steps.length && finalStateOf(episode)),
  };
  return {
    truth: {
      parameters: {},
      state,
      key: null,
      score: done === steps.length + answers.length ? score : null,
    },
    view: {
      opening,
      trials: trialsOf({ ...episode, steps: steps.slice(0, done) }),
      actionsLeft: Math.max(0, steps.length - done),
      question,
    },
    text:
      [seen, question?.text].filter(Boolean).join('\n') ||
      (done === 0 ? 'The log does not record what was seen first.' : ''),
  };
}

function actsOf({
  steps,
  answers,
}: LoggedEpisode): Pick<ActEvent, 'action' | 'claims' | 'measures'>[] {
  return [
    ...steps.map(({ action, thought }) => ({
      action: action ?? 'no action',
      ...(thought && { claims: { thought } }),
      measures: { labels: [] },
    })),
    ...answers.map(({ query_type: type, agent_answer: text, confidence, score }) => {
      const isStated = typeof confidence === 'number';
      return {
        action: { tool: 'answer', args: { text: text ?? '' } },
        ...(isStated && { claims: { confidence } }),
        measures: {
          score,
          grade: { type, ...(isStated && { forecast: [confidence, score] as [number, number] }) },
          labels: [],
        },
      };
    }),
  ];
}

/** From `start` to the last belief. */
export function transcribe(episode: LoggedEpisode): EpisodeEvent[] {
  const { steps, finalBeliefs, totals } = episode;
  let scene = sceneAfter(episode, 0);
  let belief: Json = null;
  const observation = { text: scene.text, state: diff(null, scene.view) };
  const events: EpisodeEvent[] = [{ type: 'start', briefing: '', truth: scene.truth, observation }];

  function believe(logged: JsonObject | undefined, surprisal: number | null = null): void {
    if (!logged || Object.keys(logged).length === 0) return;
    const next = beliefOf(logged, surprisal);
    events.push({ type: 'belief', belief: diff(belief, next) });
    belief = next;
  }

  const acts = actsOf(episode);
  if (acts.length === 0) believe(finalBeliefs);
  for (const [index, act] of acts.entries()) {
    const next = sceneAfter(episode, index + 1);
    events.push({
      type: 'act',
      ...act,
      feedback: { valid: true, reason: '', missing: [] },
      // The log has only totals, which the last step carries.
      ...(totals && index === acts.length - 1 && { logged: totals }),
      truth: diff(scene.truth, next.truth),
      observation: { text: next.text, state: diff(scene.view, next.view) },
    });
    scene = next;
    believe(
      index >= steps.length - 1 ? finalBeliefs : steps[index]?.beliefs,
      steps[index]?.surprisal,
    );
  }
  return events;
}
