import { type DrawnLayer, layerName } from '../drawing/drawing.js';
import type { Reading } from '../reading.js';

/**
 * In grid-engine, a character collides with its own `ge_charLayer` and the layers down to the one before. Only the
 * game's code says where characters change layer, so by default the map is that of the lowest.
 */
export function byCharacterLayer(layers: DrawnLayer[], { options, notes }: Reading): DrawnLayer[] {
  const isMarked = ({ properties }: DrawnLayer): boolean => Boolean(properties.ge_charLayer);
  const storeys = layers.filter(isMarked).length;
  if (storeys === 0) return layers;
  let passed = 0;
  return layers.flatMap((layer) => {
    const z = passed;
    if (isMarked(layer)) passed++;
    if (layer.objects || layer.path.some((name) => Object.hasOwn(options.layers ?? {}, name))) return layer;
    if (options.characterLayers === 'stacked' && z < storeys) {
      return { ...layer, z, deck: z > 0 || undefined };
    }
    if (z === 0) return layer;
    const sentence = "Layers %s lie above grid-engine's character layer, and are left out.";
    if (z === storeys || options.characterLayers) notes.infer(sentence, layerName(layer));
    else notes.warn(`${sentence} Set characterLayers to "lowest", or to "stacked" for a deck each.`, layerName(layer));
    return [];
  });
}
