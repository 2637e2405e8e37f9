import { lowestBit } from '../../grid/bits.js';
import { Move } from '../../move/graph.js';
import type { Movement } from '../../move/movement.js';
import { type ByteReader, ByteWriter } from '../../world/bytes.js';
import { crc32 } from '../../world/checksum.js';
import { type Format, seal, unseal } from '../../world/envelope.js';
import type { Lists } from './hierarchy.js';
import { arraysOf, type HubTables } from './hub-tables.js';
import type { BuiltIndex } from './path-index.js';

/** Version 1 is the same, but had no costs to landmarks, only from them. */
const INDEX: Format = { name: 'index', magic: 'TWIX', version: 2 };

export function writeIndex({ tables, work }: BuiltIndex, movement: Movement): Uint8Array {
  const writer = new ByteWriter();
  writer.text(describeRules(movement));
  writer.uint(fingerprint(movement));
  writer.uint(Math.round(work));
  if ('landmarks' in tables) {
    writer.uint(0);
    writer.uint(tables.landmarks);
    writer.array(tables.costs);
  } else {
    writer.uint(tables.upward.length);
    for (const array of arraysOf(tables)) writer.array(array);
  }
  return seal(INDEX, writer.bytes);
}

/** Throws unless the bytes are a whole index of this very graph. */
export function readIndex(bytes: Uint8Array | ArrayBufferLike, movement: Movement): BuiltIndex {
  const reader = unseal(INDEX, bytes);
  const rules = reader.text();
  if (rules !== describeRules(movement)) {
    throw new Error(`The index was built for other rules: ${rules}. Use those, or call prepare().`);
  }
  if (reader.uint() !== fingerprint(movement)) {
    throw new Error(
      'The index was built for another world. Load the snapshot that was saved with it, or call prepare().',
    );
  }
  const work = reader.uint();
  const sides = reader.uint(2);
  if (sides > 0) return { tables: readHubTables(reader, sides), work };
  return { tables: { landmarks: reader.uint(), costs: reader.array(Float32Array).slice() }, work };
}

function readHubTables(reader: ByteReader, sides: number): HubTables {
  const integers = (): Int32Array => reader.array(Int32Array).slice();
  const lists = (): Lists => ({
    starts: integers(),
    nodes: integers(),
    weights: reader.array(Float64Array).slice(),
    ways: integers(),
  });
  return {
    changes: integers(),
    heads: integers(),
    cells: integers(),
    points: integers(),
    parts: integers(),
    upward: Array.from({ length: sides }, lists),
    labels: Array.from({ length: sides }, lists),
  };
}

function describeRules({ rules }: Movement): string {
  const costs = Object.entries(rules.costs).map(([name, cost]) => `${name}=${cost}`);
  const { diagonals, climb, drop, footprint, headroom, uphill } = rules;
  return JSON.stringify({ diagonals, climb, drop, footprint, headroom, uphill, costs: costs.sort() });
}

/** A checksum of the map's frame and of every step and link. Row numbers depend on past edits, so it avoids them. */
function fingerprint({ graph, world }: Movement): number {
  const { moves, costs, lifts, rows } = graph;
  const hashOf = (...values: number[]): number => crc32(new Uint8Array(Float64Array.from(values).buffer));
  const rowHashes = Int32Array.from({ length: rows }, (_, row) => hashOf(costs[row], lifts[row]));
  let hash = hashOf(world.width, world.height, world.origin.x, world.origin.y, ...world.layout.offsets);
  const mix = (value: number): void => {
    hash = Math.imul(hash ^ value, 0x9e3779b1);
    hash ^= hash >>> 15;
  };
  for (let id = 0; id < moves.length; id++) {
    if (moves[id] === 0) continue;
    mix(id);
    mix(rowHashes[moves[id] >>> Move.RowShift] ^ (moves[id] & Move.Exits));
    for (let rest = moves[id] & Move.Exits; rest !== 0; rest &= rest - 1) mix(graph.landing(id, lowestBit(rest)));
  }
  // A sum does not depend on the order in which links were made.
  for (const { from, to, cost } of graph.links) hash = (hash + hashOf(from, to, cost)) | 0;
  return hash >>> 0;
}
