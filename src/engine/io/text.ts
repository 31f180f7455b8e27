import { InputError } from '../core/schema/errors';
import { MAX_FILE_BYTES, TOO_LARGE } from './schema/limits';

export const LINE_BREAK = /\r\n?|\n/;

async function* chunksOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

/** By four bytes, since a table may begin with the letters PK. */
export async function isZip(file: Blob): Promise<boolean> {
  return ['PK\x03\x04', 'PK\x05\x06'].includes(await file.slice(0, 4).text());
}

/** A file's text, piece by piece: gunzipped if need be, in UTF-8 or marked UTF-16, without a BOM. */
export async function* textOf(file: Blob, onBytes: (read: number) => void): AsyncGenerator<string> {
  if (file.size > MAX_FILE_BYTES) throw new InputError(TOO_LARGE);
  if (await isZip(file))
    throw new InputError('This is a zip archive. Unpack it, and drop the files inside.');
  const magic = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isGzip = magic[0] === 0x1f && magic[1] === 0x8b;

  let [read, unpacked] = [0, 0];
  const counting = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
    transform(chunk, controller) {
      onBytes((read += chunk.length));
      controller.enqueue(chunk);
    },
  });
  const bytes = file.stream().pipeThrough(counting);
  let decoder: TextDecoder | undefined;
  const decode = (chunk?: Uint8Array): string => {
    decoder ??= new TextDecoder(encodingOf(chunk ?? magic), { fatal: true });
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw new InputError('This is not UTF-8 or UTF-16 text.');
    }
  };

  try {
    for await (const chunk of chunksOf(
      isGzip ? bytes.pipeThrough(new DecompressionStream('gzip')) : bytes,
    )) {
      if ((unpacked += chunk.length) > MAX_FILE_BYTES) throw new InputError(TOO_LARGE);
      yield decode(chunk);
    }
  } catch (error) {
    if (error instanceof InputError || !isGzip) throw error;
    throw new InputError('The gzip data is damaged or cut short.');
  }
  yield decode();
}
