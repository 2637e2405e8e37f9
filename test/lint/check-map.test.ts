import { describe, expect, it } from 'vitest';
import { checkMap, parseTextMap } from '../../src/formats/index.js';
import { Pathfinder } from '../../src/index.js';
import { loadMap } from '../../src/node/index.js';
import { editAll, workshop } from '../world/edits.js';

/** Rows are parted by slashes. */
function findingsIn(text, options = {}) {
  const { world, markers } = parseTextMap(text.replaceAll('/', '\n'));
  return checkMap(world, { markers, ...options });
}
const check = (text, options) => findingsIn(text, options).map(({ kind, x, y, z }) => `${kind} ${x},${y},${z}`);

it('the bundled mountain is sound', async () => {
  const { world, markers } = await loadMap('assets/mountain.txt');
  expect(checkMap(world, { markers })).toEqual([]);
});

describe('markers', () => {
  it('that cannot reach each other are named with coordinates', () => {
    expect(findingsIn('marker start 0,0/marker exit 3,0/..#.')[0]).toEqual({
      kind: 'unreachable-marker',
      x: 3,
      y: 0,
      z: 0,
      marker: 'exit',
      message: 'The marker "exit" at (3, 0, 0) and marker "start" at (0, 0, 0) cannot reach each other.',
    });
  });

  it('on a solid thing are reached from beside it, from either side', () => {
    expect(check('marker a 0,0/marker chest 2,0/..#')).toEqual([]);
    expect(check('marker a 3,0/marker door 2,0/..#.')).toEqual(['cut-off 0,0,0']);
    expect(findingsIn('marker chest 2,0/.##')[0].message).toContain('nowhere to stand');
  });

  it('in the air or under ground are found, even on a map with nowhere to stand', () => {
    expect(findingsIn('marker a 1,0/#_')[0].message).toContain('has no ground under it');
    expect(findingsIn('marker a 0,0,0/layer 0/./layer 1/.')[0].message).toContain('is buried');
  });

  it('below a drop are parted from those above it, whichever side is larger', () => {
    const mover = { drop: 1 };
    const markers = 'marker top 0,0/marker low 3,0/..../heights/';
    expect(check(`${markers}1110`, { mover })).toEqual(['unreachable-marker 3,0,0', 'one-way-trap 3,0,0']);
    expect(check(`${markers}1000`, { mover })).toEqual(['unreachable-marker 0,0,1', 'one-way-trap 1,0,0']);
  });
});

describe('ground', () => {
  it('that is walled in is cut off, unless it is small enough to be scenery', () => {
    expect(findingsIn('...#../...###/...#.#')).toMatchObject([
      { kind: 'cut-off', x: 4, y: 0, size: 2 },
      { kind: 'cut-off', x: 4, y: 2, size: 1 },
    ]);
    expect(check('...#../...###/...#.#', { minSize: 2 })).toEqual(['cut-off 4,0,0']);
    expect(check('..#.', { ignore: ['cut-off'] })).toEqual([]);
  });

  it('is judged for the mover that is given', () => {
    const pit = '.../.../heights/111/101';
    expect(check(pit)).toEqual(['cut-off 1,1,0']);
    expect(check(pit, { mover: { drop: 1 } })).toEqual(['one-way-trap 1,1,0']);
    expect(check(pit, { mover: { drop: 1, climb: 1 } })).toEqual([]);
  });

  it('is no trap when a link leads back', () => {
    expect(check('link 2,0 to 0,0 oneWay/.../heights/210', { mover: { drop: 1 } })).toEqual([]);
  });

  it('down a very long stair of drops is checked without recursion', () => {
    const heights = Array.from({ length: 20_000 }, (_, x) => -x).join(' ');
    const stair = `link 19999,0 to 0,0 oneWay/${'.'.repeat(20_000)}/heights/${heights}`;
    expect(check(stair, { mover: { drop: 1 } })).toEqual([]);
  });

  it('is grouped exactly as canReach groups it, on random worlds', () => {
    for (let seed = 0; seed < 90; seed++) {
      const shop = workshop(seed, 4);
      for (let i = 0; i < 90; i++) editAll([shop.world], shop);
      const mover = { drop: shop.random.below(9), climb: shop.random.below(3) };
      const paths = new Pathfinder(shop.world, mover);
      const tiles = [...shop.world.surfaces()].filter((tile) => paths.canStand(tile));
      const groupOf = (tile) => tiles.filter((other) => paths.canReach(tile, other) && paths.canReach(other, tile));
      const sizes = [...new Set(tiles.map((tile) => groupOf(tile)[0]))].map((tile) => groupOf(tile).length);
      const found = checkMap(shop.world, { mover }).flatMap(({ size }) => size ?? []);
      expect([...found, Math.max(...sizes)].sort()).toEqual(sizes.sort());
    }
  });
});

describe('slopes', () => {
  const slopes = (text, mover) => findingsIn(text, { mover, ignore: ['cut-off'] }).map(({ message }) => message);

  it('that join two levels pass, for large movers too', () => {
    expect(slopes('.<<./heights/0122')).toEqual([]);
    expect(slopes('.<./heights/011', { footprint: 2 })).toEqual([]);
  });

  it('that face the wrong way are told which way would fit, even if the mover can climb them', () => {
    const message = 'The east slope at (1, 0, 1) faces the wrong way: west would fit.';
    expect(slopes('.>./heights/011')).toEqual([message]);
    expect(slopes('.>./heights/011', { climb: 1, drop: 1 })).toEqual([message]);
  });

  it('that end at a cliff, a wall or the rim lead nowhere', () => {
    for (const map of ['.<./heights/013', '.<#/heights/011', '.</heights/01']) {
      expect(slopes(map)).toEqual(['The west slope at (1, 0, 1) leads nowhere: there is no open ground at its top.']);
    }
  });

  it('of a hillside may end at a tree or the rim', () => {
    expect(slopes('<#/<./heights/11/11')).toEqual([]);
  });

  it('at a corner are turned to fit their neighbours', () => {
    const hill = (corner) => `legend c floor ${corner}/.>./vc./.../heights/110/110/000`;
    expect(slopes(hill('south-east'))).toEqual([]);
    expect(slopes(hill('north-west'))).toEqual([expect.stringContaining('south-east would fit')]);
  });
});

it('an unknown kind to ignore is refused', () => {
  expect(() => check('.', { ignore: ['slopes'] })).toThrow(/one of "unreachable-marker".*not "slopes"/);
});
