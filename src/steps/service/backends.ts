// The Backends through which a front door reaches a model's clusters. The models of a service share them.
//
// Envoy retries a request on another cluster only if all the Backends of a rule make one Envoy cluster. For that they must
// all have IP addresses, or all have DNS names. So where they are mixed, a headless Service on the front door gives each IP
// address a name. That is also done for HTTPS: Envoy gets a changed list of IP addresses apart from their TLS settings, and
// for a moment would use one cluster's settings for another.
import type { Part } from '../../fleet/keys.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { ENVOY_GROUP, INPUT_GROUP } from '../../function/names.ts';
import { groupBy } from '../../util/group.ts';
import type { JsonObject } from '../../util/json.ts';
import { byText, digest } from '../../util/text.ts';
import type { Hop } from './hop.ts';
import { helperName } from './names.ts';

/** A rule holds no more. */
export const MAX_BACKENDS = 16;

/** One object on a front door. */
export interface Piece {
  readonly part: Part;
  readonly item: string;
  readonly manifest: JsonObject;
}

export interface Backend extends Piece {
  /** The entry of a rule's backendRefs. */
  readonly ref: JsonObject;
  /** What must be on the front door before it. */
  readonly needs: readonly Piece[];
  readonly clusters: readonly string[];
}

/** Only the first MAX_BACKENDS can be used. Fallbacks come last. */
export function backendsOf(xr: NamespacedXr, hops: readonly Hop[]): Backend[] {
  const byName = hops.some(({ kind, isHttps }) => kind === 'Hostname' || isHttps);
  const sorted = hops.toSorted(
    (a, b) => Number(a.isFallback) - Number(b.isFallback) || byText(a.cluster, b.cluster),
  );
  // A Backend has one weight, one tier and one set of TLS settings for all its endpoints.
  const groups = groupBy(sorted, (hop) =>
    hops.length > MAX_BACKENDS
      ? JSON.stringify([hop.weight, hop.isFallback, hop.isHttps && [hop.host, hop.caBundle]])
      : hop.cluster,
  );
  return [...groups.values()].flatMap(([first, ...rest]) =>
    first ? backendOf(xr, first, [first, ...rest], byName) : [],
  );
}

function backendOf(xr: NamespacedXr, first: Hop, hops: readonly Hop[], byName: boolean): Backend {
  // Not the address: when a load balancer is replaced, the Backend is edited, and no HTTPRoute has to follow.
  const listeners = hops.map(({ cluster, port, isHttps, host, address }) =>
    [cluster, port, isHttps, host === address ? '' : host].join(' '),
  );
  const item = `${first.cluster}-${digest(8, String(byName), ...listeners)}`;
  const name = helperName(xr, `to-${item}`);
  const ca = first.caBundle === undefined ? undefined : caOf(xr, first.cluster, first.caBundle);
  const endpoints = hops.map((hop) => endpointOf(xr, hop, byName));
  const trust = ca
    ? { caCertificateRefs: [{ group: '', kind: 'ConfigMap', name: ca.name }] }
    : { wellKnownCACertificates: 'System' };
  return {
    part: 'backend',
    item,
    manifest: {
      apiVersion: `${ENVOY_GROUP}/v1alpha1`,
      kind: 'Backend',
      metadata: { name, namespace: xr.namespace },
      spec: {
        endpoints: endpoints.map(({ endpoint }) => endpoint),
        // HTTP/2 has pings, by which the front door notices a cluster that drops packets. It also holds over TLS.
        appProtocols: [`${ENVOY_GROUP}/h2c`],
        fallback: first.isFallback || undefined,
        tls: first.isHttps ? { sni: first.host, ...trust } : undefined,
      },
    },
    ref: { group: ENVOY_GROUP, kind: 'Backend', name, weight: first.weight * hops.length },
    needs: [...(ca ? [ca.piece] : []), ...endpoints.flatMap(({ needs }) => needs)],
    clusters: hops.map(({ cluster }) => cluster),
  };
}

function caOf(xr: NamespacedXr, cluster: string, caBundle: string): { name: string; piece: Piece } {
  const metadata = { name: helperName(xr, `ca-${cluster}`), namespace: xr.namespace };
  const manifest = { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { 'ca.crt': caBundle } };
  return { name: metadata.name, piece: { part: 'hopCa', item: cluster, manifest } };
}

function endpointOf(
  xr: NamespacedXr,
  { cluster, address, kind, port, host: hostname }: Hop,
  byName: boolean,
): { endpoint: JsonObject; needs: Piece[] } {
  if (!byName) return { endpoint: { hostname, ip: { address, port } }, needs: [] };
  if (kind === 'Hostname') return { endpoint: { hostname, fqdn: { hostname: address, port } }, needs: [] };

  // An EndpointSlice cannot change its addressType.
  const item = `${cluster}-${kind.toLowerCase()}`;
  const { namespace } = xr;
  const name = helperName(xr, `at-${item}`);
  const service = {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name, namespace },
    spec: { clusterIP: 'None' },
  };
  const labels = {
    'kubernetes.io/service-name': name,
    'endpointslice.kubernetes.io/managed-by': INPUT_GROUP,
  };
  const slice = {
    apiVersion: 'discovery.k8s.io/v1',
    kind: 'EndpointSlice',
    metadata: { name, namespace, labels },
    addressType: kind,
    endpoints: [{ addresses: [address], conditions: { ready: true } }],
  };
  return {
    // The search path of the proxy's pod adds the cluster's domain.
    endpoint: { hostname, fqdn: { hostname: `${name}.${namespace}.svc`, port } },
    needs: [
      { part: 'hopService', item, manifest: service },
      { part: 'hopSlice', item, manifest: slice },
    ],
  };
}
