import { Client } from '@colyseus/sdk';
import { Direction, type PlacedTile } from 'tilewise';
import { ACTIONS_PER_SECOND, type Action, ISLANDS } from '../shared/rules.ts';
import { nextAction } from './errands.ts';
import { View } from './view.ts';
import { Visit } from './visit.ts';

const ARROWS: Record<string, Direction | undefined> = {
  ArrowUp: Direction.North,
  ArrowRight: Direction.East,
  ArrowDown: Direction.South,
  ArrowLeft: Direction.West,
};

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const client = new Client(location.origin);

for (;;) {
  try {
    let visit: Visit | undefined = await Visit.join(client, ISLANDS[0]);
    while (visit) visit = await play(visit);
    show('news', 'The connection was lost.');
  } catch (error) {
    show('news', (error as Error).message || 'The server does not answer.');
  }
  await new Promise((resolve) => setTimeout(resolve, 2000));
}

/** Runs the page until the visit ends, and gives the next one. */
async function play(visit: Visit): Promise<Visit | undefined> {
  const view = new View(canvas, visit);
  const { world, paths, room } = visit;
  let goal: PlacedTile | undefined;
  show('news', '');
  canvas.onclick = (event) => {
    goal = view.pick(event);
  };
  window.onkeydown = ({ key }) => {
    const direction = ARROWS[key];
    if (direction !== undefined) goal = world.tileAt(paths.stepFrom(world.idAt(visit.predicted), direction));
  };
  const attempt = async (action: Action, target: PlacedTile): Promise<void> => {
    const verdict = await visit.act(action, target);
    show('news', verdict === 'ok' ? '' : `Refused: ${verdict}`);
  };
  const pace = setInterval(() => {
    const next = goal && nextAction(visit, goal);
    if (next?.[0] !== 'move') goal = undefined;
    if (next) void attempt(...next);
  }, 1000 / ACTIONS_PER_SECOND);
  let frame = requestAnimationFrame(function draw(now: number): void {
    const own = room.state.players.get(room.sessionId);
    show('purse', `${room.name} · ${own?.wood ?? 0} wood · ${own?.coins ?? 0} coins`);
    view.draw(now);
    frame = requestAnimationFrame(draw);
  });
  return visit.next.finally(() => {
    clearInterval(pace);
    cancelAnimationFrame(frame);
  });
}

function show(id: string, text: string): void {
  (document.getElementById(id) as HTMLElement).textContent = text;
}
