// Installs a large stack in a few passes. The model would take minutes, so here every composed resource is Ready at
// once. Each is stored with what a real control plane adds, and is about as large as the real one.
import { gateways, servingStack } from '../../testkit/model/index.ts';
import { selects } from '../../testkit/model/lookups.ts';
import type { Transport } from '../../testkit/model/transport.ts';
import { asStored } from './stored.ts';

const TIME = '2030-01-01T00:00:00Z';
const MAX_PASSES = 40;

const holds = (type: string, reason: string) => ({
  type,
  status: 'True',
  reason,
  lastTransitionTime: TIME,
  observedGeneration: 1,
});

/** A desired resource, once its controller has acted on it. */
export function reconciled(key: string, desired: any): any {
  const { metadata = {}, spec, kind } = desired;
  const name = metadata.name ?? key;
  const isManaged = spec?.forProvider !== undefined;
  const annotations = {
    'crossplane.io/composition-resource-name': key,
    ...(isManaged && { 'crossplane.io/external-name': name }),
    ...metadata.annotations,
  };
  const labels = { ...(isManaged && { 'crossplane.io/in-use': 'true' }), ...metadata.labels };
  const stored = {
    ...desired,
    metadata: { name, namespace: 'default', generation: 1, ...metadata, annotations, labels },
    status: {
      conditions: [holds('Ready', 'Available'), ...(isManaged ? [holds('Synced', 'ReconcileSuccess')] : [])],
    },
  };
  if (kind === 'Release')
    return { ...stored, status: { ...stored.status, synced: true, atProvider: { state: 'deployed' } } };
  if (kind !== 'Object') return stored;

  const { manifest } = spec.forProvider;
  const status = manifest.kind === 'Gateway' ? gateways.serving('203.0.113.10') : undefined;
  const defaults = { managementPolicies: ['*'], readiness: { policy: 'SuccessfulCreate' }, watch: false };
  return {
    ...stored,
    spec: { ...defaults, ...spec, forProvider: { manifest, deletionPropagationPolicy: 'Background' } },
    status: { ...stored.status, atProvider: { manifest: { ...manifest, ...(status && { status }) } } },
  };
}

export interface Asked {
  readonly input: object;
  readonly spec?: object;
  readonly configMaps?: readonly any[];
}

/** The request of a ServingStack that has composed these resources, by key. */
export function requestOf({ input, spec, configMaps = [] }: Asked, composed: Record<string, any> = {}): any {
  const resources = Object.entries(composed).map(([key, each]) => [key, { resource: reconciled(key, each) }]);
  const required = configMaps.map((resource) => [
    `configmap/default/${resource.metadata.name}`,
    { items: [{ resource }] },
  ]);
  return asStored({
    input,
    observed: { composite: { resource: servingStack(spec) }, resources: Object.fromEntries(resources) },
    requiredResources: Object.fromEntries(required),
  });
}

/** The request with the answers to these lookups, as far as they are about the stack's own resources. */
function answering(request: any, lookups: Record<string, any>): any {
  const stored = Object.values<any>(request.observed.resources);
  const answers = Object.entries(lookups).map(([name, selector]) => [
    name,
    { items: stored.filter(({ resource }) => selects(selector, resource)) },
  ]);
  return { ...request, requiredResources: { ...Object.fromEntries(answers), ...request.requiredResources } };
}

/** Runs passes until one composes what the last did, or is Fatal. */
export async function install(transport: Transport, asked: Asked, composed: Record<string, any> = {}) {
  let lookups = {};
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    // As Crossplane does, it starts with the answers to the last pass's lookups, and calls again if there are new ones.
    let request = answering(requestOf(asked, composed), lookups);
    let response = await transport(request, Date.parse(TIME));
    lookups = response.requirements?.resources ?? {};
    if (Object.keys(lookups).some((name) => !(name in request.requiredResources))) {
      request = answering(request, lookups);
      response = await transport(request, Date.parse(TIME));
    }
    const desired = Object.entries(response.desired?.resources ?? {});
    const next = Object.fromEntries(desired.map(([key, { resource }]) => [key, resource]));
    if (desired.length === 0 || JSON.stringify(next) === JSON.stringify(composed))
      return { request, response, composed };
    composed = next;
  }
  throw new Error(`No fixed point after ${MAX_PASSES} passes.`);
}
