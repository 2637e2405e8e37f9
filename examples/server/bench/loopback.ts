import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@colyseus/sdk';
import alea from 'alea';
import { check, duration, figure, median, memory, type Target, table } from '../../../bench/harness.ts';
import { Visit } from '../client/visit.ts';
import { ACTIONS_PER_SECOND, ISLANDS } from '../shared/rules.ts';
import { Processes } from '../test/processes.ts';
import type { Report } from './server.ts';
import { CREATURES, PLAYERS, percentile99, SIZE, wanderer } from './simulation.ts';

const WARM_UP_SECONDS = 6;
const PERIODS = 4;

/** The real server in a process of its own, with real clients that walk as fast as they may. */
export async function measureLoopback(seconds: number): Promise<Target[]> {
  const processes = new Processes();
  const { child, url } = await processes.startServer('bench/server.ts');
  const reportAfter = async (wait: number): Promise<Report> => {
    await sleep(1000 * wait);
    child.send('report');
    return (await once(child, 'message', { signal: AbortSignal.timeout(30_000) }))[0];
  };
  const visits: Visit[] = [];
  while (visits.length < PLAYERS) visits.push(await Visit.join(new Client(url), ISLANDS[0]));
  const stopWalking = walk(visits);
  await reportAfter(WARM_UP_SECONDS);
  const reports: Report[] = [];
  while (reports.length < PERIODS) reports.push(await reportAfter(seconds / PERIODS));
  const verdicts = stopWalking();
  await processes.stopAll();
  const targets = print(reports);
  console.log(`\nAnswers to moves: ${[...verdicts].map(([verdict, count]) => `${count} ${verdict}`).join(', ')}.`);
  check(!verdicts.has('disconnected'), 'a client was disconnected');
  return targets;
}

/** Returns what stops them, and gives the count of each verdict. */
function walk(visits: readonly Visit[]): () => Map<string, number> {
  const verdicts = new Map<string, number>();
  const random = alea('players');
  const timers = visits.map((visit) => {
    // One copy of the map serves them all, which leaves more of the machine to the server.
    const next = wanderer(visits[0].paths, random);
    return setInterval(
      async () => {
        const target = next(visit.predicted);
        const verdict = await visit.send({ action: 'move', target }, target);
        verdicts.set(verdict, (verdicts.get(verdict) ?? 0) + 1);
      },
      1000 / ACTIONS_PER_SECOND + 5 * random(),
    );
  });
  return () => {
    for (const timer of timers) clearInterval(timer);
    return new Map(verdicts);
  };
}

function print(reports: readonly Report[]): Target[] {
  const seconds = reports.reduce((sum, report) => sum + report.seconds, 0);
  const simulation = reports.flatMap((report) => report.simulation);
  const whole = reports.flatMap((report) => report.whole);
  const title = `${figure(CREATURES)} creatures and ${PLAYERS} clients on a ${SIZE}×${SIZE} island, for ${figure(seconds)} s`;
  const row = table(title, ['part of a tick', 'median', '99th percentile']);
  row('movement and sight', duration(median(simulation)), duration(percentile99(simulation)));
  row('all, with sending', duration(median(whole)), duration(percentile99(whole)));
  const load = median(reports.map((report) => report.load));
  console.log(`\n${figure(whole.length / seconds)} ticks a second, with the thread ${figure(100 * load)}% busy.`);
  console.log(`Live memory after each quarter: ${reports.map(({ bytes }) => memory(bytes)).join(', ')}.`);
  const growth = 100 * (reports[PERIODS - 1].bytes / reports[0].bytes - 1);
  return [
    { job: 'movement and sight, 99th percentile', measured: percentile99(simulation), atMost: 10, unit: ' ms' },
    { job: 'growth of memory', measured: growth, atMost: 5, unit: '%' },
  ];
}
