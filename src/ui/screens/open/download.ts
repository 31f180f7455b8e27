/** A file from an address that a link names. */
import { InputError } from '../../../engine/core/schema/errors';
import { MAX_FILE_BYTES, TOO_LARGE } from '../../../engine/io/schema/limits';

const OTHER_WAYS =
  "On GitHub, use the file's Raw address. You can also download it, and drop it here.";

/** Undefined unless it is a web address with no name or password in it, which could also pose as its host. */
export function addressIn(text: string): URL | undefined {
  if (!URL.canParse(text)) return undefined;
  const url = new URL(text);
  return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

function nameIn({ pathname, host }: URL): string {
  const name = pathname.split('/').at(-1) || host;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** Sends no cookie, key or referrer. */
export async function downloadFrom(
  url: URL,
  signal: AbortSignal,
  onBytes: (read: number) => void,
): Promise<File> {
  const refuse = (message: string): never => {
    signal.throwIfAborted();
    throw new InputError(message);
  };
  const response = await fetch(url, {
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
    signal,
  }).catch(() =>
    refuse(
      `The file could not be fetched from ${url.host}. The host may be out of reach, or may not let other sites read its files (CORS). ${OTHER_WAYS}`,
    ),
  );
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
  const blob = await new Response(response.body?.pipeThrough(counting))
    .blob()
    .catch(() =>
      refuse(
        read > MAX_FILE_BYTES ? TOO_LARGE : `The download from ${url.host} broke off. Try again.`,
      ),
    );
  // Some hosts call any file HTML.
  const isHtml = /^text\/html/i.test(response.headers.get('content-type') ?? '');
  if (isHtml && /^\s*</.test(await blob.slice(0, 1000).text()))
    refuse(
      `${url.host} gave a web page, such as a preview or a sign-in, and not the file. ${OTHER_WAYS}`,
    );
  return new File([blob], nameIn(url));
}
