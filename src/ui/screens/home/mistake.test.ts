import { format } from 'prettier';
import { expect, test } from 'vitest';
import { playSpec } from '../../../../test/play';
import { foldSteps } from '../../../engine/core/schema/steps';
import { MISTAKE_SPEC } from './mistake';

test("Home's episode was played, and its agent refunds the card whose number it has mixed up", async () => {
  const [{ events }] = await playSpec(MISTAKE_SPEC);
  const steps = foldSteps(events).filter(({ act }) => act);
  const { act, truth, belief, observation } = steps.at(-1);
  const { payment_id } = JSON.parse(/^refund_items\((.*)\)$/.exec(act.action)[1]);
  const asked = truth.objects[truth.objects.request_1.props.payment_id].props.ending;
  const cards = Object.entries(truth.objects)
    .filter(([, { type }]) => type === 'payment record')
    .map(([id, { props }]) => ({
      id,
      ending: props.ending,
      believed: belief.objects[id]?.props.ending ?? null,
      isMeant: props.ending === asked,
      isUsed: id === payment_id,
    }));
  expect([steps[0].act.action, act.feedback.valid, cards.length]).toEqual([
    expect.stringMatching(/^get_customer/),
    true,
    2,
  ]);
  expect(cards.find(({ isUsed }) => isUsed)).toMatchObject({ believed: asked, isMeant: false });

  const [, request] = /Request 1: (.*?\.) /.exec(observation.text);
  const story = JSON.stringify({ step: steps.length - 1, request, cards });
  await expect(await format(story, { parser: 'json', printWidth: 100 })).toMatchFileSnapshot(
    './mistake.json',
  );
});
