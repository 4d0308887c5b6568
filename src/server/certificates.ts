// Reads the certificates that Crossplane mounts into the function's pod, and follows them as they rotate.
import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSecureContext } from 'node:tls';
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../util/error.ts';
import type { Logger } from './log.ts';

/** The text of ca.crt, tls.crt and tls.key, under the names that node:tls uses. */
type Pem = Readonly<Record<'ca' | 'cert' | 'key', string>>;

export interface Certificates {
  readonly pem: Pem;
  /** Each certificate in ca.crt. */
  readonly authorities: readonly X509Certificate[];
}

/** The kubelet updates a Secret by swapping a link, which a watch on the files would miss. So we poll. */
const POLL_MILLISECONDS = 1000;

/** Rejects, naming the file, unless the server can use all three files. */
export async function loadCertificates(directory: string): Promise<Certificates> {
  return parseCertificates(await readPem(directory));
}

/** Calls `use` whenever the files change to another usable set. Files that are not usable are only logged. */
export async function followCertificates(
  directory: string,
  current: Certificates,
  use: (next: Certificates) => void,
  log: Logger,
): Promise<never> {
  let lastProblem: string | undefined;
  for (;;) {
    await sleep(POLL_MILLISECONDS, undefined, { ref: false });
    try {
      const pem = await readPem(directory);
      if (!isDeepStrictEqual(pem, current.pem)) {
        current = parseCertificates(pem);
        use(current);
        log.info('Loaded new certificates');
      }
      lastProblem = undefined;
    } catch (error) {
      const problem = messageOf(error);
      if (problem !== lastProblem) log.warn({ problem }, 'Keeping the previous certificates');
      lastProblem = problem;
    }
  }
}

async function readPem(directory: string): Promise<Pem> {
  const read = (name: string): Promise<string> => readFile(join(directory, name), 'utf8');
  return { cert: await read('tls.crt'), key: await read('tls.key'), ca: await read('ca.crt') };
}

/** node:tls alone would accept a broken ca.crt, and would trust every public CA if the file were empty. */
function parseCertificates(pem: Pem): Certificates {
  const authorities = parseFile('ca.crt', () => parseBundle(pem.ca));
  const [own] = parseFile('tls.crt', () => parseBundle(pem.cert));
  const key = parseFile('tls.key', () => createPrivateKey(pem.key));
  if (!own.checkPrivateKey(key)) throw new Error('tls.key is not the key of tls.crt');
  // Throws for anything else that OpenSSL will not serve with, such as a key that is too short.
  createSecureContext(pem);
  return { pem, authorities };
}

function parseBundle(pem: string): [X509Certificate, ...X509Certificate[]] {
  const [first, ...others] = pem
    .split(/(?=-----BEGIN CERTIFICATE)/)
    .filter((block) => block.startsWith('-----BEGIN CERT'))
    .map((block) => new X509Certificate(block));
  if (!first) throw new Error('it holds no PEM certificate');
  return [first, ...others];
}

function parseFile<T>(name: string, parse: () => T): T {
  try {
    return parse();
  } catch (cause) {
    throw new Error(`${name} is not usable: ${messageOf(cause)}`, { cause });
  }
}
