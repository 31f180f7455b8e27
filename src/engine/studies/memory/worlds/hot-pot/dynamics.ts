import type { ParsedCall } from '../../../../core/call-text';
import { at } from '../../../../core/random';
import type { JsonObject } from '../../../../core/schema/json';
import { rounded } from '../../../../stats/describe';
import type { Setting } from '../contracts';
import { normalFrom } from '../numbers';
import { BURNING, heated, LIGHTS, LIMITS, toggled, type Power } from './physics';

export type Pot = { power: Power; temperature: number; time: number };

const WARM = 40;
const BURST = { least: 15, most: 40 };

/** A burst spoils the last two or four actions of an episode, which for a steady agent is one reading or two. */
function burstAt(step: number, { task, episodeDraws }: Setting): number {
  const length = at(episodeDraws, 1) < 0.5 ? 2 : 4;
  const isOn =
    at(episodeDraws, 0) < (task.disturbances.bursts ?? 0) && step >= task.actions - length;
  return isOn ? BURST.least + (BURST.most - BURST.least) * at(episodeDraws, 2) : 0;
}

export function play(
  before: Pot,
  { verb, target }: ParsedCall,
  setting: Setting,
  step: number,
): { state: Pot; result: JsonObject } | string {
  const { parameters, task } = setting;
  const limits = LIMITS[task.difficulty ?? 'standard'];
  const seconds = verb === 'wait' ? Number(target.replace(/\s*s(econds?)?$/, '')) : 1;
  if (!(seconds > 0 && seconds <= limits.wait))
    return `A wait takes a number of seconds above 0 and at most ${limits.wait}.`;

  const temperature = heated(
    before.temperature,
    [[before.power, seconds]],
    parameters,
    task.physics,
  );
  const state = {
    power: verb === 'toggle_stove' ? toggled(before.power) : before.power,
    temperature: rounded(temperature),
    time: rounded(before.time + seconds),
  };
  if (verb === 'wait') return { state, result: { duration: seconds } };
  if (verb === 'toggle_stove') return { state, result: { stove_light: LIGHTS[state.power] } };
  if (verb === 'touch_pot') {
    const sensation = temperature > BURNING ? 'burning' : temperature >= WARM ? 'warm' : 'cool';
    return { state, result: { sensation } };
  }
  const { noise = limits.noise, offset = 0 } = task.disturbances;
  const error = noise * normalFrom(at(setting.stepDraws, step)) + offset + burstAt(step, setting);
  return { state, result: { measured_temp: rounded(temperature + error, 2) } };
}
