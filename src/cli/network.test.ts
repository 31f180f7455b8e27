import { expect, test } from 'vitest';
import { network as quick, run, useBench } from '../../test/lab';
import { report } from '../workers/query/queries';
import { network } from './network';

const bench = useBench();
const options = { network: { ...network, clock: quick.clock } };

test.each([301, 302, 307, 308])('a %i halts the run, and names where it led', async (status) => {
  const { model } = bench;
  const location = `${model.origin}/v1/messages`;
  model.handle = (call) => call.send(status, '', { location });
  const { halt } = await run(model.spec(), options);
  expect(halt).toEqual({ cause: 'endpoint', message: expect.stringContaining(location) });
});

test.each([204, 205])('a %i is a bad reply, and no outage', async (status) => {
  const { model } = bench;
  model.handle = (call) => call.send(status, '');
  const { id } = await run(model.spec(), options);
  expect(await report(id)).toMatchObject({
    notScoredBy: { 'provider-error': 1 },
    commonestFault: 'The reply is not what this API returns.',
  });
});
