import { Pathfinder, Sight } from 'tilewise';
import { readMap } from 'tilewise/formats';
import { renderSvg } from 'tilewise/render';

const TILED_MAP = `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
  <tileset firstgid="1" name="room" tilecount="2"><tile id="1" type="Wall"/></tileset>
  <layer name="Ground" width="3" height="2"><data encoding="csv">1,2,1,1,1,1</data></layer>
</map>`;

async function solve(): Promise<string> {
  const { world } = await readMap(TILED_MAP);
  const from = { x: 0, y: 0 };
  const to = { x: 2, y: 0 };
  const cost = new Pathfinder(world).distance(from, to);
  return `cost ${cost}, seen ${new Sight(world).canSee(from, to)}, drawn ${renderSvg(world).startsWith('<svg')}`;
}

solve().then((answer) => {
  document.body.textContent = answer;
});
