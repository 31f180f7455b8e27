/** Opens Inspect's `.eval`, a zip with one member for each sample. */
import { sum } from 'd3';
import { InputError } from '../../core/schema/errors';
import type { JsonObject } from '../../core/schema/json';
import type { Source } from '../../io/reader';
import { FileError, parseRecord, type Listener } from '../../io/source';
import { Splitter } from '../../io/splitter';
import { membersOf, unpack, type Member } from '../../io/zip';

const MAX_MEMBER_BYTES = 32e6;
const MAX_TOTAL_BYTES = 4e9;
/** Logs pack some tens of times over. Small archives are exempt, since they can do no harm. */
const MAX_RATIO = 500;
const EXEMPT_BYTES = 64e6;
const SAMPLE = /^samples\/(.*)_epoch_(\d+)\.json$/;
const OWN_MEMBER = /^(?:_journal\/|samples\/|header\.json)/;

function assertNoBomb(members: Member[], file: File): void {
  const large = members.find(({ uncompressedSize }) => uncompressedSize > MAX_MEMBER_BYTES);
  if (large) throw new InputError(`${large.filename} unpacks to more than the limit of 32 MB.`);
  const total = sum(members, ({ uncompressedSize }) => uncompressedSize);
  if (total > MAX_TOTAL_BYTES) throw new InputError('It unpacks to more than the limit of 4 GB.');
  if (total > Math.max(EXEMPT_BYTES, MAX_RATIO * file.size))
    throw new InputError(`It unpacks to more than the limit of ${MAX_RATIO} times its size.`);
}

async function withRecord<T>(
  file: File,
  member: Member,
  use: (record: JsonObject) => T | Promise<T>,
): Promise<T> {
  try {
    const splitter = new Splitter();
    const [record] = [...splitter.feed(new TextDecoder().decode(await unpack(member)))];
    splitter.end();
    if (!record) throw new InputError('Expected a JSON object.');
    return await use(parseRecord(record.text));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new FileError(file.name, `${member.filename.slice(0, 200)}: ${error.message}`);
  }
}

/** As Inspect orders them: by epoch, and then by id. */
function samplesAmong(members: Iterable<Member>): Member[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  return [...members]
    .flatMap((member) => {
      const [, id, epoch] = SAMPLE.exec(member.filename) ?? [];
      return id === undefined ? [] : { member, id, epoch: Number(epoch) };
    })
    .sort((a, b) => a.epoch - b.epoch || compare(a.id, b.id))
    .map(({ member }) => member);
}

/** Null for a zip that is not an Inspect log. */
export async function openEval(file: File, listener: Listener): Promise<Source | null> {
  const members = await membersOf(file).catch(async (error: unknown) => {
    if (OWN_MEMBER.test(await file.slice(30, 50).text())) throw error;
    return new Map<string, Member>();
  });
  // A log that is still being written has no header yet.
  const header = members.get('header.json') ?? members.get('_journal/start.json');
  if (!header) return null;
  const samples = samplesAmong(members.values());
  assertNoBomb([header, ...samples], file);
  return {
    name: file.name,
    first: await withRecord(file, header, (record) => record),
    async each(visit) {
      for (const [index, member] of samples.entries()) {
        await withRecord(file, member, (sample) => visit({ samples: [sample] }));
        listener.onBytes((file.size * (index + 1)) / samples.length);
      }
    },
  };
}
