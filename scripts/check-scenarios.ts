import { Pathfinder } from 'tilewise';
import { matchesPublished, type Query, scenarioCourses } from '../bench/courses.ts';
import { tilewise } from '../bench/solvers.ts';

const SAMPLE = 100;

/** Prints each path that differs from its published length, and returns how many did. */
function countWrong(label: string, paths: Pathfinder, queries: readonly Query[]): number {
  const solver = tilewise(paths, 'tiles');
  let wrong = 0;
  for (const query of queries) {
    const cost = solver.cost(query);
    if (matchesPublished(cost, query.length ?? NaN)) continue;
    console.error(`${label}: ${JSON.stringify(query)} costs ${cost}.`);
    wrong++;
  }
  return wrong;
}

const [folder] = process.argv.slice(2);
if (folder === undefined) {
  console.error('Usage: node scripts/check-scenarios.ts <folder of Moving AI .map and .scen files>');
  process.exit(2);
}

for (const { name, load } of scenarioCourses(folder)) {
  const { world, queries: draw } = await load();
  const queries = draw(SAMPLE);
  const paths = new Pathfinder(world, { diagonals: 'clear' });
  const unprepared = countWrong(name, paths, queries);
  paths.prepare();
  const prepared = countWrong(`${name}, prepared`, paths, queries);
  console.log(`${name}: ${queries.length} scenarios, ${unprepared} wrong unprepared, ${prepared} wrong prepared`);
  if (unprepared + prepared > 0) process.exitCode = 1;
}
