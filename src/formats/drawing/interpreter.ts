import { latticeOf } from '../../grid/lattice.js';
import { Shape } from '../../world/shape.js';
import { resolveTerrain } from '../../world/terrain.js';
import type { LayerRule, TileRule } from '../options.js';
import type { Reading } from '../reading.js';
import { Conventions } from './conventions.js';
import { type Drawing, type DrawnLayer, type DrawnTile, Flip, layerName, tileName } from './drawing.js';
import { type Meaning, overlaid } from './meaning.js';
import { census } from './patches.js';
import { meaningOfRule, Rules } from './rules.js';
import { flipped } from './slopes.js';
import { blockingIn, blockingInPath, blockingInWhole, namesHazard, namesOverhead } from './vocabulary.js';

/** An editor layer with what it says about all of its tiles. */
export interface ReadLayer {
  readonly layer: DrawnLayer;
  readonly rule: LayerRule;
  readonly conventions: Conventions;
  /** What its name and properties say. */
  readonly meaning: Meaning;
  /** The meanings of the kinds of tile met so far. */
  readonly known: Map<string, Meaning | undefined>;
}

/**
 * Decides what each tile means. From weakest to strongest: its collision shape and class, its properties, the
 * `terrains` option, a layer that blocks, and the `layers` and `tiles` options.
 */
export class Interpreter {
  readonly rules: Rules;
  /** Some blocked tile is marked as opaque, so those that are not are meant to be seen through. */
  marksOpaque = false;
  private readonly drawing: Drawing;
  private readonly reading: Reading;

  constructor(drawing: Drawing, reading: Reading) {
    this.drawing = drawing;
    this.reading = reading;
    this.rules = new Rules(reading.options);
  }

  /** Undefined for a layer that is to be ignored. */
  readLayer(layer: DrawnLayer): ReadLayer | undefined {
    const rule = this.rules.forLayer(layer);
    const conventions = new Conventions(layer.properties, layerName(layer), this.reading);
    if (rule.ignore ?? conventions.ignored()) return undefined;
    const stated = conventions.meaning(this.drawing.view);
    const named = layer.anonymous ? undefined : blockingInPath(layer.path);
    const claimed = meaningOfRule(rule).blocked === undefined && (stated.blocked ?? named !== undefined);
    const blocks = claimed && this.blocksWhole(layer, !stated.blocked && named === 'walls');
    const meaning = { ...stated, deck: stated.deck ?? layer.deck, bridges: undefined, blocked: blocks || undefined };
    return { layer, rule, conventions, meaning, known: new Map() };
  }

  /** Undefined for a tile that is to be ignored. */
  meaningOf(tile: DrawnTile, layer: ReadLayer): Meaning | undefined {
    const rule = this.rules.forTile(tile);
    const slope = this.rules.slopeOf(tile);
    if (rule || slope || tile.guess) return this.interpret(tile, layer, rule, slope);
    // Most tiles differ only in their pictures.
    const kind = JSON.stringify([tile.type, tile.collider, tile.occluder, tile.footless, tile.flips, tile.properties]);
    if (layer.known.has(kind)) return layer.known.get(kind);
    const { notes } = this.reading;
    const { doubts } = notes;
    const meaning = this.interpret(tile, layer);
    // A warning has to name every tile that it is about.
    if (notes.doubts === doubts) layer.known.set(kind, meaning);
    return meaning;
  }

  private interpret(tile: DrawnTile, layer: ReadLayer, tileRule?: TileRule, slope?: number): Meaning | undefined {
    const { rule: layerRule, meaning: ofLayer } = layer;
    const conventions = new Conventions(tile.properties, tileName(tile), this.reading);
    if (tileRule?.ignore ?? conventions.ignored()) return undefined;
    const ruled = overlaid(meaningOfRule({ ...layerRule, z: undefined }), meaningOfRule(tileRule));
    const shaped = ruled.shape !== undefined || slope !== undefined;
    const own = conventions.meaning(this.drawing.view, tile.type, shaped);
    const hinted = this.hints(tile, conventions);
    const read = overlaid(hinted, { ...ofLayer, blocked: undefined }, own, { z: conventions.rise() });
    const defined = this.definition(ruled.name ?? read.name);
    const settled = defined || ruled.blocked !== undefined || (tileRule && Object.keys(tileRule).length === 0);
    const guess = settled ? undefined : this.guess(tile);
    const claim = ofLayer.blocked && own.blocked !== false ? { blocked: true } : undefined;
    const meaning = overlaid<Meaning>(guess, read, defined, claim, ruled);
    if (read.blocked && read.opaque) this.marksOpaque = true;
    if (meaning.blocked === undefined && meaning.cost === undefined && !tileRule) this.doubtHazard(meaning.name);
    if (meaning.blocked && !claim && ruled.blocked === undefined) this.doubtOverhead(layer.layer);
    const repriced = defined || ruled.cost ? { leastCost: undefined, sideCosts: undefined } : {};
    const placed = slope && flipped(slope, tile.ownFlips ?? 0, this.drawing);
    return {
      ...meaning,
      ...repriced,
      firm: (meaning.blocked && (ofLayer.blocked || layerRule.blocked)) || undefined,
      bridges: meaning.blocked ? undefined : meaning.bridges,
      footless: (tile.footless && !tileRule && meaning.blocked !== false) || undefined,
      ...this.form(tile, ruled.shape ?? placed ?? meaning.shape, meaning.z),
    };
  }

