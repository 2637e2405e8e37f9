import { check, duration, figure, median, type Target, table, times } from '../../../bench/harness.ts';
import { type Router, TURN_TICKS } from '../game/creatures.ts';
import { TICKS_PER_SECOND } from '../shared/rules.ts';
import { CREATURES, ngraphRouters, Simulation } from './simulation.ts';

/** The game's own patrols, and longer ones, for which an index pays. */
const PATROLS = [
  { range: 32, prepared: false },
  { range: 128, prepared: true },
];
const SETTLING_TICKS = 600;
const ROUNDS = 5;
const ROUND_MILLISECONDS = 300;

/** The same simulation on each library's paths. Sight and all else are the same code for both. */
export function measureCapacity(): Target[] {
  const simulation = new Simulation(CREATURES);
  const { creatures } = simulation.game;
  const own = creatures.router;
  const peers = ngraphRouters(creatures.paths);
  const row = table(`Creatures that one core carries, scaled from the mean tick of ${figure(CREATURES)}`, [
    'patrols',
    'paths by',
    'mean tick',
    'creatures',
    'tilewise is ahead by',
  ]);
  return PATROLS.map(({ range, prepared }) => {
    const patrols = `within ${range} tiles${prepared ? ', prepared' : ''}`;
    creatures.range = range;
    if (prepared) creatures.paths.prepare();
    creatures.router = own;
    simulation.run(SETTLING_TICKS);
    creatures.router = checked(own, Object.values(peers));
    simulation.run(TURN_TICKS);
    const ticks = takeTurns(simulation, [own, ...Object.values(peers)]);
    for (const [index, name] of ['tilewise', ...Object.keys(peers)].entries()) {
      const carried = (CREATURES * 1000) / TICKS_PER_SECOND / ticks[index];
      row(patrols, name, duration(ticks[index]), figure(carried), index ? times(ticks[index] / ticks[0]) : '');
    }
    return { job: `creatures a core, ${patrols}`, measured: Math.min(...ticks.slice(1)) / ticks[0], atLeast: 20 };
  });
}

function checked(own: Router, peers: readonly Router[]): Router {
  return (from, to) => {
    const route = own(from, to);
    for (const peer of peers) {
      const other = peer(from, to);
      check(other.length === route.length && other[0] === route[0], `the route to ${JSON.stringify(to)} differs`);
    }
    return route;
  };
}

/** Each router's mean tick, as the median of several rounds, so that noise falls on all alike. */
function takeTurns(simulation: Simulation, routers: readonly Router[]): number[] {
  const means = routers.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, router] of routers.entries()) {
      simulation.game.creatures.router = router;
      const ticks: number[] = [];
      const deadline = performance.now() + ROUND_MILLISECONDS;
      while (performance.now() < deadline) ticks.push(...simulation.run(TURN_TICKS));
      means[index].push(ticks.reduce((sum, tick) => sum + tick) / ticks.length);
    }
  }
  return means.map(median);
}
