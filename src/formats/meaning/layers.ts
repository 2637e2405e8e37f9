import { type Drawing, type DrawnLayer, type DrawnTile, layerName, tileName } from '../drawing/drawing.js';
import { census } from '../drawing/patches.js';
import type { MapView } from '../loaded-map.js';
import type { LayerRule } from '../options.js';
import type { Reading } from '../reading.js';
import { hintedMeaning, isIgnored, statedMeaning } from './conventions.js';
import type { Meaning } from './meaning.js';
import { CustomProperties } from './properties.js';
import { isChosen, meaningOfRule, ruleForLayer } from './rules.js';
import { statedShape } from './slopes.js';
import { blockingInPath } from './vocabulary.js';

/** An editor layer with what it says about all of its tiles. */
export interface ReadLayer {
  readonly layer: DrawnLayer;
  readonly rule: LayerRule;
  readonly properties: CustomProperties;
  /** What its name and properties say. */
  readonly meaning: Meaning;
  /** The meanings of the kinds of tile met so far. */
  readonly known: Map<string, Meaning | undefined>;
}

/** The layers that options and properties leave in, bottom first. */
export function readLayers(drawing: Drawing, reading: Reading): ReadLayer[] {
  return drawing.layers
    .filter((layer) => layer.objects || isChosen(layer, reading.options))
    .flatMap((layer) => readLayer(layer, drawing, reading) ?? []);
}

function readLayer(layer: DrawnLayer, drawing: Drawing, reading: Reading): ReadLayer | undefined {
  const rule = ruleForLayer(layer, reading.options);
  const properties = new CustomProperties(layer.properties, layerName(layer), reading);
  if (rule.ignore ?? isIgnored(properties)) return undefined;
  const stated = { ...statedMeaning(properties, drawing.view), shape: statedShape(properties) };
  const named = layer.anonymous ? undefined : blockingInPath(layer.path);
  const claimed = meaningOfRule(rule).blocked === undefined && (stated.blocked ?? named !== undefined);
  const blocks = claimed && blocksWhole(layer, !stated.blocked && named === 'walls', drawing, reading);
  const meaning = { ...stated, deck: stated.deck ?? layer.deck, bridges: undefined, blocked: blocks || undefined };
  return { layer, rule, properties, meaning, known: new Map() };
}

/** Whether a layer that is marked or named as blocking really blocks with every tile. */
function blocksWhole(
  layer: DrawnLayer,
  mayHoldDoorways: boolean,
  { bounds, view }: Drawing,
  reading: Reading,
): boolean {
  const { painted, codes } = census(layer.patches);
  const marked = codes.map((code) => isMarked(layer.tileOf(code), view, reading));
  const everywhere = bounds !== undefined && painted >= bounds.width * bounds.height && codes.length > 1;
  if (marked.includes(false) && (everywhere || (mayHoldDoorways && marked.includes(true)))) {
    const cause = everywhere ? 'covers the whole map' : 'has tiles with and without collision';
    const fix = 'so only its marked tiles block. Set blocked in layers or tiles.';
    reading.notes.warn(`Layer %s looks as if it blocks, but ${cause}, ${fix}`, layerName(layer));
    return false;
  }
  reading.notes.infer('Whatever is on these layers blocks: %s.', layerName(layer));
  return true;
}

/** Whether a tile says for itself that it blocks, or that it does not. */
function isMarked(tile: DrawnTile, view: MapView, reading: Reading): boolean {
  const properties = new CustomProperties(tile.properties, tileName(tile), reading);
  return (statedMeaning(properties, view).blocked ?? hintedMeaning(tile, properties).blocked) !== undefined;
}
