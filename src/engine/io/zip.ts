/** Reads a zip's members one at a time. fflate's own reader gives neither zstd nor a size limit. */
import { Inflate } from 'fflate';
import { Decompress } from 'fzstd';
import { InputError } from '../core/schema/errors';

export interface Member {
  name: string;
  method: number;
  crc: number;
  packed: number;
  size: number;
  offset: number;
}

const METHODS = { stored: 0, deflate: 8, zstd: 93 };
const SIGNATURES = { end: 0x06054b50, locator64: 0x07064b50, member: 0x02014b50 };
const [END_BYTES, LOCATOR_BYTES, LONGEST_COMMENT] = [22, 20, 0xffff];
const IN_ZIP64 = 0xffffffff;
const MAX_DIRECTORY_BYTES = 64e6;
/** Small, so that a member that lies about its size is stopped early. */
const PUSH_BYTES = 16_384;
const MAX_ZSTD_WINDOW = 2 ** 27;

const DAMAGED_ZIP = 'The zip archive is damaged or cut short.';

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = (byte >>> 1) ^ (byte & 1 ? 0xedb88320 : 0);
  return byte;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++)
    crc = (crc >>> 8) ^ (CRC_TABLE[(crc ^ (bytes[i] ?? 0)) & 0xff] ?? 0);
  return ~crc >>> 0;
}

async function viewOf(file: Blob, start: number, length: number): Promise<DataView<ArrayBuffer>> {
  return new DataView(await file.slice(start, start + length).arrayBuffer());
}

/** Reading past a view's end, and any fault of a decoder, means damage. */
async function orDamaged<T>(work: () => Promise<T>): Promise<T> {
  return work().catch((error: unknown) => {
    throw error instanceof InputError ? error : new InputError(DAMAGED_ZIP);
  });
}

async function directoryOf(file: Blob): Promise<DataView<ArrayBuffer>> {
  const reach = END_BYTES + LOCATOR_BYTES + LONGEST_COMMENT;
  const tail = await viewOf(file, Math.max(0, file.size - reach), reach);
  let end = tail.byteLength - END_BYTES;
  while (tail.getUint32(end, true) !== SIGNATURES.end) end--;
  let [size, offset] = [tail.getUint32(end + 12, true), tail.getUint32(end + 16, true)];
  const locator = end - LOCATOR_BYTES;
  if (locator >= 0 && tail.getUint32(locator, true) === SIGNATURES.locator64) {
    const wide = await viewOf(file, Number(tail.getBigUint64(locator + 8, true)), 56);
    [size, offset] = [Number(wide.getBigUint64(40, true)), Number(wide.getBigUint64(48, true))];
  }
  if (size > MAX_DIRECTORY_BYTES) throw new InputError('The zip archive has too many members.');
  return viewOf(file, offset, size);
}

/** Takes the sizes that did not fit 32 bits from a member's extra fields. */
function widen(member: Member, view: DataView, start: number, end: number): void {
  for (let at = start; at < end; at += 4 + view.getUint16(at + 2, true)) {
    if (view.getUint16(at, true) !== 1) continue;
    const wide = (['size', 'packed', 'offset'] as const).filter((key) => member[key] === IN_ZIP64);
    wide.forEach(
      (key, index) => (member[key] = Number(view.getBigUint64(at + 4 + 8 * index, true))),
    );
  }
}

/** By name. Of two with one name, the later stands. */
export function membersOf(file: Blob): Promise<Map<string, Member>> {
  return orDamaged(async () => {
    const view = await directoryOf(file);
    const members = new Map<string, Member>();
    for (let at = 0; at < view.byteLength;) {
      const short = (field: number): number => view.getUint16(at + field, true);
      const long = (field: number): number => view.getUint32(at + field, true);
      if (long(0) !== SIGNATURES.member) throw new InputError(DAMAGED_ZIP);
      const member = {
        name: new TextDecoder().decode(new Uint8Array(view.buffer, at + 46, short(28))),
        method: short(10),
        crc: long(16),
        packed: long(20),
        size: long(24),
        offset: long(42),
      };
      const extra = at + 46 + short(28);
      widen(member, view, extra, extra + short(30));
      members.set(member.name, member);
      at = extra + short(30) + short(32);
    }
    return members;
  });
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

/** Never holds more than the size that the member declares. */
export function unpack(file: Blob, member: Member): Promise<Uint8Array<ArrayBuffer>> {
  return orDamaged(async () => {
    const { method, offset, size } = member;
    if (!Object.values(METHODS).includes(method))
      throw new InputError(`Zip method ${method} is not read, only deflate and zstd.`);
    const header = await viewOf(file, offset, 30);
    const start = offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
    const packed = new Uint8Array((await viewOf(file, start, member.packed)).buffer);
    if (method === METHODS.zstd && zstdWindowOf(packed) > MAX_ZSTD_WINDOW)
      throw new InputError('Its zstd window is larger than the limit of 128 MB.');

    const bytes = new Uint8Array(size);
    let filled = 0;
    const fill = (piece: Uint8Array): void => {
      if (filled + piece.length > size)
        throw new InputError('It unpacks to more than the size that it declares.');
      bytes.set(piece, filled);
      filled += piece.length;
    };
    const Decoder = method === METHODS.zstd ? Decompress : Inflate;
    const decoder = method === METHODS.stored ? { push: fill } : new Decoder(fill);
    for (let at = 0; at < packed.length; at += PUSH_BYTES)
      decoder.push(packed.subarray(at, at + PUSH_BYTES), at + PUSH_BYTES >= packed.length);
    if (filled < size || crc32(bytes) !== member.crc) throw new InputError(DAMAGED_ZIP);
    return bytes;
  });
}
