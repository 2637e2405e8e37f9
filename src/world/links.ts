import { append } from '../grid/arrays.js';
import type { PlacedTile } from '../grid/tile.js';

/** A ladder, lift or portal between any two surfaces. */
export interface LinkOptions {
  /** The whole cost of taking it, in place of the cost of the terrain entered: above 0. Default 1. */
  readonly cost?: number | undefined;
  /** Default false: it can be taken both ways. */
  readonly oneWay?: boolean | undefined;
  /** Yours to choose; paths report it. */
  readonly name?: string | undefined;
}

/** One way through a link. A two-way link is two of these. */
export interface Link {
  readonly from: PlacedTile;
  readonly to: PlacedTile;
  readonly cost: number;
  readonly name: string | undefined;
}

/** One way through a link, between surface ids. */
export interface Arc {
  readonly from: number;
  readonly to: number;
  readonly cost: number;
  readonly name: string | undefined;
}

const NONE: readonly Arc[] = [];

/** Arcs by either end. There is at most one from a surface to another. */
export class Arcs {
  readonly byStart = new Map<number, Arc[]>();
  readonly byEnd = new Map<number, Arc[]>();
  /** Oldest first, so that adding them again in this order rebuilds the same lists. */
  private readonly all = new Set<Arc>();

  leaving(id: number): readonly Arc[] {
    return this.byStart.get(id) ?? NONE;
  }

  entering(id: number): readonly Arc[] {
    return this.byEnd.get(id) ?? NONE;
  }

  between(from: number, to: number): Arc | undefined {
    const leaving = this.leaving(from);
    const entering = this.entering(to);
    return (leaving.length < entering.length ? leaving : entering).find((arc) => arc.from === from && arc.to === to);
  }

  add(arc: Arc): void {
    this.delete(arc.from, arc.to);
    this.all.add(arc);
    append(this.byStart, arc.from, arc);
    append(this.byEnd, arc.to, arc);
  }

  delete(from: number, to: number): boolean {
    const arc = this.between(from, to);
    if (!arc) return false;
    this.all.delete(arc);
    withdraw(this.byStart, from, arc);
    withdraw(this.byEnd, to, arc);
    return true;
  }

  [Symbol.iterator](): IterableIterator<Arc> {
    return this.all.values();
  }
}

function withdraw(lists: Map<number, Arc[]>, id: number, arc: Arc): void {
  const list = lists.get(id) ?? [];
  list.splice(list.lastIndexOf(arc), 1);
  if (list.length === 0) lists.delete(id);
}
