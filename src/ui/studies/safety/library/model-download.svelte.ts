import { lab } from '../../../../workers/client';
import { Attempt } from '../../../async.svelte';

/** The tab's one download, which goes on when the user moves to another screen. */
class ModelDownload extends Attempt {
  progress = $state(0);

  start(): Promise<void> {
    this.progress = 0;
    return this.run(() => lab.downloadEmbeddings((share) => (this.progress = share)));
  }
}

export const modelDownload = new ModelDownload();
