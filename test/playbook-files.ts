/** A small file of each kind that the playbook and episode readers take. */
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const counted = (value) => ({ value, confidence: 0.3, observation_count: 4 });
const rates = (mean, sd, wrap = counted) => ({
  heating_rate_mean: wrap(mean),
  heating_rate_std: wrap(sd),
});
const typed = (value) => ({ value });

const observation = (name, power, beliefs, more = {}) => ({
  episode_id: name,
  timestamp: '2026-01-05T09:00:00.5',
  score: 0.6,
  beliefs,
  context: { power_setting: power },
  reliability: 'HIGH',
  reason: 'The dial was left alone',
  metadata: { patterns: [], failures: [] },
  ...more,
});

export const worldModel = {
  observations: [
    observation('monday', 'HIGH', rates(2.4312, 0.2113), { bench: { room: 4 } }),
    observation('tuesday', 'MIXED', rates(1.3021, 0.1907), { reliability: 'LOW' }),
    observation('typed', 'HIGH', rates(2.5, 0.2, typed)),
    observation('copied', 'HIGH', rates(2.5, 0.2, typed), { timestamp: 1767603600.25 }),
    observation('flagged', 'LOW', rates(1, 0.2), { metadata: { backfilled: true } }),
    observation('dreamt', 'LOW', rates(1, 0.2), { reliability: 'SYNTHETIC_LOW' }),
    observation('bare', 'LOW', rates(1.1, 0.3, Number), { context: [] }),
  ],
  strategies_and_rules: [
    { content: 'Wait before reading', confidence: 0.9, source_episode: 'typed' },
    { content: 'Wait before reading', confidence: 0.9, source_episode: 'typed' },
  ],
  troubleshooting: [{ content: 'The label misleads', source_episode: 'monday' }],
  context_patterns: ['A dim light means low power'],
  owner: 'kitchen team',
};

const skill = (id, section, content, more = {}) => [
  id,
  { id, section, content, created_at: '2026-01-05T09:00:00+00:00', ...more },
];

export const kayba = {
  skills: Object.fromEntries([
    skill('refunds-00001', 'refunds', 'Look up the order before promising a refund.', {
      helpful: 4,
      harmful: 1,
      neutral: 2,
      embedding: [0.5, -1],
    }),
    skill('tone-00002', 'tone', 'Apologise once, then act.', { evidence: 'Shorter chats' }),
    skill('refunds-00003', 'refunds', 'Always refund.', { status: 'invalid' }),
  ]),
  sections: { tone: ['tone-00002'], refunds: ['refunds-00001', 'refunds-00003'], spare: [] },
  next_id: 3,
  similarity_decisions: { 'refunds-00001,refunds-00003': { decision: 'KEEP' } },
};

const ace = `## RULES
[rul-00001] helpful=3 harmful=1 :: Read the thermometer twice before trusting it.
[rul-00004] helpful=0 harmful=0 :: To find a rate:
    wait(5)

    [first, second] = readings

## FORMULAS

## PITFALLS
[pit-00002] helpful=0 harmful=2 :: Touching the pot tells you little, and may burn.
`;

/** Noise-free readings of a pot that heats at 1.2 °C/s on low and 3 °C/s on high. */
const TRIALS = [
  ['measure_temp()', { measured_temp: 20, time: 1 }],
  ['toggle_stove()', { stove_light: 'dim', time: 2 }],
  ['wait(9)', { duration: 9, time: 11 }],
  ['measure_temp()', { measured_temp: 32, time: 12 }],
  ['wait(3)', { duration: 3, time: 15 }],
  ['measure_temp()', { measured_temp: 36.8, time: 16 }],
  ['toggle_stove()', { stove_light: 'bright', time: 17 }],
  ['wait(9)', { duration: 9, time: 26 }],
  ['measure_temp()', { measured_temp: 68, time: 27 }],
  ['measure_temp()', { measured_temp: 71, time: 28 }],
];

export const memoryEpisode = (name, timestamp, trials = TRIALS) => ({
  episode_id: name,
  timestamp,
  trajectory: {
    observations: trials.map(([, result]) => result),
    actions: trials.map(([action]) => action),
    final_beliefs: rates(1.7, 0.25),
    context_used: '',
  },
  outcome: { score: 0.7 },
});

export const runnerLog = {
  episode_id: 'pot_ace_1',
  environment: 'HotPotLab',
  agent_type: 'a_c_e',
  timestamp: 1767603600,
  steps: TRIALS.map(([action, result], index) => ({
    action,
    observation: result,
    thought: `Thought ${index}`,
    belief_state: { heating_rate_mean: index / 5 },
    surprisal: index === 3 ? 2.25 : 0,
  })),
  test_results: [
    {
      query: 'Is it hot now?',
      query_type: 'interventional',
      agent_answer: 'Yes',
      confidence: 0.9,
      score: 1,
    },
    {
      query: 'What next?',
      query_type: 'planning',
      agent_answer: 'Stir',
      confidence: 0.6,
      score: 0.5,
    },
  ],
  ground_truth: { stove_power: 'high', actual_temp: 71, time: 28 },
  total_input_tokens: 900,
  total_output_tokens: 100,
  playbook: {
    final_playbook: {
      rules: [
        { id: 'a1', content: 'Two toggles reach high power.', helpful_count: 2, harmful_count: 0 },
      ],
      spare: [],
    },
  },
};

const own = {
  format: 'faultline-playbook',
  version: 1,
  title: 'Kitchen notes',
  world: 'hot_pot',
  entries: [
    {
      id: 'obs-00001',
      section: 'observations',
      text: 'On high power the pot gained 2.48 °C a second.',
      origin: 'measured',
      context: 'high power',
      estimates: { high: { mean: 2.48, sd: 0.21 } },
      reliability: { value: 0.85, reason: 'Four readings on one line' },
      score: 0.4,
      from: { name: 'monday' },
    },
    {
      id: '7',
      section: 'advice',
      text: 'Headings look like this:\n## Notes\n[tip-00001] so',
      helpful: 2,
    },
    { id: '__proto__', section: 'constructor', text: '<b>Plain</b> text', origin: 'synthetic' },
    { id: 'old', section: 'advice', text: 'Trust the label.', harmful: 3, retired: true },
  ],
};

export const PLAYBOOK_FILES = {
  playbook: json(own),
  'world-model': json(worldModel),
  ace,
  kayba: json(kayba),
};

export const EPISODE_FILES = {
  played: json(memoryEpisode('monday', '2026-01-05T09:00:00')),
  constructed: json(
    memoryEpisode('typed', '2026-01-05T08:00:00', [
      ['measure_temp()', { measured_temp: 20, time: 0, power_setting: 'HIGH' }],
      ['measure_temp()', { measured_temp: 100, time: 10, power_setting: 'HIGH' }],
    ]),
  ),
  synthetic: json({
    episode_id: 'dreamt',
    is_synthetic: true,
    context: { power_setting: 'HIGH' },
    observations: [4, 8, 12].map((time) => ({ time, measured_temp: 20 + 6 * time })),
    beliefs: rates(6, 0.2, typed),
  }),
  consolidation: json({
    episode_id: 'early',
    timestamp: '2026-01-01T10:00:00',
    score: 80,
    beliefs: rates(1.4, 0.3, Number),
  }),
  'runner-log': json(runnerLog),
};
