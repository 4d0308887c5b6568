// For each source of an address, a pipeline that gates it. The invariants require one for all that the registry lists.
import { composes, gatewayObject, input, servingStack, type Step } from '../../../testkit/model/index.ts';

const metadata = { name: 'edge', namespace: 'edge' };
const providerConfigRef = { kind: 'ClusterProviderConfig', name: 'workload' };

/** Each serves HTTP on port 80. */
export const MANIFESTS = {
  Gateway: gatewayObject().spec.forProvider.manifest,
  Service: {
    apiVersion: 'v1',
    kind: 'Service',
    metadata,
    spec: { type: 'LoadBalancer', ports: [{ port: 80 }] },
  },
  Ingress: {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'Ingress',
    metadata,
    spec: { defaultBackend: { service: { name: 'edge', port: { number: 80 } } } },
  },
};

export const inObject = (manifest: object) => gatewayObject('edge', { forProvider: { manifest } });

export const chartOf = (name: string) => ({
  apiVersion: 'helm.m.crossplane.io/v1beta1',
  kind: 'Release',
  spec: { providerConfigRef, forProvider: { namespace: 'edge', chart: { name, version: '1.0.0' } } },
});

export const observing = ({ apiVersion, kind }: any, fields: object = { providerConfigRef }) => ({
  observe: { apiVersion, kind, ...metadata, ...fields },
});

/** Gives the steps for a Platform, with `fields` in Gate's Input. */
type Pipeline = (world: any, fields: object) => Step[];

const gating =
  (resource: object): Pipeline =>
  (_, fields) => [composes({ gateway: resource }), input('Gate', fields)];

export const PIPELINES: Record<string, Pipeline> = {
  XR: gating({ ...servingStack(), metadata: { name: 'inner' } }),
};

for (const [kind, manifest] of Object.entries(MANIFESTS)) {
  PIPELINES[`${kind} in an Object`] = gating(inObject(manifest));
  PIPELINES[`${kind} composed directly`] = gating(manifest);
  PIPELINES[`${kind} that is observed`] = (world, fields) => {
    world.workload.put(manifest);
    return [input('Gate', { ...observing(manifest), ...fields })];
  };
}
