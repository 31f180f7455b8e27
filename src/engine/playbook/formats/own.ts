/** Faultline's own playbook file, which loses nothing. */
import { InputError } from '../../core/schema/errors';
import { check, z } from '../../core/schema/zod';
import { listingJson } from '../../io/json-text';
import { checkEntryCount } from '../schema/library';
import { playbook, type Playbook } from '../schema/playbook';
import type { JsonFormat } from './format';

export const HEADER = { format: 'faultline-playbook', version: 1 } as const;

const playbookFile = z.object({
  format: z.literal(HEADER.format),
  version: z.literal(HEADER.version),
  ...playbook.shape,
});

/** Published as `public/playbook.schema.json`. */
export function jsonSchema(): object {
  const titled = playbookFile.meta({ title: 'Faultline playbook, version 1' });
  return z.toJSONSchema(titled, { io: 'input', unrepresentable: 'any' });
}

export const ownFormat: JsonFormat = {
  recognises: (file) => file.format === HEADER.format,
  read(file) {
    if (typeof file.version === 'number' && file.version > HEADER.version) {
      throw new InputError(
        `The playbook has format version ${file.version}, and this Faultline reads version ${HEADER.version}. A newer Faultline may open it.`,
      );
    }
    if (Array.isArray(file.entries)) checkEntryCount(file.entries.length);
    const { format, version, ...content } = check(playbookFile, file);
    return content;
  },
};

export function writeOwn({ entries, ...rest }: Playbook): string {
  return listingJson({ ...HEADER, ...rest }, 'entries', entries);
}
