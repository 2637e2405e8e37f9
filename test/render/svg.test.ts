import { parseXml } from '@rgrove/parse-xml';
import { describe, expect, it } from 'vitest';
import { Pathfinder, Sight, World } from '../../src/index.js';
import { renderSvg, renderText } from '../../src/render/index.js';
import { at } from '../support/drawing.js';
import { editAll, workshop } from '../world/edits.js';
import { worldOf } from './support.js';

const elements = (svg) => parseXml(svg).root.children.filter(({ type }) => type === 'element');

/** The corners of each filled outline, in the order of drawing. */
function polygons(svg) {
  return elements(svg).flatMap(({ attributes: { fill, d = '' } }) =>
    [...d.matchAll(/M([^Maz]*)z/g)].map(([, moves]) => {
      const numbers = moves.split(/[l ]/).map(Number);
      for (let i = 2; i < numbers.length; i++) numbers[i] += numbers[i - 2];
      return { fill, numbers };
    }),
  );
}

it('every grid and view gives well-formed SVG with every overlay, inside its frame', () => {
  for (let seed = 0; seed < 36; seed++) {
    const shop = workshop(seed, 4);
    const { world } = shop;
    for (let i = 0; i < 120; i++) editAll([world], shop);
    const paths = new Pathfinder(world, { climb: 9, drop: 9, diagonals: 'always' });
    const [from, ...others] = [...world.surfaces()].filter((tile) => paths.canStand(tile));
    const to = others.findLast((tile) => paths.canReach(from, tile)) ?? from;
    const options = {
      path: paths.findPath(from, to).tiles(),
      area: paths.area(from, 3),
      regions: paths,
      fieldOfView: new Sight(world).fieldOfView(from, 3),
      sightLine: { from, to, ...new Sight(world).trace(from, to) },
      markers: [{ ...to, name: 'goal' }],
      maxLayer: shop.random.pick([undefined, 3, -9]),
    };
    const svg = renderSvg(world, { ...options, view: seed % 2 ? 'isometric' : 'orthogonal' });
    expect(svg + renderText(world, options)).not.toMatch(/NaN|Infinity|undefined/);
    const [left, top, width, height] = parseXml(svg).root.attributes.viewBox.split(' ').map(Number);
    const outside = (value, i) => (i % 2 ? value < top || value > top + height : value < left || value > left + width);
    expect(polygons(svg).filter(({ numbers }) => numbers.some(outside))).toEqual([]);
  }
});

it('a flat map is drawn from above, and one with heights as diamonds', () => {
  expect(polygons(renderSvg(worldOf('.')))[0].numbers).toEqual([0, 0, 32, 0, 32, 32, 0, 32]);
  const outlines = polygons(renderSvg(worldOf('../heights/01'))).map(({ numbers }) => numbers);
  expect(outlines).toContainEqual([32, -4, 64, 12, 32, 28, 0, 12]);
});

it('what is nearer is drawn later', () => {
  const outlines = polygons(renderSvg(worldOf('../../heights/00/02'))).map(({ numbers }) => numbers.join(' '));
  const [back, front] = ['0 0 32 16 0 32 -32 16', '0 -8 32 8 0 24 -32 8'].map((top) => outlines.indexOf(top));
  expect(back).toBeGreaterThanOrEqual(0);
  expect(front).toBeGreaterThan(back);
});

it('a path is dotted only where a hill hides it', () => {
  const path = [at(0, 0), at(1, 0), at(2, 0)];
  expect(renderSvg(worldOf('.../.../heights/000/040'), { path })).toContain('stroke-dasharray');
  expect(renderSvg(worldOf('.../.../heights/444/000'), { path })).not.toContain('stroke-dasharray');
});

it('areas, regions, views and chosen colours each change the tiles that they cover', () => {
  const world = worldOf('.#.');
  const fillAt = (options, x) => polygons(renderSvg(world, options)).find(({ numbers }) => numbers[0] === 32 * x).fill;
  const changed = (options) => [0, 1, 2].filter((x) => fillAt(options, x) !== fillAt({}, x));
  expect(changed({ area: [at(2, 0)] })).toEqual([2]);
  expect(changed({ fieldOfView: [at(0, 0)] })).toEqual([1, 2]);
  expect(changed({ regions: new Pathfinder(world) })).toEqual([0, 2]);
  expect(changed({ colours: { wall: '#102030' } })).toEqual([1]);
});

it('names stay text', () => {
  const name = '</text><script>"&\'\0\ud800\uffff';
  const svg = renderSvg(worldOf('.'), { markers: [{ name, x: 0, y: 0 }], title: name });
  const texts = elements(svg).filter((element) => element.text !== '');
  expect(texts.map((element) => [element.name, element.text])).toEqual(
    ['title', 'text'].map((tag) => [tag, '</text><script>"&\'\ufffd\ufffd\ufffd']),
  );
});

it('an empty world, and overlays that are not on the map, still give a picture', () => {
  const strays = [null, at(99, 99), at(Number.NaN, 0), at(0, 0, 'up'), at(0, 0, Number.NaN)];
  const markers = strays.map((tile) => ({ ...tile, name: 'lost' }));
  const svg = renderSvg(new World({ width: 2, height: 2 }), { path: strays, area: strays, markers });
  expect(svg).toMatch(/viewBox="[-\d. ]+"/);
  expect(svg).not.toContain('NaN');
});

describe('a vast map', () => {
  const world = new World({ width: 2048, height: 2048, terrains: { grass: {} } });
  world.fill({ terrain: 'grass' });

  it('is drawn as a small overview', () => {
    expect(renderSvg(world).length).toBeLessThan(30_000);
  });

  it('is isometric only when cropped', () => {
    expect(() => renderSvg(world, { view: 'isometric' })).toThrow('at most 512×512 tiles');
    expect(polygons(renderSvg(world, { crop: { from: at(9, 9), to: at(8, 7) } }))).toHaveLength(6);
  });
});

it('bad options are refused by name', () => {
  const world = worldOf('.');
  const path = new Pathfinder(world).findPath(at(0, 0), at(0, 0));
  expect(() => renderSvg(world, { path })).toThrow('such as path.tiles()');
  expect(() => renderSvg(world, { colours: { floor: '"><script>' } })).toThrow('The colour of "floor"');
  expect(() => renderSvg(world, { crop: { from: at(5, 5), to: at(6, 6) } })).toThrow('is off the map');
  expect(() => renderSvg(world, { fov: [] })).toThrow('not "fov"');
  expect(() => renderSvg({ world })).toThrow('must be a World');
});

it('a floor that the one above hides is left out, but for what shows at its edges or through a hole', () => {
  const world = new World({ width: 24, height: 24, terrains: { floor: {}, planks: { deck: true }, rug: {} } });
  world.fill({ terrain: 'floor' });
  world.fill({ terrain: 'planks' }, at(0, 0, 2));
  const shows = (x, y) => {
    world.set(at(x, y, 0), { terrain: 'rug' });
    const [red, blue] = ['#ff0000', '#0000ff'].map((rug) => renderSvg(world, { colours: { rug } }));
    world.set(at(x, y, 0), { terrain: 'floor' });
    return red !== blue;
  };
  expect([shows(10, 10), shows(23, 10), shows(10, 22)]).toEqual([false, true, true]);
  world.remove(at(11, 11, 2));
  expect(shows(10, 10)).toBe(true);
});
