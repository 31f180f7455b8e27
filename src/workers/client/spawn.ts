import type { DeskApi } from '../desk/worker';
import deskUrl from '../desk/worker?worker&url';
import type { RunnerApi } from '../runner/worker';
import runnerUrl from '../runner/worker?worker&url';
import { spawn, type Spawned } from '../spawn';

export const desk = spawn<DeskApi>(deskUrl, 'desk').call;

export function spawnRunner(): Spawned<RunnerApi> {
  return spawn<RunnerApi>(runnerUrl, 'runner');
}