  /** The meaning of the `empty` option. */
  meaningOfEmpty(rule: TileRule): Meaning {
    return overlaid(this.definition(rule.terrain), meaningOfRule(rule));
  }

  /** Whether a layer that is marked or named as blocking really blocks with every tile. */
  private blocksWhole(layer: DrawnLayer, weakly: boolean): boolean {
    const { notes } = this.reading;
    const { bounds } = this.drawing;
    const { painted, codes } = census(layer.patches);
    const marked = codes.map((code) => this.isMarked(layer.tileOf(code)));
    const everywhere = bounds !== undefined && painted >= bounds.width * bounds.height && codes.length > 1;
    const fix = 'so only its marked tiles block. Set blocked in layers or tiles.';
    if (marked.includes(false) && (everywhere || (weakly && marked.includes(true)))) {
      const cause = everywhere ? 'covers the whole map' : 'has tiles with and without collision';
      notes.warn(`Layer %s looks as if it blocks, but ${cause}, ${fix}`, layerName(layer));
      return false;
    }
    notes.infer('Whatever is on these layers blocks: %s.', layerName(layer));
    return true;
  }

  private isMarked(tile: DrawnTile): boolean {
    const conventions = new Conventions(tile.properties, tileName(tile), this.reading);
    const own = conventions.meaning(this.drawing.view, '', true);
    return (own.blocked ?? this.hints(tile, conventions).blocked) !== undefined;
  }

  private hints({ type, collider, occluder }: DrawnTile, conventions: Conventions): Meaning {
    const { notes, options } = this.reading;
    const collides = collider && options.collisionShapes !== false;
    const kind = conventions.kind();
    const named = (blockingIn(type ?? '') && type) || (blockingInWhole(kind ?? '') && kind);
    if (collides) notes.infer('Tiles with a collision shape are blocked.');
    else if (named) notes.infer('These are blocked, going by their names: %s.', named);
    return { name: type ?? kind, blocked: collides || Boolean(named) || undefined, opaque: occluder || undefined };
  }

  private guess(tile: DrawnTile): Meaning {
    if (tile.guess?.warning) this.reading.notes.warn(tile.guess.warning, tileName(tile));
    return { blocked: tile.guess?.blocked };
  }

  private definition(name: string | undefined): Meaning | undefined {
    const { terrains = {} } = this.reading.options;
    if (name === undefined || !Object.hasOwn(terrains, name)) return undefined;
    return { ...resolveTerrain(name, terrains[name]), deck: terrains[name].deck, replaces: true };
  }

  private doubtHazard(name: string | undefined): void {
    if (!namesHazard(name)) return;
    this.reading.notes.warn(
      'Nothing marks %s as blocked or costly, so it is plain ground. Define it in terrains.',
      name,
    );
  }

  private doubtOverhead(layer: DrawnLayer): void {
    if (layer.objects || layer.offset?.y || !namesOverhead(layer.path.at(-1))) return;
    const fix = 'Set ignore or blocked for them in layers';
    this.reading.notes.warn(
      `Layers %s seem to be drawn overhead, but their marked tiles block. ${fix}.`,
      layerName(layer),
    );
  }

  private form(tile: DrawnTile, shape: number = Shape.Flat, z?: number): Meaning {
    const { notes, options } = this.reading;
    const { flips = 0 } = tile;
    if (options.height === 'flat') return { shape: undefined, z: undefined };
    if (shape === Shape.Flat) return { shape: undefined, z };
    if (latticeOf(this.drawing.grid).hex) {
      notes.warn('Hexes have no slopes, so tiles %s are flat. Set their shape to "Flat" in tiles.', tileName(tile));
      return { shape: undefined, z };
    }
    if (this.drawing.view === 'isometric' && flips & ~Flip.Horizontal) {
      notes.warn(
        'Slopes %s are flipped vertically or rotated, which has no clear meaning in an isometric picture. ' +
          'Paint another tile there, or give the tile a shape in tiles.',
        tileName(tile),
      );
    }
    return { shape: flipped(shape, flips, this.drawing), z };
  }
}
