import { parseArgs } from 'node:util';
import { messageOf } from '../util/error.ts';
import { LIMITS } from '../util/limits.ts';
import { failed, ok, type Result } from '../util/result.ts';
import type { Address, ServerOptions } from '../server/options.ts';

export type Command =
  | { readonly name: 'serve'; readonly options: ServerOptions }
  | { readonly name: 'explain' | 'plan'; readonly args: string[] }
  | { readonly name: 'help' | 'version' };

const MIB = 1024 * 1024;

const FLAGS = {
  address: { type: 'string', default: ':9443' },
  'tls-certs-dir': { type: 'string' },
  insecure: { type: 'boolean', default: false },
  'metrics-address': { type: 'string', default: ':8080' },
  'max-recv-message-size': { type: 'string', default: String(LIMITS.requestBytes / MIB) },
  'shutdown-timeout': { type: 'string', default: '20' },
  debug: { type: 'boolean', short: 'd', default: false },
  version: { type: 'boolean', default: false },
  help: { type: 'boolean', short: 'h', default: false },
} as const;

export const HELP = `Usage:
  function-serving-stack [flags]        Serve the composition function over gRPC.
  function-serving-stack explain FILE   Say why a Gateway is or is not ready. See explain --help.
  function-serving-stack plan FILE...   Say what a change would install and delete. See plan --help.

Flags:
      --address HOST:PORT           Where to serve gRPC (default ${FLAGS.address.default}).
      --tls-certs-dir DIR           Holds tls.crt, tls.key and ca.crt (default $TLS_SERVER_CERTS_DIR).
      --insecure                    Serve without TLS, even if there are certificates.
      --metrics-address HOST:PORT   Where to serve /metrics; empty for nowhere (default ${FLAGS['metrics-address'].default}).
      --max-recv-message-size MIB   The largest request (default ${FLAGS['max-recv-message-size'].default}).
      --shutdown-timeout SECONDS    How long calls may take to finish after SIGTERM (default ${FLAGS['shutdown-timeout'].default}).
  -d, --debug                       Log a line for every call.
      --version                     Print the version.
  -h, --help                        Print this help.
`;

export function parseCommand(args: string[], env: NodeJS.ProcessEnv): Result<Command> {
  if (args[0] === 'explain' || args[0] === 'plan') return ok({ name: args[0], args: args.slice(1) });
  try {
    return ok(commandOf(args, env));
  } catch (error) {
    // parseArgs throws for a bad flag, and so do our own checks of the flags' values.
    return failed(messageOf(error));
  }
}

function commandOf(args: string[], env: NodeJS.ProcessEnv): Command {
  const { values } = parseArgs({ args, options: FLAGS });
  if (values.help) return { name: 'help' };
  if (values.version) return { name: 'version' };
  const metrics = values['metrics-address'];
  const options: ServerOptions = {
    address: address('--address', values.address),
    metricsAddress: metrics === '' ? undefined : address('--metrics-address', metrics),
    maxRequestBytes: count('--max-recv-message-size', values['max-recv-message-size'], 'MiB', 2047) * MIB,
    shutdownSeconds: count('--shutdown-timeout', values['shutdown-timeout'], 'seconds', 3600),
    transport: values.insecure ? 'insecure' : tls(values['tls-certs-dir'] ?? env.TLS_SERVER_CERTS_DIR),
    debug: values.debug,
  };
  return { name: 'serve', options };
}

function tls(certsDir: string | undefined): ServerOptions['transport'] {
  if (certsDir) return { certsDir };
  throw new Error('No certificates: set --tls-certs-dir or TLS_SERVER_CERTS_DIR, or pass --insecure.');
}

function address(flag: string, text: string): Address {
  const [, ipv6, host, port] = /^(?:\[([^\]]+)\]|([^:[\]]+))?:(\d+)$/.exec(text) ?? [];
  if (port !== undefined && Number(port) <= 65535) return { host: ipv6 ?? host, port: Number(port) };
  throw new Error(`${flag} takes HOST:PORT, such as :9443, 127.0.0.1:9443 or [::1]:9443, not "${text}".`);
}

function count(flag: string, text: string, unit: string, most: number): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
  throw new Error(`${flag} takes a whole number of ${unit} from 1 to ${most}, not "${text}".`);
}
