import { performance } from 'node:perf_hooks';
import { serve } from '../server/serve.ts';
import { LOOPBACK } from '../test/processes.ts';
import { CREATURES, PLAYERS, SIZE } from './simulation.ts';

/** What the server has measured since it was last asked. */
export interface Report {
  readonly simulation: number[];
  readonly whole: number[];
  /** Live bytes, on the heap and in buffers. */
  readonly bytes: number;
  /** The share of the time that its thread was busy, with requests and sockets too. */
  readonly load: number;
  readonly seconds: number;
}

const simulation: number[] = [];
const whole: number[] = [];
let since = performance.eventLoopUtilization();

function onTick(simulationTime: number, wholeTime: number): void {
  simulation.push(simulationTime);
  whole.push(wholeTime);
}

process.on('message', () => {
  const { idle, active, utilization: load } = performance.eventLoopUtilization(since);
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const report: Report = {
    simulation: simulation.splice(0),
    whole: whole.splice(0),
    bytes: heapUsed + arrayBuffers,
    load,
    seconds: (idle + active) / 1000,
  };
  process.send?.(report);
  since = performance.eventLoopUtilization();
});
process.on('disconnect', () => process.exit());

await serve({
  host: LOOPBACK,
  port: Number(process.env.PORT),
  island: { size: SIZE, creatures: CREATURES, players: PLAYERS, arrival: 'anywhere', onTick },
});
console.log('Playing at the benchmark');
