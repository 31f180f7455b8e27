/** A file from an address that a link names. */
import { InputError } from '../../../engine/core/schema/errors';
import { MAX_FILE_BYTES, TOO_LARGE } from '../../../engine/io/schema/limits';

/** Undefined unless it is a web address with no name or password in it, which could also pose as its host. */
export function addressIn(text: string): URL | undefined {
  if (!URL.canParse(text)) return undefined;
  const url = new URL(text);
  return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

/** Sends no cookie, key or referrer. */
export async function downloadFrom(
  url: URL,
  signal: AbortSignal,
  onBytes: (read: number) => void,
): Promise<File> {
  const explain = (): never => {
    signal.throwIfAborted();
    throw new InputError(
      `The file could not be fetched from ${url.host}. The host may be out of reach, or may not let other sites read its files (CORS). On GitHub, use the file's Raw address. You can also download it, and drop it here.`,
    );
  };
  const response = await fetch(url, {
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
    signal,
  }).catch(explain);
  if (!response.ok)
    throw new InputError(`${url.host} gave no file. It answered HTTP ${response.status}.`);
  if (Number(response.headers.get('content-length')) > MAX_FILE_BYTES)
    throw new InputError(TOO_LARGE);

  let read = 0;
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onBytes((read += chunk.length));
      if (read > MAX_FILE_BYTES) controller.error();
      else controller.enqueue(chunk);
    },
  });
  const blob = await new Response(response.body?.pipeThrough(counting)).blob().catch(() => {
    if (read > MAX_FILE_BYTES) throw new InputError(TOO_LARGE);
    return explain();
  });
  return new File([blob], url.pathname.split('/').at(-1) || url.host);
}
