import type { Path } from '../../path/path.js';
import type { Pathfinder } from '../../path/pathfinder.js';
import { unpackAnswers } from './answers.js';
import type { Batch, Slice } from './batch.js';
import { Crew, closedError, TASKS_PER_THREAD } from './crew.js';
import type { Edition, Editions } from './editions.js';
import type { Found } from './worker.js';

/** A batch that has neither been answered nor failed. */
interface Order {
  readonly batch: Batch;
  readonly edition: Edition;
  readonly resolve: (paths: Path[]) => void;
  readonly reject: (reason: unknown) => void;
  /** How many of its slices are with the threads. */
  inHand: number;
}

/** Hands slices to the threads, oldest batch first, and gathers their answers. */
export class Dispatcher {
  /** How many requests belong to batches that have not settled. */
  pending = 0;
  private readonly paths: Pathfinder;
  private readonly editions: Editions;
  private readonly threads: number;
  private readonly crew: Crew<'find'>;
  private readonly orders = new Set<Order>();
  private inHand = 0;

  constructor(paths: Pathfinder, editions: Editions, threads: number) {
    this.paths = paths;
    this.editions = editions;
    this.threads = threads;
    this.crew = new Crew('find', threads);
  }

  /** The batch must not be empty. */
  async answer(batch: Batch, signal: AbortSignal | undefined): Promise<Path[]> {
    const { promise: answered, resolve, reject } = Promise.withResolvers<Path[]>();
    const order = { batch, edition: this.editions.hold(), resolve, reject, inHand: 0 };
    const abort = (): void => this.fail(order, signal?.reason);
    this.orders.add(order);
    this.pending += batch.paths.length;
    signal?.addEventListener('abort', abort);
    this.dispatch();
    return answered.finally(() => signal?.removeEventListener('abort', abort));
  }

  close(): Promise<void> {
    for (const order of this.orders) this.fail(order, closedError());
    return this.crew.close();
  }

  private dispatch(): void {
    for (const order of this.orders) {
      while (order.batch.slices.length > 0) {
        if (this.inHand === TASKS_PER_THREAD * this.threads) return;
        void this.work(order, order.batch.slices.pop() as Slice);
      }
    }
  }

  private async work(order: Order, slice: Slice): Promise<void> {
    const { batch, edition } = order;
    this.inHand++;
    order.inHand++;
    const found = await this.ask(order, slice).catch((error) => this.fail(order, error));
    this.inHand--;
    order.inHand--;
    // The threads get more to do before this one makes objects of their answers.
    this.dispatch();
    if (found && this.orders.has(order)) {
      unpackAnswers(found.answers, this.paths.world.layout.lattice, edition.state.version, batch.paths, slice.first);
      if (edition.index) edition.index.lostWork += found.lostWork;
    }
    if (order.inHand > 0 || batch.slices.length > 0) return;
    if (this.settle(order)) order.resolve(batch.paths);
    this.editions.release(edition);
  }

  /** Walls and links are copied along with the state, so it goes only with the first tasks, or when a thread lacks it. */
  private async ask({ batch, edition }: Order, { questions }: Slice): Promise<Found | undefined> {
    const task = { ...batch.terms, questions, edition: edition.number, state: edition.state };
    const found = edition.sent++ < this.threads ? undefined : await this.crew.run({ ...task, state: undefined });
    return found ?? this.crew.run(task);
  }

  private fail(order: Order, reason: unknown): void {
    if (!this.settle(order)) return;
    order.batch.cancel();
    order.reject(reason);
    if (order.inHand === 0) this.editions.release(order.edition);
  }

  /** Returns false if it had settled already. */
  private settle(order: Order): boolean {
    if (!this.orders.delete(order)) return false;
    this.pending -= order.batch.paths.length;
    return true;
  }
}
