// Plays cert-manager, with the plane's certificate authority as every issuer.
import { execFileSync } from 'node:child_process';
import { base64, kinds, type KubeObject, ref } from '../kube/objects.ts';
import type { Client } from '../kube/client.ts';
import type { Site } from '../system/site.ts';

export const CERTIFICATE = { apiVersion: 'cert-manager.io/v1', kind: 'Certificate' };

export const CERTIFICATE_CRD = {
  ...ref(kinds.CustomResourceDefinition, 'certificates.cert-manager.io'),
  spec: {
    group: 'cert-manager.io',
    scope: 'Namespaced',
    names: { kind: 'Certificate', plural: 'certificates' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
};

/** Issues each new Certificate. Clients must trust `site.ca`. */
export async function playCertManager(site: Site, kube: Client): Promise<void> {
  async function issue(certificate: KubeObject): Promise<void> {
    const { secretName, dnsNames } = certificate.spec;
    const command =
      'req -x509 -days 30 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=issued -keyout -' +
      ' -CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE' +
      ` -addext subjectAltName=${dnsNames.map((name: string) => `DNS:${name}`).join()}`;
    const pem = execFileSync('openssl', command.split(' '), { cwd: site.tlsDir, stdio: 'pipe' });
    const [key, crt] = String(pem).split(/(?=-----BEGIN CERTIFICATE)/);
    await kube.apply({
      ...ref(kinds.Secret, secretName, certificate.metadata.namespace),
      type: 'kubernetes.io/tls',
      data: { 'tls.key': base64(key), 'tls.crt': base64(crt) },
    });
    await kube.patchStatus(certificate, { conditions: [{ type: 'Ready', status: 'True' }] });
  }

  await kube.apply(CERTIFICATE_CRD);
  await kube.watch(CERTIFICATE, (certificate, type) => {
    if (type === 'ADDED') issue(certificate).catch((error: Error) => site.note(error.message));
  });
}
