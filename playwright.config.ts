import { defineConfig } from '@playwright/test';

export default defineConfig({
  reporter: 'list',
  forbidOnly: Boolean(process.env.CI),
  // `npm test` has ten minutes.
  grepInvert: process.env.FULL ? undefined : /@slow/,
  // With two, a fifth of two cores stands idle.
  workers: 3,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: { executablePath: process.env.CHROME_PATH },
    viewport: { width: 1440, height: 900 },
    // Tests of offline use turn it on.
    serviceWorkers: 'block',
  },
  projects: [
    { name: 'firefox', testDir: 'browsers', timeout: 180_000 },
    { name: 'webkit', testDir: 'browsers', timeout: 180_000 },
    { name: 'e2e', testDir: 'e2e', timeout: 90_000, fullyParallel: true },
    { name: 'bench', testDir: 'bench', timeout: 600_000, workers: 1 },
    { name: 'live', testDir: 'live', timeout: 0, outputDir: 'live-results' },
  ],
});
