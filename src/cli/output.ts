import { printable } from '../formats/wording.js';
import { plain } from '../render/escape.js';

export const enum Exit {
  Success = 0,
  /** There is no path, or the check has findings. */
  Negative = 1,
  BadInput = 2,
}

/** What a command has to say. Only the form that was asked for is built. */
export interface Report {
  readonly exit: Exit;
  json(): object;
  text(): string | Promise<string>;
}

export async function print(report: Report, asJson: boolean): Promise<void> {
  process.exitCode = report.exit;
  process.stdout.write(asJson ? `${printable(JSON.stringify(report.json()))}\n` : await report.text());
}

/** One line on standard error. */
export function complain(message: string): void {
  process.stderr.write(`tilewise: ${plain(message.trim().replace(/\s*\n\s*/g, ' '))}\n`);
}

/** A cost or hindrance, without the noise of adding fractions. */
export function rounded(value: number): number {
  return Number(value.toPrecision(7));
}
