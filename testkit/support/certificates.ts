import { KeyObject, randomBytes, webcrypto } from 'node:crypto';
import { mkdtempSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  BasicConstraintsExtension,
  SubjectAlternativeNameExtension,
  X509CertificateGenerator,
} from '@peculiar/x509';

/** The three files of a TLS Secret. */
export type Secret = Record<'ca.crt' | 'tls.crt' | 'tls.key', string>;

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const HOUR = 3_600_000;

/** A new CA, with a server and a client that it signed. Both are valid for localhost and 127.0.0.1. */
export async function createAuthority(): Promise<{ server: Secret; client: Secret }> {
  const issuer = `CN=ca-${randomBytes(4).toString('hex')}`;
  const newKeys = () => webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const caKeys = await newKeys();

  async function sign(subject: string, publicKey: webcrypto.CryptoKey, extension: any): Promise<string> {
    const validity = { notBefore: new Date(Date.now() - HOUR), notAfter: new Date(Date.now() + 24 * HOUR) };
    const signer = { issuer, signingKey: caKeys.privateKey, signingAlgorithm: ALGORITHM };
    const fields = { subject, publicKey, extensions: [extension], ...validity, ...signer };
    return `${(await X509CertificateGenerator.create(fields, webcrypto as any)).toString('pem')}\n`;
  }

  const ca = await sign(issuer, caKeys.publicKey, new BasicConstraintsExtension(true, undefined, true));
  const names = new SubjectAlternativeNameExtension([
    { type: 'dns', value: 'localhost' },
    { type: 'ip', value: '127.0.0.1' },
  ]);

  async function issue(name: string): Promise<Secret> {
    const keys = await newKeys();
    return {
      'ca.crt': ca,
      'tls.crt': await sign(`CN=${name}`, keys.publicKey, names),
      'tls.key': String(KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' })),
    };
  }

  return { server: await issue('function'), client: await issue('crossplane') };
}

/** Writes or replaces a Secret as the kubelet does: the files are links through `..data`, which is swapped. */
export function mountSecret(directory: string, secret: Partial<Secret>): void {
  const version = mkdtempSync(join(directory, '..version-'));
  for (const [name, content] of Object.entries(secret)) {
    writeFileSync(join(version, name), content);
    link(join('..data', name), join(directory, name));
  }
  link(basename(version), join(directory, '..data'));
}

function link(target: string, path: string): void {
  symlinkSync(target, `${path}.tmp`);
  renameSync(`${path}.tmp`, path);
}
