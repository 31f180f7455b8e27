/** Reads a zip's members one at a time. This entry point of zip.js has no worker or WebAssembly. */
import {
  configure,
  ERR_INVALID_UNCOMPRESSED_SIZE,
  Reader,
  registerCodec,
  Uint8ArrayWriter,
  ZipReader,
  type DecompressionStreamOptions,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { Decompress } from 'fzstd';
import { InputError } from '../core/schema/errors';

export type Member = FileEntry;

const METHODS = { stored: 0, deflate: 8, zstd: 93 };
/** Room for the largest set of traces and its journal. zip.js holds some kilobytes for each. */
const MAX_MEMBERS = 120_000;
const MAX_DIRECTORY_BYTES = 64e6;
/** Small, since a chunk is inflated whole before a member that lies about its size is stopped. */
const CHUNK_BYTES = 16_384;
const MAX_ZSTD_WINDOW = 2 ** 27;

const DAMAGED = 'The zip archive is damaged or cut short.';
const TOO_MANY = 'The zip archive has too many members.';
const TOO_LONG = 'It unpacks to more than the size that it declares.';

/** Unlike `BlobReader`, keeps to the chunk size. Only the directory is read in one long piece. */
class SliceReader extends Reader<Blob> {
  constructor(private readonly file: Blob) {
    super(file);
    this.size = file.size;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    if (length > MAX_DIRECTORY_BYTES) throw new InputError(TOO_MANY);
    return new Uint8Array(await this.file.slice(start, start + length).arrayBuffer());
  }
}

/** The decoder sets aside whatever window a frame's header asks for. */
function zstdWindowOf(frame: Uint8Array): number {
  const [descriptor = 0, window = 0] = frame.subarray(4, 6);
  const isSingleSegment = (descriptor & 0x20) !== 0;
  if (!isSingleSegment) return 2 ** (10 + (window >> 3));
  const start = 5 + ([0, 1, 2, 4][descriptor & 3] ?? 0);
  const size = frame.subarray(start, start + 2 ** (descriptor >> 6));
  return size.reduceRight((total, byte) => total * 256 + byte, 0);
}

/** Counts its own output, since one chunk can hold hundreds of megabytes. */
class ZstdStream extends TransformStream<Uint8Array, Uint8Array> {
  constructor(_format: string, { uncompressedSize: left = 0 }: DecompressionStreamOptions = {}) {
    let decoder: Decompress | undefined;
    super({
      transform(chunk, output) {
        if (!decoder && zstdWindowOf(chunk) > MAX_ZSTD_WINDOW)
          throw new InputError('Its zstd window is larger than the limit of 128 MB.');
        decoder ??= new Decompress((piece) => {
          if ((left -= piece.length) < 0) throw new InputError(TOO_LONG);
          output.enqueue(piece);
        });
        decoder.push(chunk);
      },
      flush() {
        decoder?.push(new Uint8Array(), true);
        if (left > 0) throw new InputError(DAMAGED);
      },
    });
  }
}

configure({ useWebWorkers: false, chunkSize: CHUNK_BYTES });
registerCodec({ compressionMethod: METHODS.zstd, format: 'zstd', DecompressionStream: ZstdStream });

/** zip.js gives a codec's error as the cause of its own. Any fault without a name means damage. */
function refusalOf(error: unknown): InputError {
  if (error instanceof InputError) return error;
  if (!(error instanceof Error)) return new InputError(DAMAGED);
  if (error.message === ERR_INVALID_UNCOMPRESSED_SIZE) return new InputError(TOO_LONG);
  return refusalOf(error.cause);
}

/** By name. Of two with one name, the later stands. */
export async function membersOf(file: Blob): Promise<Map<string, Member>> {
  const members = new Map<string, Member>();
  let count = 0;
  const entries = new ZipReader(new SliceReader(file)).getEntriesGenerator({
    // A name holds a sample's id, which may be any text, and is never used as a path.
    filenameValidation: 'tolerant',
    onprogress: (_done, total) => void (count = total),
  });
  try {
    for await (const entry of entries) {
      if (count > MAX_MEMBERS) throw new InputError(TOO_MANY);
      if (!entry.directory) members.set(entry.filename, entry);
    }
  } catch (error) {
    throw refusalOf(error);
  }
  return members;
}

/** Stops soon after the size that the member declares. */
export async function unpack(member: Member): Promise<Uint8Array> {
  const { compressionMethod: method, compressedSize, uncompressedSize } = member;
  if (!Object.values(METHODS).includes(method))
    throw new InputError(`Zip method ${method} is not read, only deflate and zstd.`);
  // zip.js has one error for too long and too short.
  if (method === METHODS.stored && compressedSize < uncompressedSize) throw new InputError(DAMAGED);
  return member.getData(new Uint8ArrayWriter(), { checkCrc32: true }).catch((error: unknown) => {
    throw refusalOf(error);
  });
}
