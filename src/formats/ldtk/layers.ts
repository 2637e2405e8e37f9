import type { Point } from '../../grid/point.js';
import { type DrawnLayer, type DrawnObject, objectLayer, whereIs } from '../drawing/drawing.js';
import { boxOutline } from '../drawing/outlines.js';
import { type Patch, PatchSet } from '../drawing/patches.js';
import { moved } from '../geometry.js';
import { type Budget, cellBudget } from '../limits.js';
import { fail, within } from '../map-error.js';
import { quote } from '../wording.js';
import { type Definitions, tileCode } from './definitions.js';
import type { Room } from './rooms.js';
import type { LdtkEntity, LdtkLayer, LdtkLevel } from './schema.js';

/** Turns LDtk's layers into drawn ones, on a grid of `gridSize` pixels. */
export class LayerReader {
  private readonly definitions: Definitions;
  private readonly gridSize: number;
  private readonly budget: Budget = cellBudget();

  constructor(definitions: Definitions, gridSize: number) {
    this.definitions = definitions;
    this.gridSize = gridSize;
  }

  /** An IntGrid layer may give two: its values, and the tiles that its rules paint. */
  read(layer: LdtkLayer, room: Room): DrawnLayer[] {
    const { definitions } = this;
    const path = pathOf(room.level, layer);
    const common = { path, properties: {}, z: room.z, deck: room.deck, anonymous: true };
    if (layer.__type === 'Entities') {
      const objects = layer.entityInstances.map((entity) => this.entity(entity, layer, room));
      return [{ ...objectLayer(path, {}, objects), ...common }];
    }
    return within(whereIs({ path }), () => {
      const patches = this.tiles(layer, room);
      const tiles: DrawnLayer = { ...common, patches, tileOf: (code) => definitions.tileOf(layer, code) };
      if (layer.__type !== 'IntGrid') return [{ ...tiles, anonymous: layer.__type !== 'Tiles' }];
      return [
        { ...common, patches: [this.values(layer, room)], tileOf: (value) => definitions.valueTile(layer, value) },
        { ...tiles, path: [path[0], `${path[1]} tiles`] },
      ];
    });
  }

  private values(layer: LdtkLayer, room: Room): Patch {
    const { __cWid: width, __cHei: height, intGridCsv } = layer;
    this.budget.spend(width * height);
    if (intGridCsv && intGridCsv.length !== width * height) {
      fail(`It holds ${intGridCsv.length} values, but is ${width}×${height}. Save it again from LDtk.`);
    }
    const codes = new Int32Array(width * height);
    if (intGridCsv) copyValues(intGridCsv, codes);
    // Before version 0.8, values were listed one by one and counted from 0.
    else for (const { coordId, v } of layer.intGrid) codes[coordId] = v + 1;
    const shift = (pixels: number): number => Math.round(pixels / this.gridSize);
    return {
      x: room.x + shift(layer.__pxTotalOffsetX),
      y: room.y + shift(layer.__pxTotalOffsetY),
      width,
      height,
      codes,
    };
  }

  private tiles(layer: LdtkLayer, room: Room): Patch[] {
    const { gridSize } = this;
    const set = new PatchSet(this.budget);
    for (const list of [layer.autoLayerTiles, layer.gridTiles]) {
      for (const tile of list as ({ px?: number[]; t?: number; f?: number } | null)[]) {
        const [left, top] = [tile?.px?.[0], tile?.px?.[1]];
        if (typeof left !== 'number' || typeof top !== 'number' || typeof tile?.t !== 'number') {
          fail('A tile lacks its "px" or "t". Save the project again from LDtk.');
        }
        const x = Math.round((left + layer.__pxTotalOffsetX) / gridSize);
        const y = Math.round((top + layer.__pxTotalOffsetY) / gridSize);
        if (x < 0 || y < 0 || x >= room.width || y >= room.height) continue;
        set.add(room.x + x, room.y + y, tileCode(tile.t, typeof tile.f === 'number' ? tile.f : 0));
      }
    }
    return set.patches;
  }

  /** An entity is in the cell of its pivot; a pivot on its far edge counts as just inside it. */
  private entity(entity: LdtkEntity, layer: LdtkLayer, room: Room): DrawnObject {
    const { gridSize } = this;
    const { __identifier: name, px, __pivot: pivot, width, height } = entity;
    const at: Point = { x: px[0] + layer.__pxTotalOffsetX, y: px[1] + layer.__pxTotalOffsetY };
    const cell = (pixel: number, share: number): number => Math.floor((pixel - (share === 1 ? 1 : 0)) / gridSize);
    const corner = { x: room.x * gridSize + at.x - pivot[0] * width, y: room.y * gridSize + at.y - pivot[1] * height };
    return {
      name,
      keys: [name],
      thing: true,
      properties: Object.fromEntries(entity.fieldInstances.map((field) => [field.__identifier, field.__value])),
      cell: moved({ x: cell(at.x, pivot[0]), y: cell(at.y, pivot[1]) }, room),
      outline: boxOutline({ ...corner, width, height }),
    };
  }
}

function copyValues(values: unknown[], codes: Int32Array): void {
  for (let i = 0; i < codes.length; i++) {
    const value = values[i];
    if (typeof value !== 'number' || (value | 0) !== value) {
      fail(`Cell ${i + 1} holds ${quote(value)}. Put a number there.`);
    }
    codes[i] = value;
  }
}

export function pathOf(level: LdtkLevel, layer: LdtkLayer): string[] {
  return [level.identifier, layer.__identifier];
}
