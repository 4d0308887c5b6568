import { KeyObject, webcrypto } from 'node:crypto';
import { mkdtempSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  AuthorityKeyIdentifierExtension,
  BasicConstraintsExtension,
  ExtendedKeyUsage,
  ExtendedKeyUsageExtension,
  KeyUsageFlags,
  KeyUsagesExtension,
  SubjectAlternativeNameExtension,
  SubjectKeyIdentifierExtension,
  X509CertificateGenerator,
  type Extension,
} from '@peculiar/x509';

/** The three files of a TLS Secret. */
export type Secret = Record<'ca.crt' | 'tls.crt' | 'tls.key', string>;

/** A certificate and its keys. `chain` is its PEM, followed by that of each intermediate CA above it. */
export interface Identity {
  subject: string;
  keys: webcrypto.CryptoKeyPair;
  chain: string;
  /** The PEM of the root CA. */
  root: string;
}

export interface Options {
  /** Left out, the certificate has Crossplane's shape. Given, it has this name and key identifiers. */
  subject?: string;
  /** When the certificate is valid, in hours from now. */
  hours?: [from: number, to: number];
  extensions?: Extension[];
}

/** Crossplane gives this one subject to its CA and to every certificate that the CA signs. */
const CROSSPLANE = 'C=Earth, ST=Earth, L=Earth, O=Crossplane, CN=Crossplane';
const ALGORITHM = {
  name: 'RSASSA-PKCS1-v1_5',
  hash: 'SHA-256',
  modulusLength: 2048,
  publicExponent: new Uint8Array([1, 0, 1]),
};
const HOUR = 3_600_000;
const crypto: any = webcrypto;

/** A root CA, or an intermediate one if it has a `parent`. */
export function createCA(options: Options = {}, parent?: Identity): Promise<Identity> {
  return sign(parent, options, [
    new BasicConstraintsExtension(true, undefined, true),
    new KeyUsagesExtension(KeyUsageFlags.keyCertSign | KeyUsageFlags.cRLSign, true),
  ]);
}

/** A client's or a server's certificate, for localhost. */
export function createLeaf(ca: Identity, usage: 'clientAuth' | 'serverAuth', options: Options = {}) {
  const { digitalSignature, keyEncipherment, dataEncipherment } = KeyUsageFlags;
  return sign(ca, options, [
    new BasicConstraintsExtension(false, undefined, true),
    new KeyUsagesExtension(digitalSignature | keyEncipherment | dataEncipherment, true),
    new ExtendedKeyUsageExtension([ExtendedKeyUsage[usage]]),
    new SubjectAlternativeNameExtension([{ type: 'dns', value: 'localhost' }]),
  ]);
}

async function sign(signer: Identity | undefined, options: Options, kind: Extension[]): Promise<Identity> {
  const { subject = CROSSPLANE, hours: [from, to] = [-1, 24] } = options;
  const keys = await webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const issuer = signer ?? { subject, keys };
  const extensions = [...kind, ...(options.extensions ?? [])];
  // Go, which makes Crossplane's certificates, adds no key identifier to a leaf that has its CA's subject.
  const named = subject !== issuer.subject;
  if (named || !signer) {
    extensions.push(await SubjectKeyIdentifierExtension.create(keys.publicKey, false, crypto));
  }
  if (named) {
    extensions.push(await AuthorityKeyIdentifierExtension.create(issuer.keys.publicKey, false, crypto));
  }
  const fields = {
    subject,
    issuer: issuer.subject,
    serialNumber: '07e6',
    notBefore: new Date(Date.now() + from * HOUR),
    notAfter: new Date(Date.now() + to * HOUR),
    publicKey: keys.publicKey,
    signingKey: issuer.keys.privateKey,
    signingAlgorithm: ALGORITHM,
    extensions,
  };
  const pem = `${(await X509CertificateGenerator.create(fields, crypto)).toString('pem')}\n`;
  const intermediates = signer && signer.chain !== signer.root ? signer.chain : '';
  return { subject, keys, chain: pem + intermediates, root: signer?.root ?? pem };
}

export function secretOf({ root, chain, keys }: Identity): Secret {
  const key = KeyObject.from(keys.privateKey).export({ type: 'pkcs1', format: 'pem' });
  return { 'ca.crt': root, 'tls.crt': chain, 'tls.key': String(key) };
}

/** A new CA, with a server and a client that it signed, all shaped as Crossplane makes them. */
export async function createAuthority(): Promise<{ ca: Identity; server: Secret; client: Secret }> {
  const ca = await createCA();
  const [server, client] = await Promise.all([createLeaf(ca, 'serverAuth'), createLeaf(ca, 'clientAuth')]);
  return { ca, server: secretOf(server), client: secretOf(client) };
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
