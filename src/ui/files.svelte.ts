import type { ImportResult } from '../engine/studies/schema/files';
import { lab } from '../workers/client';
import { Attempt } from './async.svelte';
import { go, to } from './router.svelte';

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

  take(files: File[]): Promise<void> {
    [this.progress, this.result] = [0, undefined];
    return this.run(async () => {
      this.result = await lab.importFiles(files, (share) => (this.progress = share));
      const [only, ...others] = this.result.imported.filter(({ kind }) => kind !== 'rules');
      if (only?.kind === 'traces' && others.length === 0) go(to.audit(only.id));
    });
  }

  choose(): void {
    chooseFiles((files) => void this.take(files));
  }

  dismiss(): void {
    [this.result, this.error] = [undefined, undefined];
  }
}

export const importer = new Importer();
