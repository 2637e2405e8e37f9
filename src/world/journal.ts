/** Counts a world's edits and remembers the latest, so that its readers catch up without being told of each. */
export class Journal {
  version = 0;
  /** A ring of each edit's cell, id and layer. */
  private readonly ring: Int32Array;
  private readonly mask: number;
  /** Readers older than this must start again. */
  private oldest = 0;

  /** The ring grows with the map, so starting again costs a bounded amount for each edit that was missed. */
  constructor(cells: number) {
    const size = Math.max(256, 1 << (32 - Math.clz32(cells >> 7)));
    this.ring = new Int32Array(3 * size);
    this.mask = size - 1;
  }

  /** Notes that a surface was added, changed or removed, or that its walls or links changed. */
  record(cell: number, id: number, z: number): void {
    const at = 3 * (this.version++ & this.mask);
    this.ring[at] = cell;
    this.ring[at + 1] = id;
    this.ring[at + 2] = z;
  }

  /** Notes a change that may affect every surface. */
  recordAll(): void {
    this.startAt(this.version + 1);
  }

  /** Forgets every edit, and counts on from `version`. */
  startAt(version: number): void {
    this.version = version;
    this.oldest = version;
  }

  /** Visits each edit made since `version`. Returns false, having visited none, if they are no longer all known. */
  replay(version: number, visit: (cell: number, id: number, z: number) => void): boolean {
    if (version < this.oldest || this.version - version > this.mask) return false;
    for (let edit = version; edit < this.version; edit++) {
      const at = 3 * (edit & this.mask);
      visit(this.ring[at], this.ring[at + 1], this.ring[at + 2]);
    }
    return true;
  }
}
