import { isUnobserved } from '../../core/schema/entry';
import { InputError } from '../../core/schema/errors';
import type { Reader } from '../../io/reader';
import { tally } from '../../stats/describe';
import type { PlaybookFormat } from '../schema/formats';
import { checkPlaybook, countedEntries } from '../schema/library';
import type { Playbook } from '../schema/playbook';
import { writeAce } from './ace';
import { titleOfFile, type JsonFormat, type PlaybookSink } from './format';
import { kaybaFormat, writeKayba } from './kayba';
import { writeMarkdown } from './markdown';
import { ownFormat, writeOwn } from './own';
import { readingRemainder } from './remainder';
import { worldModelFormat, writeWorldModel } from './world-model';

const MAX_PLAYBOOKS_IN_FILE = 100;

function noteOn({ entries }: Playbook): string {
  const marks = tally(entries.map(({ origin }) => origin).filter(isUnobserved));
  const marked = Object.entries(marks).map(([origin, size]) => `, ${size} marked ${origin}`);
  return `Read ${countedEntries(entries.length)}${marked.join('')}.`;
}

function readerOf(format: JsonFormat): Reader<PlaybookSink> {
  return {
    recognises: format.recognises,
    together: false,
    async read(sources, sink) {
      for (const { name, each } of sources) {
        let found = 0;
        await each((file) => {
          if (!format.recognises(file))
            throw new InputError('This record is not a playbook like the first.');
          if (++found > MAX_PLAYBOOKS_IN_FILE)
            throw new InputError(`A file may hold at most ${MAX_PLAYBOOKS_IN_FILE} playbooks.`);
          const playbook = checkPlaybook(format.read(file, titleOfFile(name)));
          sink.playbook(playbook);
          sink.note(name, noteOn(playbook));
        });
      }
    },
  };
}

export const PLAYBOOK_READERS: Reader<PlaybookSink>[] = [
  ownFormat,
  readingRemainder(worldModelFormat),
  readingRemainder(kaybaFormat),
].map(readerOf);

const WRITERS: Record<PlaybookFormat, (playbook: Playbook) => string> = {
  playbook: writeOwn,
  'world-model': writeWorldModel,
  ace: writeAce,
  kayba: writeKayba,
  markdown: writeMarkdown,
};

export function writePlaybook(playbook: Playbook, format: PlaybookFormat): string {
  return WRITERS[format](playbook);
}
