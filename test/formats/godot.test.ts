import { describe, expect, it } from 'vitest';
import { readMap } from '../../src/formats/index.js';
import { Shape } from '../../src/index.js';
import { loadMap } from '../../src/node/load-map.js';
import { marked, picture, places, readFiles, refusal } from './support.js';

/** Cells are `[x, y, atlas x, alternative]`. */
function data(cells) {
  const words = new Int16Array([0, ...cells.flatMap(([x, y, atlas = 0, other = 0]) => [x, y, 0, atlas, 0, other])]);
  return `tile_map_data = PackedByteArray("${Buffer.from(words.buffer).toString('base64')}")`;
}

const layer = (name, cells, more = '', set = 'SubResource("set")') =>
  `[node name="${name}" type="TileMapLayer" parent="."]\n${data(cells)}\ntile_set = ${set}\n${more}\n`;
const scene = (nodes, set = '', tiles = '', head = '') => `[gd_scene format=4]\n${head}
[sub_resource type="TileSetAtlasSource" id="atlas"]\n${tiles}
[sub_resource type="TileSet" id="set"]\n${set}\nsources/0 = SubResource("atlas")
[node name="Root" type="Node2D"]\n${nodes}`;
const solid = (x, physics = 0) =>
  `${x}:0/0/physics_layer_${physics}/polygon_0/points = PackedVector2Array(0, 0, 1, 0, 1, 1)\n`;
const strip = [
  [0, 0, 0],
  [1, 0, 1],
  [2, 0, 2],
];

describe('a Godot scene', () => {
  it('reads an older TileMap with collision, custom data and markers', async () => {
    const map = await loadMap('test/fixtures/formats/yard.tscn');
    expect([picture(map), map.world.origin, map.warnings]).toEqual(['.#4#', { x: -1, y: 0 }, []]);
    expect(map.markers).toEqual([{ name: 'Start', type: 'Marker2D', x: -1, y: 0, z: 0, properties: { team: 'red' } }]);
  });

  it('reads bytes that are listed as numbers', async () => {
    const listed = scene(layer('G', [])).replace('"AAA="', '0, 0, 3, 0, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0');
    expect(places(await readMap(listed))).toEqual(['3,-1,0']);
  });

  // From Godot's `map_to_local`: where each layout puts a cell, in tiles along and across the offset axis.
  const POSITIONS = [
    [(x, y) => [x + (y & 1) / 2, y], (x, y) => [x, y + (x & 1) / 2]],
    [(x, y) => [x + (~y & 1) / 2, y], (x, y) => [x, y + (~x & 1) / 2]],
    [(x, y) => [x + y / 2, y], (x, y) => [2 * x + y, y / 2]],
    [(x, y) => [x / 2, 2 * y + x], (x, y) => [x, y + x / 2]],
    [(x, y) => [(x + y) / 2, y - x], (x, y) => [x + y, (y - x) / 2]],
    [(x, y) => [(x - y) / 2, x + y], (x, y) => [x - y, (x + y) / 2]],
  ];
  const layouts = [1, 2, 3].flatMap((shape) =>
    POSITIONS.flatMap((_, layout) => [0, 1].map((axis) => [shape, layout, axis])),
  );

  it.each(layouts)('with shape %i, layout %i and axis %i has each marker on its tile', async (shape, layout, axis) => {
    const cells = [
      [0, 0],
      [3, -2],
      [-3, -1],
      [-2, 5],
      [1, 1],
    ].map((cell, index) => [...cell, index]);
    const overlap = [1, 0.5, 1, 0.75][shape];
    const markers = cells.map(([x, y, index]) => {
      const [across, down] = POSITIONS[layout][axis](x, y);
      const pixel = [(across * (axis ? overlap : 1) + 0.5) * 64, (down * (axis ? 1 : overlap) + 0.5) * 32];
      return `[node name="${index}" type="Marker2D" parent="."]\nposition = Vector2(${pixel})\n`;
    });
    const set = `tile_shape = ${shape}\ntile_layout = ${layout}\ntile_offset_axis = ${axis}\ntile_size = Vector2i(64, 32)`;
    const tiles = Object.fromEntries(cells.map(([, , index]) => [`0:${index}:0`, { terrain: String(index) }]));
    const map = await readMap(scene(layer('G', cells) + markers.join(''), set), { tiles, empty: false });
    expect(map.markers.map((marker) => map.world.get(marker)?.terrain)).toEqual(['0', '1', '2', '3', '4']);
    const keepsCoordinates = layout < 2 || (shape === 1 && layout > 3);
    if (keepsCoordinates) expect(marked(map)).toEqual(cells.map(([x, y, index]) => `${index} ${x},${y},0`));
    expect(map.warnings.length).toBe(keepsCoordinates ? 0 : 1);
    if (keepsCoordinates) return;
    const formula = /is \((.*)\) here/.exec(map.warnings[0])[1].replace(/2(?=[xy])/g, '2 * ');
    const convert = new Function('x', 'y', 'floor', `return [${formula}]`);
    expect(marked(map)).toEqual(cells.map(([x, y, index]) => `${index} ${convert(x, y, Math.floor)},0`));
  });

  describe('whose few tiles are not marked', () => {
    const hero = (x, y) => `[node name="Hero" type="Marker2D" parent="."]\nposition = Vector2(${16 * x}, ${16 * y})\n`;
    const rocks = layer('G', [
      [1, 0],
      [3, 0],
      [1, 2],
      [4, 2],
    ]);

    it('has them for obstacles if they are scattered and its markers stand between them', async () => {
      const map = await readMap(scene(rocks + hero(0, 1)));
      expect([picture(map), map.warnings]).toEqual([
        '.#.#./...../.#..#',
        [expect.stringMatching(/obstacles on a floor/)],
      ]);
    });

    it('has them for ground if a marker stands on one, if they are one road, or if options say so', async () => {
      const road = layer('G', [
        [0, 0],
        [1, 0],
        [2, 0],
        [3, 0],
        [3, 1],
        [3, 2],
        [3, 3],
      ]);
      expect(picture(await readMap(scene(rocks + hero(1, 0))))).toBe('._._/____/.__.');
      expect(picture(await readMap(scene(road + hero(0, 2))))).toBe('..../___./___./___.');
      expect(picture(await readMap(scene(rocks + hero(0, 1)), { empty: false }))).toBe('._._/____/.__.');
    });
  });

  it("flips slopes by a cell's flags and by an alternative's own", async () => {
    const cells = [
      [0, 0, 1, 0x1000],
      [1, 0, 1, 0x4000],
      [2, 0, 1, 1],
    ];
    const set = 'custom_data_layer_0/name = "shape"';
    const tiles = '1:0/0/custom_data_0 = "east"\n1:0/1/flip_h = true\n1:0/1/custom_data_0 = "west"';
    const { world } = await readMap(scene(layer('G', cells), set, tiles));
    expect([...world.surfaces()].map(({ shape }) => shape)).toEqual([Shape.West, Shape.South, Shape.West]);
  });

  it('asks which physics layers block', async () => {
    const text = scene(layer('G', strip), '', solid(1) + solid(2, 1));
    expect((await readMap(text)).warnings).toEqual([expect.stringContaining('physicsLayers')]);
    expect(picture(await readMap(text, { physicsLayers: [1] }))).toBe('..#');
    expect(picture(await readMap(scene(layer('G', strip, 'collision_enabled = false'), '', solid(1))))).toBe('...');
  });

  it('follows navigation polygons and static bodies', async () => {
    const navigation = '0:0/0/navigation_layer_0/polygon = SubResource("n")';
    expect(picture(await readMap(scene(layer('G', strip), '', navigation)))).toBe('.##');
    const body = `[node name="Rock" type="StaticBody2D" parent="."]\nposition = Vector2(24, 8)
      [node name="Shape" type="CollisionShape2D" parent="Rock"]\nshape = SubResource("box")`;
    const box = '[sub_resource type="RectangleShape2D" id="box"]\nsize = Vector2(16, 16)';
    expect(picture(await readMap(scene(layer('G', strip) + body, '', '', box)))).toBe('.#.');
  });

  it('stretches unpainted floor out to the markers', async () => {
    const marker = '[node name="Hero" type="CharacterBody2D" parent="."]\nposition = Vector2(-8, 24)';
    expect(
      picture(
        await readMap(
          scene(
            layer('Obstacles', [
              [0, 0],
              [2, 0],
            ]) + marker,
          ),
        ),
      ),
    ).toBe('.#.#/....');
  });

  it('moves layers by their positions, and leaves out one on another grid', async () => {
    const layers =
      layer('A', strip) +
      layer('B', [[0, 0]], 'position = Vector2(48, 16)') +
      layer('C', [[5, 5]], 'scale = Vector2(2, 2)');
    const map = await readMap(scene(layers));
    expect([picture(map), map.warnings]).toEqual(['..._/___.', [expect.stringMatching(/"C" .*onlyLayers/)]]);
  });
});

