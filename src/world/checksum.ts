const POLYNOMIAL = 0xedb88320;

/** Eight rows of 256: row n is the effect of a byte that has n more after it. */
function buildTable(): Int32Array {
  const table = new Int32Array(8 * 256);
  for (let at = 0; at < table.length; at++) {
    let crc = at < 256 ? at : table[at - 256];
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (POLYNOMIAL & -(crc & 1));
    table[at] = crc;
  }
  return table;
}

const TABLE = /* @__PURE__ */ buildTable();

/** The CRC-32 of zlib and PNG, unsigned. It takes eight bytes at a time. */
export function crc32(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = -1;
  let at = 0;
  for (const last = bytes.length - 8; at <= last; at += 8) {
    crc = effectOf(crc ^ view.getInt32(at, true), 4 * 256) ^ effectOf(view.getInt32(at + 4, true), 0);
  }
  for (; at < bytes.length; at++) crc = (crc >>> 8) ^ TABLE[(crc ^ bytes[at]) & 255];
  return ~crc >>> 0;
}

function effectOf(word: number, row: number): number {
  return (
    TABLE[row + 768 + (word & 255)] ^
    TABLE[row + 512 + ((word >>> 8) & 255)] ^
    TABLE[row + 256 + ((word >>> 16) & 255)] ^
    TABLE[row + (word >>> 24)]
  );
}
