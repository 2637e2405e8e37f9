import { resolveTerrain } from '../../world/terrain.js';
import { type Drawing, type DrawnLayer, type DrawnTile, layerName, tileName } from '../drawing/drawing.js';
import type { TileRule } from '../options.js';
import type { Reading } from '../reading.js';
import { overlaid } from '../records.js';
import { hintedMeaning, isIgnored, statedMeaning } from './conventions.js';
import { tileHeight } from './heights.js';
import type { ReadLayer } from './layers.js';
import type { Meaning } from './meaning.js';
import { CustomProperties } from './properties.js';
import { meaningOfRule, TileRules } from './rules.js';
import { flipped, paintedShape, statedShape } from './slopes.js';
import { namesHazard, namesOverhead } from './vocabulary.js';

/** What is said of one tile. */
interface Voices {
  /** By the file. */
  readonly read: Meaning;
  /** By the `layers` and `tiles` options. */
  readonly ruled: Meaning;
  /** Its layer blocks, and it does not say otherwise. */
  readonly claimed: boolean | undefined;
}

/**
 * Decides what each tile means. From weakest to strongest: its collision shape and class, its properties, the
 * `terrains` option, a layer that blocks, and the `layers` and `tiles` options.
 */
export class Interpreter {
  readonly rules: TileRules;
  /** Some blocked tile is marked as opaque, so those that are not are meant to be seen through. */
  marksOpaque = false;
  private readonly drawing: Drawing;
  private readonly reading: Reading;

  constructor(drawing: Drawing, reading: Reading) {
    this.drawing = drawing;
    this.reading = reading;
    this.rules = new TileRules(reading.options);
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

  /** The meaning of the `empty` option. */
  meaningOfEmpty(rule: TileRule): Meaning {
    return overlaid(this.definition(rule.terrain), meaningOfRule(rule));
  }

  private interpret(tile: DrawnTile, layer: ReadLayer, tileRule?: TileRule, slope?: number): Meaning | undefined {
    const { drawing, reading } = this;
    const properties = new CustomProperties(tile.properties, tileName(tile), reading);
    if (tileRule?.ignore ?? isIgnored(properties)) return undefined;
    const ruled = overlaid(meaningOfRule({ ...layer.rule, z: undefined }), meaningOfRule(tileRule));
    const stated = statedMeaning(properties, drawing.view);
    const shape =
      ruled.shape ?? (slope ? flipped(slope, tile.ownFlips ?? 0, drawing) : statedShape(properties, tile.type));
    const ofLayer = { ...layer.meaning, blocked: undefined };
    const read = overlaid(hintedMeaning(tile, properties), ofLayer, stated, { shape, z: tileHeight(properties) });
    if (read.blocked && read.opaque) this.marksOpaque = true;
    const claimed = layer.meaning.blocked && stated.blocked !== false;
    const meaning = this.weigh(tile, layer, tileRule, { read, ruled, claimed });
    const flat = reading.options.height === 'flat';
    return {
      ...meaning,
      firm: (meaning.blocked && (layer.meaning.blocked || layer.rule.blocked)) || undefined,
      bridges: meaning.blocked ? undefined : meaning.bridges,
      footless: (tile.footless && !tileRule && meaning.blocked !== false) || undefined,
      shape: flat ? undefined : paintedShape(meaning.shape, tile, drawing, reading.notes),
      z: flat ? undefined : meaning.z,
    };
  }

  /** Weighs what the file says against the options, and warns where doubt is left. */
  private weigh(tile: DrawnTile, { layer }: ReadLayer, tileRule: TileRule | undefined, voices: Voices): Meaning {
    const { read, ruled, claimed } = voices;
    const defined = this.definition(ruled.name ?? read.name);
    const settled = defined || ruled.blocked !== undefined || (tileRule && Object.keys(tileRule).length === 0);
    const guess = settled ? undefined : this.guess(tile);
    const meaning = overlaid<Meaning>(guess, read, defined, claimed ? { blocked: true } : undefined, ruled);
    if (meaning.blocked === undefined && meaning.cost === undefined && !tileRule) this.doubtHazard(meaning.name);
    if (meaning.blocked && !claimed && ruled.blocked === undefined) this.doubtOverhead(layer);
    return defined || ruled.cost ? { ...meaning, leastCost: undefined, sideCosts: undefined } : meaning;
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
}
