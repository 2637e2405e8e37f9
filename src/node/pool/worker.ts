import type { PathOptions } from '../../path/options.js';
import { noPath } from '../../path/path.js';
import type { Pathfinder } from '../../path/pathfinder.js';
import type { PrepareOptions } from '../../path/prepared/build.js';
import type { BuiltIndex } from '../../path/prepared/path-index.js';
import { buildForState, openState, type SharedState } from '../../path/shared.js';
import { type Answers, packAnswers } from './answers.js';
import { type Questions, unpackQuestion } from './questions.js';
import { UnitCopy } from './units.js';

/** Part of a batch. */
export interface FindTask {
  readonly edition: number;
  /** Left out when the thread probably has this edition open. */
  readonly state: SharedState | undefined;
  readonly questions: Questions;
  readonly options: PathOptions | undefined;
  readonly units: Float64Array | undefined;
  /** In shared memory: becomes 1 when the batch is cancelled. */
  readonly cancelled: Int32Array | undefined;
}

export interface Found {
  readonly answers: Answers;
  /** The searching that a fresh index would have saved. */
  readonly lostWork: number;
}

interface BuildTask {
  readonly state: SharedState;
  readonly options: PrepareOptions;
}

/** What a thread keeps from task to task: the edition that it last opened. */
class Desk {
  private edition = -1;
  private paths!: Pathfinder;
  private units!: UnitCopy;

  /** Returns undefined if it needs the state. */
  find(task: FindTask): Found | undefined {
    if (task.edition !== this.edition) {
      if (!task.state) return undefined;
      this.paths = openState(task.state);
      this.units = new UnitCopy(this.paths.world);
      this.edition = task.edition;
    }
    const { index } = this.paths.current();
    const lostBefore = index?.lostWork ?? 0;
    return { answers: this.answer(task), lostWork: (index?.lostWork ?? 0) - lostBefore };
  }

  private answer({ questions, options: given, units, cancelled }: FindTask): Answers {
    const { paths } = this;
    const options = units ? { ...given, occupancy: this.units.unpack(units) } : given;
    return packAnswers(questions.ends.length / 2, (index) => {
      if (cancelled && Atomics.load(cancelled, 0) === 1) return noPath('limit', 0);
      const { from, to } = unpackQuestion(paths.world, questions, index);
      return paths.findPath(from, to, options);
    });
  }
}

export const find: Desk['find'] = Desk.prototype.find.bind(new Desk());

export function build({ state, options }: BuildTask): BuiltIndex {
  return buildForState(state, options);
}
