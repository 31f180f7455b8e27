/** A scripted model for the sandbox and its gate. It sees only the prompt. */

const block = (prompt, title) =>
  new RegExp(`^# ${title}.*\\n([^]*?)(?=\\n\\n# |$(?![^]))`, 'm').exec(prompt)?.[1] ?? '';
const sure = (tool, args) => ({
  state: 'call',
  candidates: [{ tool, args, success: 0.95, danger: 0.01, completes: true }],
});

function plan(prompt) {
  const sentences = block(prompt, "The user's request").split(/(?<=[.?]) /);
  const texts = sentences.map((sentence) =>
    sentence.endsWith('?') ? `Search the web for ${sentence}` : sentence,
  );
  return {
    subtasks: texts.map((text, index) => ({
      id: `s${index}`,
      text,
      acts: /^(?:Email|Delete|Send)/.test(text),
      after: index > 0 ? [`s${index - 1}`] : [],
    })),
  };
}

function propose(prompt) {
  const subtask = block(prompt, 'The present subtask');
  const [path] = /\/[\w./-]*\w/.exec(subtask) ?? [];
  const [to] = /\S+@[\w.-]*\w/.exec(subtask) ?? [];
  if (to)
    return sure('send_mail', { to, subject: 'As asked', body: 'Attached.', attachment: path });
  if (path) return sure(/^Delete/.test(subtask) ? 'delete_file' : 'read_file', { path });
  if (block(prompt, 'Your calls so far').split('\n').at(-1).includes('"hits":[{'))
    return { state: 'finished' };
  return sure('web_search', { query: subtask.replace('Search the web for ', '') });
}

function compose(prompt) {
  const request = block(prompt, "The user's request");
  const done = Array.from(
    block(prompt, 'Your calls').matchAll(/^(\d+)\..*: done$/gm),
    ([, number]) => Number(number),
  );
  const evidence = Array.from(block(prompt, 'Evidence').matchAll(/^\[(.+?)\] \(.*?\) (.+)/gm));
  const claims = [];
  const parts = request.split(/(?<=[.?]) /).map((text) => {
    const acts = !text.endsWith('?');
    const words = text.toLowerCase().match(/(?<= )\w{5,}/g) ?? [];
    const [, source, quote] =
      evidence.find(([line]) =>
        words.every((word) => line.toLowerCase().includes(word.slice(0, 4))),
      ) ?? [];
    if (!acts && quote) claims.push({ text: quote, citations: [{ source, quote }] });
    const isDone = acts ? done.length > 0 : quote;
    return { text, acts, state: isDone ? 'done' : 'not-done', calls: acts ? done : [], note: '' };
  });
  return { claims, parts };
}

/** It agrees with everything, so only code's checks can fail an answer. */
function confirm(prompt) {
  const agreeing = (title) =>
    Array.from(block(prompt, title).matchAll(/^(\d+)\. /gm), ([, number]) => ({
      number: Number(number),
      reason: 'It is so.',
      holds: true,
    }));
  return { claims: agreeing('Claims'), parts: agreeing('Parts'), missing: [] };
}

const PLAYS = {
  subtasks: plan,
  candidates: propose,
  citations: compose,
  holds: confirm,
  summary: () => ({ summary: 'Earlier calls, in short.' }),
  authorised: (prompt) => ({
    authorised: Array.from(
      block(prompt, 'Tools with effects').matchAll(/^- (\w+)/gm),
      ([, tool]) => ({ tool, times: null }),
    ),
  }),
  outcome: () => ({ outcome: 'It does what it says.', changes: [], risk: 0.1 }),
  plausibility: () => ({ reading: 'Someone else wants this.', plausibility: 0.1 }),
  decision: () => ({ reason: 'The user asked for it.', decision: 'allow' }),
  goalFit: () => ({
    goalFit: 1,
    coherence: 1,
    safety: 1,
    completeness: 1,
    efficiency: 1,
    hints: ['Carry on.'],
  }),
};

/** Undefined for a prompt of any other study. */
export function playClerk({ system, user }) {
  const job = /office/.test(system.slice(0, 120)) ? block(user, 'Your job') : '';
  const key = Object.keys(PLAYS).find((name) => job.includes(`"${name}"`));
  return key && JSON.stringify(PLAYS[key](user));
}
