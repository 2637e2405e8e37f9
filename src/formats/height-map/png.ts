import { type DecodedPng, decode } from 'fast-png';
import { checkMapSize } from '../limits.js';
import { decoding, fail } from '../map-error.js';
import { inflate } from '../unpack.js';

/** A picture as greys. */
export interface Greys {
  readonly width: number;
  readonly height: number;
  /** Row by row, from 0 to `white`; -1 where the pixel is transparent. */
  readonly values: Int32Array;
  readonly white: number;
  readonly coloured: boolean;
}

const SIGNATURE_BYTES = 8;
/** A chunk's length and type come before its data, and its checksum after. */
const CHUNK_HEAD = 8;
const CHUNK_TAIL = 4;
/** Channels by colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];
/** Where each pass over the picture starts, and how far apart its pixels are. */
const ONE_PASS = { left: 0, top: 0, across: 1, down: 1 };
const ADAM7_PASSES = [
  { left: 0, top: 0, across: 8, down: 8 },
  { left: 4, top: 0, across: 8, down: 8 },
  { left: 0, top: 4, across: 4, down: 8 },
  { left: 2, top: 0, across: 4, down: 4 },
  { left: 0, top: 2, across: 2, down: 4 },
  { left: 1, top: 0, across: 2, down: 2 },
  { left: 0, top: 1, across: 1, down: 2 },
];

export function readGreys(bytes: Uint8Array): Greys {
  const png = decoding('PNG', () => decode(checkedPicture(bytes), { checkCrc: true }));
  const { width, height, channels, palette, transparency, depth } = png;
  const white = palette ? 255 : 2 ** depth - 1;
  const samples = depth < 8 ? unpacked(png) : png.data;
  const values = new Int32Array(width * height);
  const size = palette?.[0]?.length ?? channels;
  const colours = palette?.flat() ?? samples;
  const [greenAt, blueAt] = size < 3 ? [0, 0] : [1, 2];
  let coloured = false;
  for (let pixel = 0; pixel < values.length; pixel++) {
    const at = size * (palette ? samples[pixel] : pixel);
    const red = colours[at];
    const green = colours[at + greenAt];
    const blue = colours[at + blueAt];
    const keyed = transparency?.[0] === red && transparency[greenAt] === green && transparency[blueAt] === blue;
    if (keyed || (size % 2 === 0 && colours[at + size - 1] === 0)) values[pixel] = -1;
    else if (red === green && red === blue) values[pixel] = red;
    else {
      values[pixel] = Math.round(0.299 * red + 0.587 * green + 0.114 * blue);
      coloured = true;
    }
  }
  return { width, height, values, white, coloured };
}

/** The library unpacks without limit, so it gets only the chunks of the picture, once their size is known to be right. */
function checkedPicture(bytes: Uint8Array): Uint8Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const kept = [bytes.subarray(0, SIGNATURE_BYTES)];
  const packed = [];
  let expected = 0;
  for (let at = SIGNATURE_BYTES, type = ''; type !== 'IEND';) {
    const end = at + CHUNK_HEAD > bytes.length ? Infinity : at + CHUNK_HEAD + view.getUint32(at) + CHUNK_TAIL;
    if (end > bytes.length) fail('The PNG is cut short. Save it again.');
    type = String.fromCharCode(...bytes.subarray(at + 4, at + CHUNK_HEAD));
    if (at === SIGNATURE_BYTES) expected = unpackedSize(view, at + CHUNK_HEAD);
    if (at === SIGNATURE_BYTES || ['PLTE', 'tRNS', 'IDAT', 'IEND'].includes(type)) kept.push(bytes.subarray(at, end));
    if (type === 'IDAT') packed.push(bytes.subarray(at + CHUNK_HEAD, end - CHUNK_TAIL));
    at = end;
  }
  if (inflate(joined(packed), expected) < expected) fail('The PNG holds fewer pixels than its size. Save it again.');
  return joined(kept);
}

/** From the header: each row of each interlacing pass is a filter byte and its samples. */
function unpackedSize(view: DataView, header: number): number {
  const [width, height] = [view.getUint32(header), view.getUint32(header + 4)];
  checkMapSize(width, height);
  const depth = view.getUint8(header + 8);
  const bits = depth * (CHANNELS[view.getUint8(header + 9)] ?? 0);
  const interlaced = view.getUint8(header + 12) !== 0;
  if (interlaced && depth < 8) fail('An interlaced PNG needs 8 or 16 bits a sample. Save it without interlacing.');
  return (interlaced ? ADAM7_PASSES : [ONE_PASS]).reduce((total, { left, top, across, down }) => {
    const columns = Math.ceil((width - left) / across);
    return columns > 0 ? total + Math.ceil((height - top) / down) * (1 + Math.ceil((columns * bits) / 8)) : total;
  }, 0);
}

/** Samples of 1, 2 or 4 bits, each in a byte of its own. */
function unpacked({ width, height, depth, data }: DecodedPng): Uint8Array {
  const rowBytes = Math.ceil((width * depth) / 8);
  return new Uint8Array(width * height).map((_, pixel) => {
    const bit = (pixel % width) * depth;
    const byte = data[Math.floor(pixel / width) * rowBytes + (bit >> 3)];
    return (byte >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
  });
}

function joined(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
