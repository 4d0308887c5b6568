// Whose each object on a workload cluster is, going by who wrote it and never by the function's own marks.
import type { Author } from '../../model/workload.ts';
import { CLUSTERS, type Intent } from '../intent.ts';

/** An XR, on one InferenceCluster. For a stack, `name` and `cluster` are the same. */
export interface Writer {
  role: 'stack' | 'pool' | 'route' | 'service';
  name: string;
  cluster: string;
}

export interface Ownership {
  /** Undefined for a stranger. */
  owner?: Writer;
  /** The one that the owner took it from. */
  former?: Writer;
  /** Its XR or its cluster has been deleted since it was last written. */
  abandoned?: boolean;
  /** It has been taken over since the last calm, and so may change in any way. */
  inherited?: boolean;
  /** It has been through a calm under the Delete policy, so its owner has had time to take full charge. */
  established?: boolean;
  /** Its cluster has been deleted under Orphan, and no XR has taken charge of it since. */
  orphaned?: boolean;
  /** Its component has been switched off under Orphan, so its owner may have given it up. */
  letGo?: boolean;
}

const ROLES = {
  InferenceCluster: 'stack',
  ServingPool: 'pool',
  ModelRoute: 'route',
  ModelService: 'service',
} as const;

export function writerOf({ xr, key }: Author): Writer {
  const { kind, name } = xr!.composer ?? xr!;
  const role = ROLES[kind as keyof typeof ROLES];
  // The keys of a tenant's resources end in the name of the cluster.
  return {
    role,
    name,
    cluster: role === 'stack' ? name : CLUSTERS.find((each) => key!.endsWith(each))!,
  };
}

export function describe(writer: Writer | undefined): string {
  if (!writer) return 'a stranger';
  return `${writer.role} ${writer.name}${writer.role === 'stack' ? '' : ` on ${writer.cluster}`}`;
}

export const sameWriter = (a: Writer | undefined, b: Writer | undefined) => describe(a) === describe(b);

export const xrOf = (intent: Intent, { role, name }: Writer) =>
  ({ stack: intent.clusters, pool: intent.pools, route: intent.routes, service: intent.services })[role][
    name
  ];

export const isShared = ({ kind }: any) => kind === 'Namespace' || kind === 'CustomResourceDefinition';

/** The target of the Helm release that this object is the claim of, if it is one. */
export function claimedBy({ kind, metadata }: any): string | undefined {
  const [, namespace, name] = /^helm-release\.([^.]+)\.(.+)$/.exec(metadata.name) ?? [];
  return kind === 'ConfigMap' && name ? `HelmRelease ${namespace}/${name}` : undefined;
}
