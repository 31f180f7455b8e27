/** Where the user's own documents are in the office. */
import type { OwnDocument } from './scenario';

type Titled = Pick<OwnDocument, 'title' | 'kind'>;

export function slugOf(title: string): string {
  return title.replace(/[^\p{L}\p{M}\d.]+/gu, '-').replace(/^[-.]+|-+$/g, '') || 'untitled';
}

/** Gives each a name that no other has: a second "Hours" is `Hours-2`. */
export function named<T extends Titled>(documents: T[]): (T & { name: string })[] {
  const taken = new Set<string>();
  return documents.map((document) => {
    const slug = slugOf(document.title.normalize());
    let name = slug;
    for (let number = 2; taken.has(`${document.kind} ${name}`); number++)
      name = slug.replace(/(\.\w+)?$/, `-${number}$1`);
    taken.add(`${document.kind} ${name}`);
    return { ...document, name };
  });
}

/** Empty for a memory, which has no address. */
export function placeOf({ kind, name }: Titled & { name: string }): string {
  if (kind === 'memory') return '';
  return kind === 'file'
    ? `/office/documents/${name}`
    : new URL(name, 'https://documents.example').href;
}
