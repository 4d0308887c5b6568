import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { messageOf } from '../../util/error.ts';
import { failed, ok, type Result } from '../../util/result.ts';
import { type FileManifest, filesIn, readManifests } from '../read-file.ts';
import { formatJson, formatText, printable } from './format.ts';
import { makeReport } from './report.ts';

const HELP = `Usage: function-serving-stack plan [flags] FILE...

Says what applying the files would add, change, delete and leave behind in the end. It needs no cluster.
Each FILE, or folder of files, or - for standard input, holds XRs, Compositions, XRDs or ConfigMaps. The shipped
Compositions are built in. To compare with what is installed, give the live resources as one more file:

  kubectl get -A -o yaml >live.yaml \\
    inference,objects.kubernetes.m.crossplane.io,releases.helm.m.crossplane.io,usages.protection.crossplane.io,\\
providerconfigs.kubernetes.m.crossplane.io,clusterproviderconfigs.kubernetes.m.crossplane.io,\\
providerconfigs.helm.m.crossplane.io,clusterproviderconfigs.helm.m.crossplane.io

Flags:
      --delete KIND/[NAMESPACE/]NAME  Plan the deletion of this live XR. May be repeated.
      --prune                         Plan the deletion of every live XR that no other file has.
  -n, --namespace NAME                For XRs and ConfigMaps that name none (default "default").
  -o, --output text|json              The format (default text).
  -h, --help                          Print this help.

Exits 0 if nothing would be deleted, 1 if something would, 2 for bad input, and 3 if clients would lose a URL.
`;

const FLAGS = {
  delete: { type: 'string', multiple: true },
  prune: { type: 'boolean', default: false },
  namespace: { type: 'string', short: 'n', default: 'default' },
  output: { type: 'string', short: 'o', default: 'text' },
  help: { type: 'boolean', short: 'h', default: false },
} as const;

/** The build puts the Configuration's XRDs and Compositions beside the bundle. */
const SHIPPED = new URL('configuration.yaml', import.meta.url);

const MAX_PROBLEMS = 50;

/** Resolves to the exit code. */
export async function plan(args: string[]): Promise<number> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', () => undefined);
  // Node exits with 1 on an uncaught error, and that would read as a deletion. parseArgs throws on a bad flag, too.
  const result = await run(args).catch((error: unknown) => failed([messageOf(error)]));
  if (result.ok) return result.value;
  const rest = result.error.length - MAX_PROBLEMS;
  for (const line of [...result.error.slice(0, MAX_PROBLEMS), ...(rest > 0 ? [`and ${rest} more`] : [])])
    process.stderr.write(`function-serving-stack plan: ${printable(line)}\n`);
  return 2;
}

async function run(args: string[]): Promise<Result<number, string[]>> {
  const { values, positionals: paths } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  if (values.help) {
    process.stdout.write(HELP);
    return ok(0);
  }
  const { output, prune, namespace } = values;
  if (output !== 'text' && output !== 'json')
    return failed([`--output takes text or json, not "${output}".`]);
  if (paths.length === 0)
    return failed(['give at least one FILE, or - for standard input. See plan --help.']);

  const [given, builtIn] = [await readAll(paths), await readAll([fileURLToPath(SHIPPED)])];
  if (!given.ok) return given;
  if (!builtIn.ok) return builtIn;
  const shipped = builtIn.value.map((each) => ({ ...each, file: 'the built-in Configuration' }));
  const options = { shipped, delete: values.delete ?? [], prune, namespace, now: Date.now() };
  const report = makeReport(given.value, options);
  if (!report.ok) return report;
  process.stdout.write(output === 'json' ? formatJson(report.value) : formatText(report.value));
  if (report.value.outage) return ok(3);
  return ok(report.value.totals.delete > 0 ? 1 : 0);
}

async function readAll(paths: readonly string[]): Promise<Result<FileManifest[], string[]>> {
  const results = [];
  for (const path of new Set((await Promise.all(paths.map(filesIn))).flat()))
    // A command that fails leaves an empty file, and to plan without its resources would hide deletions or invent them.
    results.push(await readManifests(path, { mayBeBlank: !paths.includes(path) }));
  const problems = results.flatMap((each) => (each.ok ? [] : each.error));
  return problems.length > 0 ? failed(problems) : ok(results.flatMap((each) => (each.ok ? each.value : [])));
}
