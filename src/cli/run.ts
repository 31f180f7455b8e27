/** `faultline run`: the page's runner and studies, with a file in place of the browser's storage. */
import { at } from '../engine/core/random';
import type { Halt } from '../engine/core/schema/halt';
import { modelsOf } from '../engine/models/schema/endpoints';
import { changedCaps } from '../engine/models/schema/ledger';
import type { SavedRun } from '../engine/run/store';
import { totalRun } from '../engine/run/totals';
import { windowWarnings } from '../engine/run/window-check';
import { studyOf } from '../engine/studies';
import type { DecisionsMaterials } from '../engine/studies/audit/decisions/schema/cases';
import type { EpisodeSummary } from '../engine/studies/schema/episode';
import type { AnyRun } from '../engine/studies/schema/run';
import { parseSpec, type Spec } from '../engine/studies/schema/spec';
import { isOwnLibrary, readSpec } from './inputs';
import { hideFromSdks, keysFrom } from './keys';
import { readLibrary } from './library';
import { network } from './network';
import { RUN_HELP, runOptionsOf, type RunOptions } from './options';
import { play } from './play';
import { assertPlayable, casesOf, continuationOf, defaultFileOf, newRunOf } from './prepare';
import { RunFile } from './run-file';
import { EXIT, printJson, say } from './terminal';
import { differenceLines, estimateLine, findingLines, progressLine } from './wording';

/** How to go on after each kind of pause. After any other, the same command will do. */
const REMEDIES: Partial<Record<Halt['cause'], string>> = {
  budget: 'Run the command again with --budget-usd or --budget-tokens.',
  'journal-mismatch': 'Add --restart-unfinished to go on.',
  ask: 'Import the file in the page, and answer there.',
};

interface Inputs {
  spec: Spec;
  library: Awaited<ReturnType<typeof readLibrary>>;
  cases: DecisionsMaterials;
}

async function inputsOf(options: RunOptions): Promise<Inputs> {
  const given = await readSpec(options.spec);
  const spec = parseSpec({ ...given, ...changedCaps(given, options.caps) });
  assertPlayable(spec);
  const own =
    spec.study === 'decisions' && (await isOwnLibrary(options.spec)) ? [options.spec] : [];
  const library = await readLibrary([...options.libraryFiles, ...own]);
  return { spec, library, cases: await casesOf(spec, library) };
}

async function playInto(
  file: RunFile,
  { spec, library, cases }: Inputs,
  options: RunOptions,
): Promise<void> {
  const { store, path } = file;
  const saved = store.hasRun ? await store.load() : undefined;
  const run = saved
    ? continuationOf(saved, spec, cases, path)
    : await newRunOf(spec, library, cases);
  say(run.title);
  if (run.status === 'done' && !options.resumption.retry)
    return say(`This run is finished already. Add --fresh to play it anew.`);

  const [study, keys] = [await studyOf(run), keysFrom(process.env, spec)];
  hideFromSdks(process.env);
  if ('traces' in run.spec) await library.traceSet(run.spec.traces);
  const summaries = saved?.summaries ?? [];
  if (saved) say(`Going on from ${progressLine(totalRun(run, summaries), run.ledger)}.`);
  const forecast = study.forecast(run.spec, run);
  for (const line of differenceLines(run.spec)) say(line);
  say(estimateLine(run, forecast.estimate(summaries, run.ledger.spent)));
  for (const warning of await windowWarnings(run.spec, forecast, keys, network))
    say(`Warning: ${warning}`);
  await file.begin(run);
  await play({ study, store, keys, loadTrace: library.loadTrace }, options.resumption);
}

/** Says what came of the run, and gives the exit code. */
async function conclude(
  { run, summaries }: SavedRun<AnyRun, EpisodeSummary>,
  { json, requiredSuccess = 0 }: RunOptions,
): Promise<number> {
  const study = await studyOf(run);
  const report = study.report(run, summaries, {});
  const successes = study.successOf(run, summaries);
  if (json) printJson(report);
  say(`${progressLine(report, run.ledger)}.\n`);
  for (const line of findingLines(report, successes)) say(line);
  if (report.commonestFault)
    say(
      `\nFaults left some episodes unscored, and --retry plays them again. Most often: ${report.commonestFault}`,
    );

  if (run.halt) {
    say(
      `\nPaused. ${run.halt.message} ${REMEDIES[run.halt.cause] ?? 'The same command goes on from here.'}`,
    );
    return EXIT.paused;
  }
  const short = run.arms
    .map(({ name }, arm) => ({ name, ...at(successes, arm) }))
    .filter(({ n, low }) => (n > 0 ? low : 0) < requiredSuccess);
  for (const { name, n, low } of short)
    say(
      `Below the requirement of ${requiredSuccess}: the lower bound of ${name} is ${n > 0 ? Math.floor(low * 1000) / 1000 : 0}.`,
    );
  return short.length > 0 ? EXIT.belowRequirement : EXIT.done;
}

export async function run(args: string[]): Promise<number> {
  const options = runOptionsOf(args);
  if (options === 'help') {
    console.log(RUN_HELP);
    return EXIT.done;
  }
  const inputs = await inputsOf(options);
  const { spec, cases } = inputs;

  return RunFile.use(
    options.out ?? defaultFileOf(spec, cases),
    options.fresh ?? false,
    async (file) => {
      await playInto(file, inputs, options);
      const saved = await file.store.load();
      // A finished simulation can be had again for nothing, so it is kept only if that was asked for.
      const isKept = options.out || saved.run.status !== 'done' || modelsOf(spec).length > 0;
      if (isKept) await file.save();
      else file.discard();
      const code = await conclude(saved, options);
      if (isKept) say(`The run is in ${file.path}`);
      return code;
    },
  );
}
