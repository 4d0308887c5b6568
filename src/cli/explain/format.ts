import { clip } from '../../function/message.ts';
import type { Explanation } from './explanation.ts';

/** Every line is clipped, which also keeps a file's control characters off the terminal. */
export function formatText({
  kind,
  namespace,
  name,
  ready,
  reason,
  message,
  address,
  url,
  clauses,
}: Explanation): string {
  const field = (label: string, value: string | null): string =>
    `  ${`${label}:`.padEnd(9)}${clip(value ?? 'none')}`;
  const results = clauses.map(({ name, text, holds, error, noVerdict }) => {
    const outcome = error === undefined ? String(holds) : noVerdict ? 'none' : 'error';
    return `    ${outcome.padEnd(7)}${clip(name ?? text)}${error === undefined ? '' : ` (${clip(error)})`}`;
  });
  return [
    clip(
      `${kind} ${namespace === null ? '' : `${namespace}/`}${name ?? '(no name)'} is ${ready ? 'ready' : 'not ready'}`,
    ),
    field('Reason', reason),
    field('Message', message),
    field('Address', address),
    field('URL', url),
    ...(results.length > 0 ? ['  Clauses:', ...results] : []),
    '',
  ].join('\n');
}
