import { GRIDS, type MoverOptions, Pathfinder } from 'tilewise';
import { randomQueries } from './courses.ts';
import { type BenchOptions, checkCost, chosen, duration, table, times } from './harness.ts';
import { raceSolvers, tilewise } from './solvers.ts';
import { surveySizes } from './survey.ts';
import { swamps } from './worlds.ts';

const MIXED_RULES: readonly MoverOptions[] = [
  { diagonals: 'clear' },
  { diagonals: 'always', costs: { swamp: 0.5 } },
  { footprint: 2, climb: 1, uphill: 1 },
];

export function run(options: BenchOptions): void {
  // First, while this suite has used only one grid and one rule.
  if (chosen([{ name: 'mixed' }], options).length > 0) mixedUse();
  surveySizes(options);
}

/** Code that has seen many kinds of world can lose the engine's specialisations. */
function mixedUse(): void {
  const paths = new Pathfinder(swamps(128));
  const queries = randomQueries(paths, 50);
  const measure = (): number => raceSolvers({ ours: tilewise(paths, 'tiles') }, queries).ours;
  const alone = measure();
  for (const grid of GRIDS) {
    for (const rules of MIXED_RULES) {
      const other = new Pathfinder(swamps(64, { grid }), rules);
      const ask = tilewise(other, 'waypoints');
      for (const query of randomQueries(other, 30))
        checkCost(other.flowField(query.to).costFrom(query.from), ask.cost(query), grid);
    }
  }
  const mixed = measure();
  const row = table('Several grids and rules in one process (run with `--only scaling`)', [
    '4-way path, first',
    'after 27 other kinds',
    'ratio',
  ]);
  row(duration(alone), duration(mixed), times(mixed / alone));
}
