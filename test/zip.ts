import { crc32, deflateRawSync } from 'node:zlib';

/** A valid zstd frame of raw blocks. `samples/` has a log that is really compressed. */
function zstdFrame(bytes) {
  const block = Buffer.alloc(3);
  block.writeUIntLE((bytes.length << 3) | 1, 0, 3);
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58]), block, bytes]);
}

const IN_ZIP64 = 0xffffffff;

/**
 * `method` is 8 for deflate and 93 for zstd. `size` and `crc` replace the true ones of each member.
 * `zip64` moves every size, offset and count of the directory to its 64-bit field.
 */
export function zipOf(
  members,
  {
    method = 8,
    size = undefined,
    crc = undefined,
    zip64 = false,
    pack = method === 8 ? deflateRawSync : zstdFrame,
  } = {},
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
      [at + 6, 4, crc ?? crc32(bytes)],
      [at + 10, 4, packed.length],
      [at + 14, 4, size ?? bytes.length],
      [at + 18, 2, name.length],
    ];
    body.push(fields(30, [[0, 4, 0x04034b50], ...shared(8)]), name, packed);
    const entry = [[0, 4, 0x02014b50], ...shared(10), [42, 4, offset]];
    if (zip64) entry.push([30, 2, 28], ...[20, 24, 42].map((at) => [at, 4, IN_ZIP64]));
    directory.push(fields(46, entry), name);
    if (zip64)
      directory.push(
        fields(28, [
          [0, 2, 1],
          [2, 2, 24],
          [4, 6, size ?? bytes.length],
          [12, 6, packed.length],
          [20, 6, offset],
        ]),
      );
    offset += 30 + name.length + packed.length;
  }
  const listed = Buffer.concat(directory);
  const end64 = fields(76, [
    [0, 4, 0x06064b50],
    [4, 6, 44],
    [24, 6, members.length],
    [32, 6, members.length],
    [40, 6, listed.length],
    [48, 6, offset],
    [56, 4, 0x07064b50],
    [64, 6, offset + listed.length],
    [72, 4, 1],
  ]);
  const end = fields(22, [
    [0, 4, 0x06054b50],
    [8, 2, zip64 ? 0xffff : members.length],
    [10, 2, zip64 ? 0xffff : members.length],
    [12, 4, zip64 ? IN_ZIP64 : listed.length],
    [16, 4, zip64 ? IN_ZIP64 : offset],
  ]);
  return Buffer.concat([...body, listed, ...(zip64 ? [end64] : []), end]);
}
