#!/usr/bin/env node
import { CommanderError } from 'commander';
import { complain, Exit } from './output.js';
import { createProgram } from './program.js';

/** A leading space stops `-3,4` from being taken for an option. Places are trimmed when they are read. */
function shielded(argument: string): string {
  return /^-[\d.]+\s*,/.test(argument) ? ` ${argument}` : argument;
}

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  complain(`Cannot write the output: ${error.message}`);
  process.exit(Exit.BadInput);
});
process.stderr.on('error', () => undefined);

try {
  await createProgram().parseAsync(process.argv.slice(2).map(shielded), { from: 'user' });
} catch (error) {
  // Commander has already said what was wrong, or has printed the help.
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? Exit.Success : Exit.BadInput;
  else {
    complain(error instanceof Error ? error.message : String(error));
    process.exitCode = Exit.BadInput;
  }
}
