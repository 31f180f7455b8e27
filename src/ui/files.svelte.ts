import type { ImportResult } from '../engine/studies/schema/files';
import { lab } from '../workers/client';
import { Attempt } from './async.svelte';
import { go, route, to } from './router.svelte';

export function download(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function chooseFiles(take: (files: File[]) => void, accept = ''): void {
  const picker = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: true,
    accept,
  });
  picker.addEventListener('change', () => take([...(picker.files ?? [])]));
  picker.click();
}

export async function downloadBackup(): Promise<void> {
  download(await lab.backup());
}

/** The one import that the page shows, however its files arrived. */
class Importer extends Attempt {
  progress = $state(0);
  result = $state.raw<ImportResult>();
  /** Where the user was when it ended, or was then taken. */
  private shownAt = '';

  /** A set of traces that comes alone is opened, and with `opens` so is anything else, unless the user has moved on. */
  take(files: File[], { opens = false } = {}): Promise<void> {
    [this.progress, this.result] = [0, undefined];
    const placeNow = (): string => (opens ? route.hash : route.path);
    const place = placeNow();
    return this.run(async () => {
      this.result = await lab.importFiles(files, (share) => (this.progress = share));
      const { imported } = this.result;
      const [only = imported[0], ...others] = imported.filter(({ kind }) => kind !== 'rules');
      const isAlone = only && others.length === 0;
      if (isAlone && (opens || only.kind === 'traces') && placeNow() === place) go(to.item(only));
      this.shownAt = location.hash;
    });
  }

  /** What came of an import does not follow the user from screen to screen. */
  noteArrival(): void {
    if (location.hash !== this.shownAt) this.dismiss();
  }

  choose(): void {
    chooseFiles((files) => void this.take(files));
  }

  dismiss(): void {
    [this.result, this.error] = [undefined, undefined];
  }
}

export const importer = new Importer();
