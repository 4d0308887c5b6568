import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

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

/** A CA in the one form that Crossplane can sign with: RSA, with its key in PKCS #1. */
export function createRsaAuthority(dir: string): { key: string; certificate: string } {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const key = String(privateKey.export({ type: 'pkcs1', format: 'pem' }));
  const file = join(dir, 'authority.key');
  writeFileSync(file, key);
  const args = ['req', '-x509', '-days', '30', '-subj', '/CN=own-authority', '-key', file];
  return { key, certificate: execFileSync('openssl', args, { encoding: 'utf8' }) };
}
