import { matchMaker } from '@colyseus/core';

/** How long a claim outlives a process that dies while making the room. */
const CLAIM_SECONDS = 20;

/**
 * Throws unless this is the island's only room. Left alone, Colyseus opens a second one when the first is full, or
 * slow to start. The claim covers the time until the room is listed.
 */
export async function claimIsland(name: string): Promise<void> {
  const { presence } = matchMaker;
  if ((await presence.incr(keyOf(name))) > 1) throw new Error(`The island of ${name} is opening. Try again.`);
  presence.expire(keyOf(name), CLAIM_SECONDS);
  if ((await matchMaker.query({ name })).length === 0) return;
  releaseClaim(name);
  throw new Error(`The island of ${name} is full. Try again later.`);
}

export function releaseClaim(name: string): void {
  matchMaker.presence.del(keyOf(name));
}

function keyOf(name: string): string {
  return `claim:${name}`;
}
