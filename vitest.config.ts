import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'conformance/**/*.test.ts'],
    setupFiles: ['test/setup.ts'],
    testTimeout: 60_000,
    pool: 'threads',
    maxWorkers: '100%',
    // Loading the engine anew for each file would take a third of the time. The setup empties the store instead.
    isolate: false,
  },
});
