import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writeCertificates } from './certificates.ts';
import { reservePorts } from './ports.ts';

export type Site = Awaited<ReturnType<typeof openSite>>;

/** What the parts of one plane share: folders, ports, certificates, and the list of things to stop. */
export async function openSite(name: string) {
  const root = process.env.PLANE_ROOT;
  if (!root) throw new Error('A plane needs its own network namespace: start it with testkit/plane/run.sh.');
  mkdirSync(join(root, 'logs'), { recursive: true });
  const logDir = mkdtempSync(join(root, 'logs', `${name}-`));
  const stateDir = join(root, 'state', basename(logDir).slice(-6));
  const tlsDir = join(stateDir, 'tls');
  writeCertificates(tlsDir);
  const ports = await reservePorts();
  const cleanups: (() => unknown)[] = [ports.release, () => rmSync(stateDir, { recursive: true })];
  return {
    logDir,
    stateDir,
    tlsDir,
    ca: readFileSync(join(tlsDir, 'ca.crt')),
    port: ports.next,
    note: (line: string) =>
      appendFileSync(join(logDir, 'harness.log'), `${new Date().toISOString()} ${line}\n`),
    defer: (cleanup: () => unknown) => void cleanups.push(cleanup),
    async close() {
      while (cleanups.length > 0) await cleanups.pop()?.();
    },
  };
}
