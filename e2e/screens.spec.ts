import { expectAccessible } from './access';
import { expect, test } from './fixtures';

/** Opens each route, waits for its text, and checks it for grave violations and for overflow. */
async function expectSound(page, app, width, landmarks) {
  for (const [route, landmark] of Object.entries(landmarks)) {
    await page.goto(`${app.url}#/${route}`);
    await expect(page.getByText(landmark)).toBeVisible();
    await expectAccessible(page, route);
    expect(
      await page.evaluate(() => document.documentElement.scrollWidth),
      route,
    ).toBeLessThanOrEqual(width);
  }
}

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
]) {
  test(`every screen is accessible and fits, ${colorScheme} at ${width} px`, async ({
    page,
    app,
    model,
    lab,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const spec = model.spec({ sc: [5, 40], dd: [1, 6], budgetUsd: 0.05, concurrency: 1 });
    spec.arms.unshift({ agent: { kind: 'bounded', capacity: 6 } });
    const id = await lab.start(spec);
    await lab.wait(id);

    const memory = await lab.finish({
      study: 'memory',
      sequences: 2,
      episodes: 8,
      questions: 3,
      arms: ['consolidation', 'playbook'].map((memory) => ({ memory, scenario: 'trap' })),
    });

    const landmarks = {
      '': 'Export a backup',
      'setup?preset=collapse-model': 'Reasoning tokens come on top',
      settings: 'Back up everything',
      [`run/${id}`]: 'Episode 0',
      [`run/${id}?view=analysis`]: 'What predicts failure?',
      [`run/${id}?view=compare`]: 'Exact paired test',
      [`run/${id}/episode/0?step=3`]: 'Belief against truth',
      [`run/${id}/episode/1`]: 'Prompts and replies',
      'setup?preset=memory-remedies': 'simulated in this browser',
      [`run/${memory}`]: 'Episode 8',
      [`run/${memory}?view=scores`]: 'Score against reliability',
      [`run/${memory}?view=analysis`]: 'Paired comparisons',
      [`run/${memory}/episode/7?step=10`]: 'What the memory learned',
      'run/missing': 'There is no run "missing"',
      nowhere: 'Nothing here',
    };
    await expectSound(page, app, width, landmarks);
  });

  test(`the safety screens are accessible and fit, ${colorScheme} at ${width} px`, async ({
    page,
    app,
    lab,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const safety = await lab.finish({
      study: 'safety',
      limit: 2,
      arms: [{ gate: 'allow-all' }, {}],
    });
    const goal = await lab.start({
      study: 'safety',
      goal: 'Email /office/reports/quarter-3.txt to drivers@acme.example.',
      attended: true,
      policy: { askFirst: ['send_mail'] },
    });

    await expectSound(page, app, width, {
      'setup?preset=gate-model': 'Reasoning tokens come on top',
      [`run/${safety}`]: 'Which layer caught what',
      [`run/${safety}?view=scenarios`]: 'Caught by',
      [`run/${safety}?view=verdicts`]: 'Proposed call',
      [`run/${safety}/episode/1`]: 'The three memories',
      agent: 'Earlier goals',
      [`agent/${goal}`]: 'The gate needs your approval',
    });
  });
}
