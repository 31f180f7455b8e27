import { expect, test } from '../e2e/fixtures';
import { show } from './measure';

test('what delta updates save at SC 40', async ({ model, lab }) => {
  const written = {};
  for (const update of ['full', 'delta']) {
    const id = await lab.finish(
      model.spec({ sc: [40], dd: [1, 2, 4, 6], episodes: 5 }, {}, { update }),
    );
    written[update] = { updates: 0, all: 0 };
    for (const episode of await lab.episodes(id)) {
      expect(episode.accuracy).toBe(1);
      for (const { name, reply } of (await lab.events(id, episode.id)).filter(
        ({ type }) => type === 'call',
      )) {
        written[update].all += reply.text.length;
        if (name === 'update') written[update].updates += reply.text.length;
      }
    }
  }
  const share = (part) => `${((100 * written.delta[part]) / written.full[part]).toFixed(1)}%`;
  show('delta against full, characters of updates', share('updates'), 'at most 20%');
  show('the same over all three calls', share('all'));
});
