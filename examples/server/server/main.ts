import { serve } from './serve.ts';

const { HOST, REDIS_URL, PUBLIC_ADDRESS } = process.env;
const host = HOST || '127.0.0.1';
const port = setting('PORT', 2567, 1, 65_535);
const size = setting('ISLAND_SIZE', 96, 64, 2048);
// These leave free ground on the smallest island.
const creatures = setting('CREATURES', Math.round(size ** 2 / 100), 0, Math.floor(size ** 2 / 8));
const players = setting('PLAYERS', 200, 1, 500);

await serve({ host, port, redisUrl: REDIS_URL, publicAddress: PUBLIC_ADDRESS, island: { size, creatures, players } });
console.log(`Playing at http://${host}:${port}`);

function setting(name: string, otherwise: number, least: number, most: number): number {
  const value = Number(process.env[name] || otherwise);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  console.error(`${name} must be a whole number from ${least} to ${most}, not "${process.env[name]}".`);
  return process.exit(2);
}
