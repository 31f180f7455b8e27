/** A small file that travels in a link, gzipped and in base64url. */
import { InputError } from '../../../engine/core/schema/errors';

/** Mail and chat programs cut links that are much longer. */
const MAX_CHARACTERS = 16_000;

export async function packed(file: File): Promise<string> {
  const stream = file.stream().pipeThrough(new CompressionStream('gzip'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if (bytes.length > 0.75 * MAX_CHARACTERS)
    throw new InputError('This is too large to travel in a link. Export it, and send the file.');
  return btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}

export async function unpacked(data: string, name: string): Promise<File> {
  if (data.length > MAX_CHARACTERS)
    throw new InputError(
      `A file in a link may have at most ${MAX_CHARACTERS.toLocaleString('en')} characters.`,
    );
  try {
    const text = atob(data.replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = new Blob([Uint8Array.from(text, (one) => one.charCodeAt(0))]);
    const stream = bytes.stream().pipeThrough(new DecompressionStream('gzip'));
    return new File([await new Response(stream).blob()], name);
  } catch {
    throw new InputError('The file in this link is damaged. The link may have been cut short.');
  }
}
