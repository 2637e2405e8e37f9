import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, LOOPBACK);
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

export async function stop(child: ChildProcess, signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
  if (child.kill(signal)) await once(child, 'exit');
}

/** Child processes that end with this one, even when it is interrupted. */
export class Processes {
  private readonly children: ChildProcess[] = [];

  constructor() {
    process.once('exit', () => void this.stopAll());
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(1));
  }

  /** Resolves once the program prints `ready`. */
  start(command: string, args: string[], ready: string, env: Record<string, string> = {}): Promise<ChildProcess> {
    const { REDIS_URL: _, ...inherited } = process.env;
    const child = spawn(command, args, { env: { ...inherited, ...env }, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
    this.children.push(child);
    let output = '';
    return new Promise((resolve, reject) => {
      const read = (chunk: Buffer): void => {
        output += chunk;
        if (output.includes(ready)) resolve(child);
      };
      child.stdout?.on('data', read);
      child.stderr?.on('data', read);
      child.on('error', (cause) => reject(new Error(`${command} did not start. Is it installed?`, { cause })));
      child.on('close', () => reject(new Error(`${command} stopped:\n${output}`)));
    });
  }

  /** Starts a TypeScript server on a free port of the loopback address. */
  async startServer(file: string, env: Record<string, string> = {}): Promise<{ child: ChildProcess; url: string }> {
    const port = await freePort();
    const address = { HOST: LOOPBACK, PORT: String(port), PUBLIC_ADDRESS: `${LOOPBACK}:${port}` };
    const args = ['--expose-gc', '--import', 'tsx', file];
    const child = await this.start(process.execPath, args, 'Playing at', { ...address, ...env });
    return { child, url: `http://${LOOPBACK}:${port}` };
  }

  async stopAll(): Promise<void> {
    await Promise.all(this.children.map((child) => stop(child)));
  }
}
