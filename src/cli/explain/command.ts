import { parseArgs } from 'node:util';
import { compileQuery } from '../../cel/query.ts';
import { nameOfFile, readManifests } from '../read-file.ts';
import { messageOf } from '../../util/error.ts';
import { asText } from '../../util/json.ts';
import { clip, listSome } from '../../function/message.ts';
import { type Explanation, explanationOf, type Overrides } from './explanation.ts';
import { formatText } from './format.ts';
import { subjectsIn } from './subjects.ts';

const HELP = `Usage: function-serving-stack explain [flags] FILE

Says why something has or lacks an address. FILE, or - for standard input, holds what kubectl get -o yaml
or -o json prints for a Gateway, a LoadBalancer Service or an Ingress, a provider-kubernetes Object that
holds one, an XR that publishes status.gateway, or a List of them.

Flags:
      --query CEL                   A readiness query, in place of the Object's own celQuery.
      --require Address|Programmed  What must hold (default: what the Object's gate requires, or Address).
  -o, --output text|json            The format (default text).
  -h, --help                        Print this help.

Exits 0 if all are ready, 1 if one is not, and 2 for bad input.
`;

const FLAGS = {
  query: { type: 'string' },
  require: { type: 'string' },
  output: { type: 'string', short: 'o', default: 'text' },
  help: { type: 'boolean', short: 'h', default: false },
} as const;

/** Resolves to the exit code. */
export async function explain(args: string[]): Promise<number> {
  try {
    const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
    if (values.help) {
      process.stdout.write(HELP);
      return 0;
    }
    const [file, ...others] = positionals;
    if (file === undefined || others.length > 0)
      throw new Error('give one FILE, or - for standard input. See explain --help.');
    const output = oneOf('--output', values.output, ['text', 'json']);
    const explanations = await explainFile(file, overridesOf(values.require, values.query));
    const ready = explanations.every((each) => each.ready);
    // A reader such as `head` may close the pipe early.
    process.stdout.on('error', () => undefined);
    process.stdout.write(
      output === 'json'
        ? `${JSON.stringify({ ready, gateways: explanations }, null, 2)}\n`
        : explanations.map(formatText).join('\n'),
    );
    return ready ? 0 : 1;
  } catch (error) {
    // parseArgs throws on bad input, so the checks below do too.
    process.stderr.write(`function-serving-stack explain: ${clip(messageOf(error))}\n`);
    return 2;
  }
}

function oneOf<const T extends string>(flag: string, value: string, choices: readonly T[]): T {
  const choice = choices.find((each) => each === value);
  if (choice === undefined) throw new Error(`${flag} takes ${choices.join(' or ')}, not "${value}".`);
  return choice;
}

function overridesOf(require: string | undefined, query: string | undefined): Overrides {
  const compiled = compileQuery(query ?? 'true');
  if (!compiled.ok) throw new Error(`--query: ${compiled.error}`);
  return {
    require: require === undefined ? undefined : oneOf('--require', require, ['Address', 'Programmed']),
    query,
  };
}

async function explainFile(file: string, overrides: Overrides): Promise<Explanation[]> {
  const read = await readManifests(file);
  if (!read.ok) throw new Error(read.error);
  const manifests = read.value.map(({ manifest }) => manifest);

  const subjects = subjectsIn(manifests);
  if (subjects.length > 0) return subjects.map((subject) => explanationOf(subject, overrides));
  // In quotes, so that a stray space shows.
  const types = manifests.map(
    ({ apiVersion, kind }) => `kind "${asText(kind) ?? ''}" of "${asText(apiVersion) ?? ''}"`,
  );
  const found =
    types.length > 0 ? `holds only ${listSome([...new Set(types)], 4, ', ')}` : 'holds no resources';
  throw new Error(
    `${nameOfFile(file)} ${found}. Give it the output of kubectl get -o yaml for a Gateway, a Service or an Ingress, an Object that holds one, or an XR that publishes status.gateway.`,
  );
}
