// A bundle goes into the cluster's status, and from there to every front door, whose Envoy refuses one that it cannot parse.
import { X509Certificate } from 'node:crypto';
import * as z from 'zod';

const MAX_LENGTH = 16 * 1024;
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\s]*-----END CERTIFICATE-----/g;

function isCertificate(pem: string): boolean {
  try {
    return new X509Certificate(pem).raw.length > 0;
  } catch {
    return false;
  }
}

function holdsOnlyCertificates(text: string): boolean {
  const certificates = text.match(CERTIFICATE) ?? [];
  const rest = text.replace(CERTIFICATE, '').replace(/^#.*$/gm, '');
  return certificates.length > 0 && rest.trim() === '' && certificates.every(isCertificate);
}

export const caBundle = z
  .string()
  .max(MAX_LENGTH, { abort: true })
  .refine(
    holdsOnlyCertificates,
    'must hold certificates in PEM, each starting with -----BEGIN CERTIFICATE-----, and no private key; do not encode it in base64',
  );
