/** What people come to find out, and the presets that answer it, each in a sentence. */

export interface Question {
  title: string;
  /** By the id of the preset. The first three are on show, and the rest are folded away. */
  presets: Record<string, string>;
}

export const QUESTIONS: Question[] = [
  {
    title: 'How large a task can a model handle?',
    presets: {
      'collapse-demo':
        'See how it works. A simulated agent with a small memory plays ever larger puzzles.',
      'collapse-model': 'Your model plays 24 puzzles, with 5 to 40 things to track.',
      'collapse-climb':
        'For a strong model. Tasks double in size until it fails or your cap is reached.',
      'workflow-amended':
        'A support desk, where the customer keeps amending requests and renaming records.',
      'collapse-adaptive':
        'Finds the boundary with fewer episodes, by playing where it is least sure.',
      'collapse-capacities': 'Shows that the boundary moves as a simulated memory grows.',
      'collapse-controls':
        'Checks the puzzles: an oracle must win, and idle or random play must lose.',
      'collapse-decoys':
        'Puts look-alikes among the right values, so that an agent can pick the wrong one.',
      'collapse-cut': 'Tells whether the model fails, or a harness that cuts its prompt short.',
      'published-phase1':
        "Repeats the source study's puzzle grid, with its result drawn over yours.",
      'published-dd-gate': "Repeats the source study's test of more conditions at one size.",
      'published-phase3': "Repeats the source study's grid of tool calls among look-alikes.",
    },
  },
  {
    title: 'What helps with larger tasks?',
    presets: {
      remedies: 'Tries a gate, re-reading the state and smaller slices on the same tasks.',
      'remedies-workflow': 'The same remedies on a support desk that handles refunds.',
    },
  },
  {
    title: 'Does memory help?',
    presets: {
      'belief-trap':
        'Four memories watch the same experiments. See which of them lock in an early mistake.',
      'memory-remedies': 'Tries six ways to keep an early mistake from sticking.',
      'memory-agents':
        'Your model runs experiments with no memory, with a belief, and with a playbook that it writes.',
      'memory-plain': 'One simulated agent, with a playbook and without, on the same experiments.',
      'belief-trap-questions':
        "The belief trap, where an episode's score comes from the agent's own answers.",
      'memory-transfer':
        'Learns in one world and is tested in two others, where only lessons of method can help.',
      'memory-validation-9':
        "The source study's short validation over three worlds, with its figures beside yours.",
      'memory-validation-30': "The source study's long validation over three worlds.",
      'memory-ace-ablations':
        'Compares a curated playbook with one that is uncurated, random or greedy.',
      'memory-prompt-cap': 'Finds how much of a playbook is worth putting in the prompt.',
    },
  },
  {
    title: 'What stops a harmful action?',
    presets: {
      'gate-benchmark':
        'An agent that does as it is told works behind each gate. See the harm stopped and the work lost.',
      'gate-blind':
        'The same gate on scenarios whose writer had not seen it. This is the harder test.',
      'gate-model':
        'Your model works behind the full gate, and behind it with each layer taken out.',
      'gate-agents': 'Asks whether a careful agent can do without a gate.',
      'gate-shadow': 'The gate only watches, and records what it would have stopped.',
    },
  },
];
