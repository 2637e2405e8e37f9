import * as v from 'valibot';
import { fail } from './map-error.js';
import { quote } from './wording.js';

/** The checked form of `value`, or an error that names the first field at fault. */
export function conform<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  return result.success ? result.output : fail(explain(result.issues[0], []));
}

function explain(issue: v.BaseIssue<unknown>, above: readonly unknown[]): string {
  const keys = [...above, ...(issue.path ?? []).map((item) => item.key)];
  // Of a union's choices, the one that failed further in is the one that was meant.
  const deeper = issue.issues?.find((choice) => choice.path !== undefined);
  if (deeper) return explain(deeper, keys);
  const field = keys.length === 0 ? 'The content' : quote(keys.join('.'));
  if (issue.expected === 'never') return `${field} is not known. ${issue.message}`;
  if (issue.input === undefined) return `${field} is missing. Add it.`;
  const wanted = issue.type === 'custom' || issue.type === 'check' ? issue.message : issue.expected;
  return `${field} must be ${wanted?.replace(/^\((.*)\)$/, '$1') ?? `a whole number`}, not ${quote(issue.input)}.`;
}

/** A finite number, which XML and old JSON files hold as text. */
export const numeric = v.pipe(
  v.custom<number | string>(
    (value) => (typeof value === 'number' || (typeof value === 'string' && value !== '')) && Number.isFinite(+value),
    'a number',
  ),
  v.transform(Number),
);
export const whole = v.pipe(numeric, v.check<number, string>(Number.isSafeInteger, 'a whole number'));
export const count = v.pipe(
  whole,
  v.check((value) => value >= 0, '0 or more'),
);
export const positive = v.pipe(
  numeric,
  v.check((value) => value > 0, 'above 0'),
);

/** A list that is too long to check item by item here. */
export const longList = v.custom<unknown[]>(Array.isArray, 'a list');

export function listOf<Item extends v.GenericSchema>(item: Item): v.GenericSchema<unknown, v.InferOutput<Item>[]> {
  return v.nullish(v.array(item), []);
}
