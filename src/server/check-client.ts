// Decides whether a client that has finished its TLS handshake may call the function.
//
// OpenSSL's verdict stands, with one exception. Crossplane gives its CA and its client the same subject, and
// gives the client no key identifiers. OpenSSL takes such a certificate for self-signed, and never looks for
// the CA that signed it. So for that one error, we look for the CA ourselves.
import type { X509Certificate } from 'node:crypto';
import type { TLSSocket } from 'node:tls';
import type { Cause, Refusal } from './refusals.ts';

const CLIENT_AUTH = '1.3.6.1.5.5.7.3.2';

/** OpenSSL's errors that have a cause of their own. Any other counts as `untrusted`. */
const CAUSES = new Map<string, Cause>([
  ['CERT_HAS_EXPIRED', 'expired'],
  ['CERT_NOT_YET_VALID', 'not_yet_valid'],
  ['INVALID_PURPOSE', 'wrong_usage'],
]);

/** Returns why the client is refused, or `undefined` if it may call. */
export function checkClient(socket: TLSSocket, authorities: readonly X509Certificate[]): Refusal | undefined {
  const certificate = socket.getPeerX509Certificate();
  if (!certificate) return { cause: 'no_certificate' };
  if (socket.authorized) return undefined;

  // Node's types call this an Error, but it is the error's code.
  const code = String(socket.authorizationError);
  if (code !== 'DEPTH_ZERO_SELF_SIGNED_CERT') return { cause: CAUSES.get(code) ?? 'untrusted', code };
  const cause = checkCrossplaneCertificate(certificate, authorities);
  return cause && { cause };
}

function checkCrossplaneCertificate(
  certificate: X509Certificate,
  authorities: readonly X509Certificate[],
): Cause | undefined {
  const signers = authorities.filter(
    (ca) => ca.ca && ca.subject === certificate.issuer && certificate.verify(ca.publicKey),
  );
  // A renewed CA may be in the bundle twice, with one key and two sets of dates.
  const signer = signers.find((ca) => !checkDates(ca)) ?? signers[0];
  if (!signer) return 'untrusted';
  return checkDates(signer) ?? checkDates(certificate) ?? checkUsage(certificate);
}

function checkDates({ validFrom, validTo }: X509Certificate): Cause | undefined {
  const now = Date.now();
  if (now < Date.parse(validFrom)) return 'not_yet_valid';
  return now <= Date.parse(validTo) ? undefined : 'expired';
}

/** `keyUsage` is Node's name for the extended key usages. A certificate that lists none may have any use. */
function checkUsage({ keyUsage }: { readonly keyUsage?: readonly string[] }): Cause | undefined {
  return !keyUsage || keyUsage.includes(CLIENT_AUTH) ? undefined : 'wrong_usage';
}