describe("Godot's references", () => {
  const instancing = (path, more = '') => `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://${path}" id="1"]
[node name="World" type="Node2D"]
[node name="Room" parent="." instance=ExtResource("1")]\n${more}`;

  it('start at the project, and an instance may be overridden', async () => {
    const head = '[ext_resource type="TileSet" path="res://set.tres" id="1"]';
    const map = await readFiles({
      'game/levels/world.tscn': instancing('levels/room.tscn', `[node name="G" parent="Room"]\n${data(strip)}`),
      'game/levels/room.tscn': scene(layer('G', [[9, 9]], '', 'ExtResource("1")'), '', '', head),
      'game/levels/set.tres': 'not this one',
      'game/project.godot': '',
      'game/set.tres': `[gd_resource type="TileSet" format=3]
        [sub_resource type="TileSetAtlasSource" id="a"]\n${solid(1)}\n[resource]\nsources/0 = SubResource("a")`,
    });
    expect([picture(map), map.warnings, map.markers]).toEqual(['.#.', [], []]);
  });

  it('give a warning for a missing scene, and an error for a loop', async () => {
    const map = await readFiles({ 'a.tscn': instancing('b.tscn', `[node name="G" parent="Room"]\n${data(strip)}`) });
    expect([picture(map), map.warnings[0]]).toEqual(['...', expect.stringMatching(/"b.tscn".*ignoreMissing/)]);
    const loop = { 'a.tscn': instancing('b.tscn'), 'b.tscn': instancing('a.tscn') };
    expect(await refusal(readFiles(loop))).toMatch(/loop: a.tscn → b.tscn → a.tscn/);
  });

  it('name the line of a damaged file, and refuse Godot 3', async () => {
    expect(await refusal(readFiles({ 'a.tscn': '[gd_scene format=3]\n[node]\nx = Vector2(1,' }))).toMatch(
      /^a.tscn: line 3: /,
    );
    expect(await refusal(readMap('[gd_scene format=2]'))).toMatch(/Godot 3/);
  });
});
