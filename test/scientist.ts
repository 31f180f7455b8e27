/** A scripted player of the science worlds. It sees only the prompt, as a model would. */

const block = (prompt, title) =>
  new RegExp(`^# ${title}.*\\n([^]*?)(?=\\n\\n# |$(?![^]))`, 'm').exec(prompt)?.[1] ?? '';
const ratesIn = (text) =>
  Object.fromEntries(
    [...text.matchAll(/\[([\w-]+)\].*?On (low|high) power it gains ([\d.]+)/g)].map(
      ([, id, power, rate]) => [power, { id, rate: Number(rate) }],
    ),
  );

/** One power an episode: whichever the playbook lacks. So only a playbook can hold both. */
function act(prompt) {
  const done = block(prompt, 'This episode so far').split('\n').length - 1;
  if (!prompt.includes('heating rate'))
    return { action: done > 0 ? 'finish()' : 'inspect_wires()' };
  const toggles = ratesIn(block(prompt, 'Your playbook')).high ? 1 : 2;
  const plan = [
    ...Array(toggles).fill('toggle_stove()'),
    'measure_temp()',
    'wait(59)',
    'measure_temp()',
  ];
  return { explanation: 'Measure, wait, measure.', action: plan[done] ?? 'finish()' };
}

function answer(prompt) {
  const implied = block(prompt, 'The answer that your belief implies');
  if (implied) return JSON.parse(implied);
  const job = block(prompt, 'Your job');
  if (job.includes('"probability"')) return { probability: 0.5 };
  if (job.includes('"choice"')) return { choice: 1, confidence: 0.3 };

  const [question, rates] = [block(prompt, 'Question'), ratesIn(block(prompt, 'Your playbook'))];
  const spells = [...question.matchAll(/(\d+) s on (low|high)/g)];
  if (!spells.every(([, , power]) => rates[power])) return { value: 50, sd: 24 };
  const start = Number(/read ([\d.]+) °C/.exec(question)?.[1] ?? 20);
  const value = spells.reduce(
    (total, [, seconds, power]) => total + seconds * rates[power].rate,
    start,
  );
  return { value, sd: 1, cited: spells.map(([, , power]) => rates[power].id) };
}

function reflect(prompt) {
  const log = block(prompt, 'This episode');
  const [first, second] = [...log.matchAll(/measured_temp: (-?[\d.]+)/g)].map(([, value]) =>
    Number(value),
  );
  const rate = ((second - first) / 60).toFixed(2);
  const measured =
    second === undefined
      ? []
      : [`On ${log.includes('bright') ? 'high' : 'low'} power it gains ${rate} °C a second.`];
  return {
    insights: [
      ...measured,
      'The label misleads.',
      'A long wait between two readings beats the noise of the thermometer.',
      'Touch tells little.',
    ],
  };
}

function curate(prompt) {
  const known = ratesIn(block(prompt, 'Your playbook'));
  const changes = block(prompt, 'Insights')
    .split('\n')
    .slice(0, 2)
    .map((text) => {
      const { id } = known[/^On (low|high)/.exec(text)?.[1]] ?? {};
      return id ? { op: 'update', id, text } : { op: 'add', section: 'facts', text };
    });
  return { changes };
}

export const isScience = (prompt) => prompt.startsWith('# This world');

export function playScience({ user: prompt }) {
  const job = block(prompt, 'Your job');
  if (job.includes('"priors"'))
    return JSON.stringify({ priors: { low: { mean: 5, sd: 0.01 }, high: { mean: 6, sd: 0.01 } } });
  const play = job.includes('"insights"')
    ? reflect
    : job.includes('"changes"')
      ? curate
      : job.includes('"action"')
        ? act
        : answer;
  return JSON.stringify(play(prompt));
}
