import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';

/** Writes ca.crt, and one leaf (tls.crt, tls.key) for the API servers and the provider's webhook. */
export function writeCertificates(dir: string): void {
  mkdirSync(dir, { recursive: true });
  const openssl = (args: string) => execFileSync('openssl', args.split(' '), { cwd: dir, stdio: 'pipe' });
  const issue = 'req -x509 -days 30 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256';
  openssl(`${issue} -subj /CN=plane-ca -keyout ca.key -out ca.crt`);
  openssl(
    `${issue} -subj /CN=plane -keyout tls.key -out tls.crt -CA ca.crt -CAkey ca.key` +
      ' -addext basicConstraints=CA:FALSE -addext extendedKeyUsage=serverAuth,clientAuth' +
      ' -addext subjectAltName=IP:127.0.0.1,DNS:localhost',
  );
}
