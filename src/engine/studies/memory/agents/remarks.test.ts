import { expect, test } from 'vitest';
import { resume, run, useBench } from '../../../../../test/lab';
import { NO_MODEL, playSpec } from '../../../../../test/play';
import { playScience } from '../../../../../test/scientist';
import { updateRun } from '../../../../store/runs';
import { hashOf } from '../../../core/hash';
import { readReply } from '../../../models/parsing';
import { PROMPT_HASHES } from './prompts';
import { actReply } from './replies';

const bench = useBench();

/** As stored by a run that asks for a thought. */
const THOUGHT_PROMPTS = {
  priors: '7df159989a507900210e925e105e7163e9ef2665d892a2242bb767fe6b90496f',
  act: '952131a808edd8c2ea296847572977b7e468ddc138d69ac9f9b8540d44ef869f',
  probability: '1c96b679d57da5c5954c3351f3291c0c55ea46a6b06b713a20e5f4e5b3182b46',
  choice: '81193db246f65d2c89504ffb2fba018bfd1ef7b2aba653613555bc4cfb256ada',
  number: '2536d8d85165abe35b13ab7de7216feb763ab5176dfffef3acde6e8c23e58bdc',
  reflect: 'a62a62c563189fa57d93ed59cb98183fddcc4515cad97643c324407c5ca1b5a7',
  curate: '5ca4d1e2fca8a40d64c1bf205a87e1ce44e03d36048a6c22a5038b3bfa09a22b',
};
const aceOn = (model) => ({
  study: 'memory',
  sequences: 1,
  episodes: 2,
  arms: [{ agent: { kind: 'ace', model } }],
});

/** Every request of a run with reply schemas, in which bad replies also draw second tries. */
async function requestsOf(world, versions) {
  const requests = [];
  const answer = (request, call, step) => {
    requests.push(request);
    if (!['act', 'answer'].includes(call)) return playScience(request);
    return step % 2 ? '{"thought":1}' : '{"explanation":1}';
  };
  await playSpec({ ...aceOn({ ...NO_MODEL, structuredOutput: true }), world }, answer, {
    versions,
  });
  return requests;
}

test.each([
  ['hot_pot', 'b26936327ede646c72654d73ee71f9b21cf981594fcf85b4e2fba3754b99492c'],
  ['switch_light', '787d9f5aad93ad891877402a694296d0ff78148a3d8e892d3aab7fc8b3d6c145'],
  ['chem_tile', 'ec4eb06c985e3fb564eaab7015e9c855fe8ea63b9a2cfaafedbdde3ff6790905'],
])(
  'in %s a new run asks for an explanation, and an old one sends what it always did',
  async (world, hash) => {
    const sent = JSON.stringify(await requestsOf(world, undefined));
    expect(sent).toContain('explanation');
    expect(sent).not.toContain('thought');
    expect(hashOf(await requestsOf(world, { world: 1, prompts: THOUGHT_PROMPTS }))).toBe(hash);
  },
);

test.each([
  ['as it was stored', THOUGHT_PROMPTS],
  ['after other changed prompts were accepted', { ...THOUGHT_PROMPTS, ...PROMPT_HASHES }],
])('a run that began with a thought goes on with it, %s', async (_, prompts) => {
  const { id, versions } = await run({ ...aceOn(bench.model.model), budgetUsd: 0 });
  await updateRun(id, { versions: { ...versions, world: 1, prompts } });
  expect((await resume(id, { budgetUsd: null })).status).toBe('done');
  const sent = bench.model.calls.map(({ user }) => user).join();
  expect(sent).toContain('"thought"');
  expect(sent).not.toContain('"explanation"');
});

test.each(['explanation', 'thought'])('asked for "%s", either key is read', (asked) => {
  const read = (reply) =>
    readReply({ text: JSON.stringify(reply), capped: false }, actReply(asked, true));
  for (const key of ['explanation', 'thought']) {
    const value = { thought: 'Why.', action: 'wait(1)' };
    expect(read({ [key]: 'Why.', action: 'wait(1)' })).toEqual({ reading: 'clean', value });
    expect(read({ [key]: 'Why.', action: 'wait(1)', cited: 'a' })).toEqual({
      reading: 'repaired',
      value: { ...value, cited: ['a'] },
    });
    expect(read({ [key]: 3, action: 'wait(1)' }).value.thought).toBeUndefined();
  }
});
