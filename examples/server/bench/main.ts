import { parseArgs } from 'node:util';
import { printTargets } from '../../../bench/harness.ts';
import { machine } from '../../../bench/machine.ts';
import { measureCapacity } from './capacity.ts';
import { measureLoopback } from './loopback.ts';

const LONGEST_RUN = 600;

const { values } = parseArgs({ options: { only: { type: 'string' }, seconds: { type: 'string', default: '24' } } });
const seconds = Number(values.seconds);
if (![undefined, 'loopback', 'capacity'].includes(values.only) || !(seconds >= 1 && seconds <= LONGEST_RUN)) {
  console.error(`Usage: npm run bench:server -- [--only loopback|capacity] [--seconds 1 to ${LONGEST_RUN}]`);
  process.exit(2);
}

console.log(machine());
printTargets([
  ...(values.only === 'capacity' ? [] : await measureLoopback(seconds)),
  ...(values.only === 'loopback' ? [] : measureCapacity()),
]);
