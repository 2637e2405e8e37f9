import { cpus } from 'node:os';

export function machine(): string {
  const cores = cpus();
  return `${cores[0]?.model.trim()}, ${cores.length} cores, ${process.platform} ${process.arch}, Node ${process.version}`;
}
