import { crc32, deflateRawSync } from 'node:zlib';

/** A valid zstd frame of raw blocks. `samples/` has a log that is really compressed. */
function zstdFrame(bytes) {
  const block = Buffer.alloc(3);
  block.writeUIntLE((bytes.length << 3) | 1, 0, 3);
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58]), block, bytes]);
}

/** `method` is 8 for deflate and 93 for zstd. `size` replaces the true size of each member. */
export function zipOf(
  members,
  { method = 8, size = undefined, pack = method === 8 ? deflateRawSync : zstdFrame } = {},
) {
  const [body, directory] = [[], []];
  const fields = (length, values) => {
    const buffer = Buffer.alloc(length);
    for (const [at, width, value] of values) buffer.writeUIntLE(value, at, width);
    return buffer;
  };
  let offset = 0;
  for (const [path, text] of members) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(text)];
    const packed = pack(bytes);
    const shared = (at) => [
      [at, 2, method],
      [at + 6, 4, crc32(bytes)],
      [at + 10, 4, packed.length],
      [at + 14, 4, size ?? bytes.length],
      [at + 18, 2, name.length],
    ];
    body.push(fields(30, [[0, 4, 0x04034b50], ...shared(8)]), name, packed);
    directory.push(fields(46, [[0, 4, 0x02014b50], ...shared(10), [42, 4, offset]]), name);
    offset += 30 + name.length + packed.length;
  }
  const listed = Buffer.concat(directory);
  const end = fields(22, [
    [0, 4, 0x06054b50],
    [8, 2, members.length],
    [10, 2, members.length],
    [12, 4, listed.length],
    [16, 4, offset],
  ]);
  return Buffer.concat([...body, listed, end]);
}
