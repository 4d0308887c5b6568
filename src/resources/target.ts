/**
 * What an Object or a Release manages on the workload cluster. This is a resource's real identity: two resources with
 * one target overwrite and delete each other's work, and a resource whose target changes orphans the old one.
 */
export interface Target {
  /** Empty for Kubernetes's core group, and for a Helm release. */
  readonly group: string;
  readonly kind: string;
  readonly namespace: string | undefined;
  readonly name: string;
}

export function releaseTarget(name: string, namespace: string | undefined): Target {
  return { group: '', kind: 'Helm release', namespace, name };
}

/** The release's own namespace may not exist yet. This one always does, and unlike kube-system no cloud locks it. */
const CLAIM_NAMESPACE = 'default';
const CLAIM_PREFIX = 'helm-release.';

/** The ConfigMap that bears the mark in place of a Helm release. */
export function claimTarget(releaseName: string, namespace: string): Target {
  return {
    group: '',
    kind: 'ConfigMap',
    namespace: CLAIM_NAMESPACE,
    name: `${CLAIM_PREFIX}${namespace}.${releaseName}`,
  };
}

export function isClaim({ kind, namespace, name }: Target): boolean {
  return kind === 'ConfigMap' && namespace === CLAIM_NAMESPACE && name.startsWith(CLAIM_PREFIX);
}

/** Such as `ConfigMap default/settings`. Some stored keys hold a hash of this text, so it must not change. */
export function describeTarget({ group, kind, namespace, name }: Target): string {
  return `${group ? `${kind}.${group}` : kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

/** The same for targets that differ at most in their namespace, which a cluster-scoped kind ignores. */
export function withoutNamespace(target: Target): string {
  return describeTarget({ ...target, namespace: undefined });
}

export function isSameTarget(a: Target | undefined, b: Target): boolean {
  return a !== undefined && describeTarget(a) === describeTarget(b);
}
