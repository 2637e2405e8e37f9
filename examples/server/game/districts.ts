import type { Tile, World } from 'tilewise';

/** A district is 16 tiles wide. */
const SHIFT = 4;

/** Things that move about a world, filed by district so that those near a tile are found without a look at the rest. */
export class Districts<Thing extends Tile> {
  private readonly top: number;
  private readonly side: number;
  private readonly districts: Thing[][];

  constructor(world: World) {
    this.top = world.origin.y;
    this.side = (world.width >> SHIFT) + 1;
    this.districts = Array.from({ length: this.side ** 2 }, () => []);
  }

  add(thing: Thing): void {
    this.districtOf(thing).push(thing);
  }

  /** Call before the thing's coordinates change. */
  move(thing: Thing, to: Tile): void {
    const old = this.districtOf(thing);
    const next = this.districtOf(to);
    if (old === next) return;
    old[old.indexOf(thing)] = old[old.length - 1];
    old.pop();
    next.push(thing);
  }

  /** Those at most `radius` away along both x and y. */
  near({ x, y }: Tile, radius: number): Thing[] {
    const found: Thing[] = [];
    for (let row = this.band(y - this.top - radius); row <= this.band(y - this.top + radius); row++) {
      for (let column = this.band(x - radius); column <= this.band(x + radius); column++) {
        for (const thing of this.districts[row * this.side + column]) {
          if (Math.abs(thing.x - x) <= radius && Math.abs(thing.y - y) <= radius) found.push(thing);
        }
      }
    }
    return found;
  }

  private districtOf({ x, y }: Tile): Thing[] {
    return this.districts[this.band(y - this.top) * this.side + this.band(x)];
  }

  private band(offset: number): number {
    return Math.max(0, Math.min(offset >> SHIFT, this.side - 1));
  }
}
